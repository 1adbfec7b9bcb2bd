package jsontree

import "slices"

// Rebase returns stored with the changes from before to after. Those two may lack
// members that stored has, such as status, which then stay as they are.
func Rebase(stored, before, after *Node) *Node {
	switch {
	case stored == nil || before == nil || after.Kind != before.Kind || after.Kind != stored.Kind:
		return after
	case after.Kind == Object:
		return rebaseMembers(stored, before, after)
	case before.Equal(after):
		return stored
	case after.Kind == Array && len(stored.Children) == len(before.Children) && !stored.Equal(before):
		return rebaseItems(stored.Children, before.Children, after.Children)
	}
	return after
}

// byName indexes an object's members, since [Node.Get] looks through all of them.
func (n *Node) byName() map[string]*Node {
	members := make(map[string]*Node, len(n.Children))
	for _, member := range n.Children {
		members[member.Name] = member
	}
	return members
}

func rebaseMembers(stored, before, after *Node) *Node {
	inStored, inBefore, inAfter := stored.byName(), before.byName(), after.byName()
	result := &Node{Kind: Object}
	add := func(name string, value *Node) {
		member := *value
		member.Name = name
		result.Children = append(result.Children, &member)
	}
	for _, member := range stored.Children {
		if edited := inAfter[member.Name]; edited != nil {
			add(member.Name, Rebase(member, inBefore[member.Name], edited))
		} else if inBefore[member.Name] == nil {
			add(member.Name, member)
		}
	}
	for _, member := range after.Children {
		if inStored[member.Name] == nil && !member.Equal(inBefore[member.Name]) {
			add(member.Name, member)
		}
	}
	return result
}

// rebaseItems is for items that have more members in stored than in before. An item keeps
// those if it is unchanged, wherever it moved, or if it was edited and is still
// recognizable by its name or its place.
func rebaseItems(stored, before, after []*Node) *Node {
	result := &Node{Kind: Array, Children: slices.Clone(after)}
	taken, placed := make([]bool, len(before)), make([]bool, len(after))
	pair := func(from, to int) {
		result.Children[to] = Rebase(stored[from], before[from], after[to])
		taken[from], placed[to] = true, true
	}
	nameOf := func(item *Node) string { return item.Get("name").Key() }
	for _, identify := range []func(*Node) string{(*Node).Key, nameOf} {
		candidates := map[string][]int{}
		for from, item := range before {
			if identity := identify(item); !taken[from] && identity != "" {
				candidates[identity] = append(candidates[identity], from)
			}
		}
		for to, item := range after {
			if identity := identify(item); !placed[to] && len(candidates[identity]) > 0 {
				pair(candidates[identity][0], to)
				candidates[identity] = candidates[identity][1:]
			}
		}
	}
	if len(before) == len(after) {
		for i := range after {
			if !taken[i] && !placed[i] && nameOf(before[i]) == nameOf(after[i]) {
				pair(i, i)
			}
		}
	}
	return result
}
