package typed

import (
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
	found := false
	forEmptied(rehearsal.body, stored, "", paths, func(wanted, stored *jsontree.Node) { wanted.Children, found = stored.Children, true })
	if !found {
		return nil, refusal
	}
	reply, err := rehearsal.send(ctx)
	if err != nil {
		return nil, err
	}
	empty := func(object *jsontree.Node) error {
		forEmptied(a.body, object, "", paths, func(_, stored *jsontree.Node) { stored.Children = nil })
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

// forEmptied visits the values at the given paths that are empty in wanted.
func forEmptied(wanted, stored *jsontree.Node, path string, paths []string, visit func(wanted, stored *jsontree.Node)) {
	if !stored.Is(wanted.Kind) || len(stored.Children) == 0 {
		return
	}
	if len(wanted.Children) == 0 && slices.Contains(paths, strings.TrimPrefix(path, ".")) {
		visit(wanted, stored)
		return
	}
	for i, child := range wanted.Children {
		if wanted.Kind == jsontree.Object {
			forEmptied(child, stored.Get(child.Name), path+"."+child.Name, paths, visit)
		} else if j := slices.IndexFunc(stored.Children, func(item *jsontree.Node) bool { return sameScalars(child, item) }); j >= 0 {
			// The merged list may be in either order.
			for _, index := range slices.Compact([]int{i, j}) {
				forEmptied(child, stored.Children[j], path+"["+strconv.Itoa(index)+"]", paths, visit)
			}
		}
	}
}

// sameScalars recognizes a list item without knowing its keys, which are scalars.
func sameScalars(wanted, stored *jsontree.Node) bool {
	return !slices.ContainsFunc(wanted.Children, func(member *jsontree.Node) bool {
		return member.Kind != jsontree.Object && member.Kind != jsontree.Array && !member.Equal(stored.Get(member.Name))
	})
}
