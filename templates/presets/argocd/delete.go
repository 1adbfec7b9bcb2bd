package argocd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
	"github.com/crdgen/crdgen/templates/sdk/support/remote"
)

// cascadeFinalizer, alone or with a suffix, makes the controller delete an Application's resources.
const cascadeFinalizer = "resources-finalizer.argocd.argoproj.io"

// CascadeOptions says how to delete an Application's resources.
type CascadeOptions struct {
	// Background lets the Application go before its resources' own dependents have.
	Background bool
}

// DeleteCascading deletes an Application with its resources, and waits until it is gone.
func (o Operations[T]) DeleteCascading(ctx context.Context, name string, opts CascadeOptions) error {
	return o.delete(ctx, name, func(a application) ([]string, error) {
		present := a.cascadeFinalizers()
		switch {
		case a.deleting() && len(present) == 0:
			return nil, fmt.Errorf("%w, without its resources", ErrDeleting)
		case a.deleting() || len(present) > 0 && !opts.Background:
			return present, nil
		case opts.Background:
			return []string{cascadeFinalizer + "/background"}, nil
		}
		return []string{cascadeFinalizer}, nil
	})
}

// DeleteOrphaning deletes an Application without its resources, and waits until it is gone.
func (o Operations[T]) DeleteOrphaning(ctx context.Context, name string) error {
	return o.delete(ctx, name, func(application) ([]string, error) { return nil, nil })
}

func (a application) finalizers() []string {
	var names []string
	for _, finalizer := range a.Get("metadata", "finalizers").Items() {
		names = append(names, finalizer.Text)
	}
	return names
}

func cascades(finalizer string) bool {
	return finalizer == cascadeFinalizer || strings.HasPrefix(finalizer, cascadeFinalizer+"/")
}

// isArgoCDs is true of the finalizers for hooks too.
func isArgoCDs(finalizer string) bool {
	name, _, _ := strings.Cut(finalizer, "/")
	return strings.HasSuffix(name, "-finalizer.argocd.argoproj.io")
}

func (a application) cascadeFinalizers() []string {
	return slices.DeleteFunc(a.finalizers(), func(finalizer string) bool { return !cascades(finalizer) })
}

// setCascadeFinalizers leaves every other finalizer alone.
func (a application) setCascadeFinalizers(wanted []string) {
	if slices.Equal(a.cascadeFinalizers(), wanted) {
		return
	}
	list := &jsontree.Node{Kind: jsontree.Array}
	for _, name := range append(slices.DeleteFunc(a.finalizers(), cascades), wanted...) {
		list.Children = append(list.Children, jsontree.NewString(name))
	}
	a.Get("metadata").Set("finalizers", list)
}

// finalizerChoice returns the cascade finalizers that an Application is to be deleted with.
type finalizerChoice func(application) ([]string, error)

func (o Operations[T]) delete(ctx context.Context, name string, choose finalizerChoice) error {
	found, err := o.at.GetTree(ctx, name)
	if err != nil {
		return err
	}
	d := deletion{at: o.at, found: application{found}}
	if err := d.request(ctx, choose); err != nil {
		return err
	}
	if err := d.wait(ctx); err != nil {
		return err
	}
	return d.checkNotGenerated(ctx)
}

// deletion is that of one Application. It spares any later one of the same name.
type deletion struct {
	at    remote.Endpoint
	found application
}

var errGone = errors.New("the Application is gone")

func (d deletion) request(ctx context.Context, choose finalizerChoice) error {
	// This fails for a user who may not delete, before any finalizer is touched.
	err := d.at.Delete(ctx, d.found.name(), metav1.DeleteOptions{DryRun: []string{metav1.DryRunAll}})
	if apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	for attempt := 1; ; attempt++ {
		var prepared application
		if prepared, err = d.setFinalizers(ctx, choose); err == nil {
			// An ApplicationSet puts its own finalizers back, so the Application must be as it was left.
			err = d.at.Delete(ctx, d.found.name(), metav1.DeleteOptions{Preconditions: &metav1.Preconditions{
				UID:             new(types.UID(prepared.Get("metadata", "uid").Scalar())),
				ResourceVersion: new(prepared.Get("metadata", "resourceVersion").Scalar()),
			}})
		}
		if err == nil || apierrors.IsNotFound(err) || errors.Is(err, errGone) {
			return nil
		}
		if !apierrors.IsConflict(err) || attempt == remote.MaxAttempts {
			return errors.Join(err, d.restoreFinalizers(ctx))
		}
	}
}

func (d deletion) setFinalizers(ctx context.Context, choose finalizerChoice) (application, error) {
	data, err := d.at.Rewrite(ctx, d.found.name(), metav1.UpdateOptions{}, func(stored *jsontree.Node) error {
		if remote.IsGone(d.found.Node, stored) {
			return errGone
		}
		wanted, err := choose(application{stored})
		if err == nil {
			application{stored}.setCascadeFinalizers(wanted)
		}
		return err
	})
	if err != nil {
		return application{}, err
	}
	written, err := jsontree.Parse(data)
	return application{written}, err
}

// restoreFinalizers keeps a failed deletion from changing what a later one would do.
func (d deletion) restoreFinalizers(ctx context.Context) error {
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	_, err := d.setFinalizers(ctx, func(a application) ([]string, error) {
		if a.deleting() {
			return a.cascadeFinalizers(), nil
		}
		return d.found.cascadeFinalizers(), nil
	})
	if err == nil || apierrors.IsNotFound(err) || errors.Is(err, errGone) {
		return nil
	}
	return fmt.Errorf("putting its finalizers back: %w", err)
}

func (d deletion) wait(ctx context.Context) error {
	name, t := d.found.name(), tracker{at: d.at}
	follower := remote.Follower{
		Endpoint: d.at,
		Name:     name,
		See: func(objects remote.Objects) (bool, time.Duration, error) {
			if remote.IsGone(d.found.Node, objects[name]) {
				return true, 0, nil
			}
			return t.see(ctx, objects[name], isGone)
		},
		Describe: func() string { return t.describe(name) },
	}
	return follower.Run(ctx)
}

// isGone judges an Application that is being deleted, and is still there.
func isGone(t *tracker) verdict {
	a := t.app
	held := fmt.Sprintf("held by the finalizers %q", a.finalizers())
	heldByArgoCD := slices.ContainsFunc(a.finalizers(), isArgoCDs)
	// Argo CD leaves the error of an earlier attempt in place after it has done its own part.
	if failed := a.condition("DeletionError"); failed != nil && heldByArgoCD {
		return stuck("deletion", fmt.Errorf("%w; it is %s", conditionError(failed), held))
	}
	guarded := a.resources(func(r *jsontree.Node) bool { return isTrue(r.Get("requiresDeletionConfirmation")) })
	approved := !timeOf(a.annotation(approvalAnnotation)).Before(timeOf(a.Get("metadata", "deletionTimestamp")))
	if len(guarded) > 0 && len(a.cascadeFinalizers()) > 0 && !approved {
		err := blocked("deleting %s needs the annotation %s", listed(guarded), approvalAnnotation)
		return stuck("confirmation", err)
	}
	open := "being deleted, and " + held
	if heldByArgoCD {
		return mayBeOverlooked("unfinished deletion", open)
	}
	return pending(open)
}

// checkNotGenerated fails if the deleted Application is likely to come back.
func (d deletion) checkNotGenerated(ctx context.Context) error {
	owner := d.found.owningSet()
	if owner == nil {
		return nil
	}
	name := owner.Get("name").Scalar()
	set, err := endpoint(d.at.Connection, applicationSets, d.at.Namespace).GetTree(ctx, name)
	if apierrors.IsNotFound(err) || set.Get("metadata", "deletionTimestamp") != nil {
		return nil
	}
	const format = "the Application %q was deleted, but %w: %q will make it again for as long as it generates it"
	return fmt.Errorf(format, d.found.name(), ErrGenerated, name)
}

// owningSet returns the reference to the ApplicationSet that made the Application, or nil.
func (a application) owningSet() *jsontree.Node {
	return find(a.Get("metadata", "ownerReferences").Items(), func(owner *jsontree.Node) bool {
		return owner.Get("kind").Scalar() == "ApplicationSet"
	})
}
