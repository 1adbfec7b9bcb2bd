package typed

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// When an apply removes the last member of an object that it keeps, the server makes
// the object null and then refuses that. So such objects are emptied by an update first.

// nulledPaths returns the fields that an apply was refused for, if it was for this alone.
func nulledPaths(err error) []string {
	var paths []string
	for _, cause := range causes(err) {
		if strings.Contains(cause.Message, "must be of type") && strings.HasSuffix(cause.Message, `"null"`) {
			paths = append(paths, cause.Field)
		} else if !strings.Contains(cause.Message, "some validation rules were not checked") {
			return nil
		}
	}
	if !apierrors.IsInvalid(err) {
		return nil
	}
	return paths
}

func (a application) runEmptying(ctx context.Context, paths []string, refusal error) ([]byte, error) {
	stored, err := a.getTree(ctx, a.name)
	if err != nil {
		return nil, refusal
	}
	// A rehearsal that keeps the members shows whether the rest would pass, so
	// that a refused apply changes nothing.
	rehearsal := a
	rehearsal.opts.DryRun = []string{metav1.DryRunAll}
	if rehearsal.body, err = jsontree.Parse(a.body.JSON()); err != nil {
		return nil, err
	}
	owned, found := cmp.Or(a.ownFields(stored, metav1.ManagedFieldsOperationApply)...), false
	keep := func(wanted, stored *jsontree.Node) { wanted.Children, found = stored.Children, true }
	emptied{paths, keep}.walk(owned, rehearsal.body, stored, "")
	if !found {
		return nil, refusal
	}
	reply, err := rehearsal.send(ctx)
	if err != nil {
		return nil, err
	}
	empty := func(object *jsontree.Node) error {
		emptied{paths, func(_, stored *jsontree.Node) { stored.Children = nil }}.walk(owned, a.body, object, "")
		return nil
	}
	if len(a.opts.DryRun) > 0 {
		result, err := jsontree.Parse(reply)
		if err != nil {
			return nil, err
		}
		err = empty(result)
		return result.JSON(), err
	}
	if _, err := a.rewrite(ctx, a.name, metav1.UpdateOptions{}, empty); err != nil {
		return nil, err
	}
	return a.send(ctx)
}

// lostEmpty reports whether the server dropped a value that the apply emptied, as it
// does to lists that merge. With nothing left to remove, a second apply keeps it.
func (a application) lostEmpty(reply []byte) bool {
	var stored *jsontree.Node
	var lost func(wanted *jsontree.Node, path []string) bool
	lost = func(wanted *jsontree.Node, path []string) bool {
		if len(wanted.Children) == 0 && (wanted.Kind == jsontree.Array || wanted.Kind == jsontree.Object) {
			if stored == nil {
				stored, _ = jsontree.Parse(reply)
			}
			return !stored.Get(path...).Is(wanted.Kind)
		}
		return wanted.Kind == jsontree.Object && slices.ContainsFunc(wanted.Children, func(member *jsontree.Node) bool {
			// The server never keeps empty metadata.
			return (len(path) > 0 || member.Name != "metadata") && lost(member, append(path, member.Name))
		})
	}
	return lost(a.body, nil)
}

// emptied finds the values that an apply was refused for.
type emptied struct {
	paths []string
	visit func(wanted, stored *jsontree.Node)
}

// walk goes down the fields that the manager owns, whose record says which item of
// a list is which.
func (e emptied) walk(owned, wanted, stored *jsontree.Node, path string) {
	if wanted == nil || !stored.Is(wanted.Kind) || len(stored.Children) == 0 {
		return
	}
	if len(wanted.Children) == 0 && slices.Contains(e.paths, strings.TrimPrefix(path, ".")) {
		e.visit(wanted, stored)
		return
	}
	for _, entry := range owned.Items() {
		if name, isField := strings.CutPrefix(entry.Name, "f:"); isField {
			e.walk(entry, wanted.Get(name), stored.Get(name), path+"."+name)
		} else if text, isItem := strings.CutPrefix(entry.Name, "k:"); isItem {
			keys, _ := jsontree.Parse([]byte(text))
			i, j := indexByKeys(wanted, keys), indexByKeys(stored, keys)
			if i < 0 || j < 0 {
				continue
			}
			// The merged list may be in either order.
			for _, index := range slices.Compact([]int{i, j}) {
				e.walk(entry, wanted.Children[i], stored.Children[j], path+"["+strconv.Itoa(index)+"]")
			}
		}
	}
}

// indexByKeys allows an item to leave a key to its default.
func indexByKeys(list, keys *jsontree.Node) int {
	return slices.IndexFunc(list.Children, func(item *jsontree.Node) bool {
		return !slices.ContainsFunc(keys.Items(), func(key *jsontree.Node) bool { return item.Get(key.Name) != nil && !key.Equal(item.Get(key.Name)) })
	})
}
