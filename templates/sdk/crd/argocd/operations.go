// Package argocd does the everyday operations on an Argo CD Application, through
// the Kubernetes API alone. Use it through the generated client.
//
// It reads the stored object rather than the generated types, so it also respects
// the fields of a cluster that is newer than the SDK.
package argocd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/crd/typed"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

const (
	refreshAnnotation = "argocd.argoproj.io/refresh"
	finalizer         = "resources-finalizer.argocd.argoproj.io"
)

var (
	// ErrOperationPending refuses a sync while another operation is requested or running.
	ErrOperationPending = errors.New("another operation is in progress")
	// ErrOperationFailed ends a wait on an operation that failed.
	ErrOperationFailed = errors.New("the operation failed")
	// ErrNoOperation ends a wait for an operation that was never requested.
	ErrNoOperation = errors.New("no operation was requested")
	// ErrDeleting ends a sync of, or a wait on, an Application that is being deleted.
	ErrDeleting = errors.New("the Application is being deleted")
)

// Client is what the operations need of the client for Applications.
type Client[T typed.Object] interface {
	Rewrite(ctx context.Context, name string, opts metav1.UpdateOptions, edit func(*jsontree.Node) error) (T, error)
	Delete(ctx context.Context, name string, opts metav1.DeleteOptions) error
	WaitFor(ctx context.Context, name string, done func(T) (bool, error)) (T, error)
	WaitDeleted(ctx context.Context, name string) error
}

// Operations implements the generated client's operations on Applications.
type Operations[T typed.Object] struct{ Client Client[T] }

// SyncOptions says how to sync. The Application's own sync options and retry
// strategy apply as well.
type SyncOptions struct {
	// Revision is synced to instead of the source's target revision. Auto-sync has to be off.
	Revision string
	// Revisions does the same for each of several sources, in their order.
	Revisions []string
	// Prune deletes the resources that the sources no longer have.
	Prune bool
	// DryRun makes Argo CD report what it would do, and change no resource.
	DryRun bool
}

// Sync requests a sync.
func (o Operations[T]) Sync(ctx context.Context, name string, opts SyncOptions) (T, error) {
	return o.Client.Rewrite(ctx, name, metav1.UpdateOptions{}, func(stored *jsontree.Node) error {
		app := application{stored}
		if app.deleting() {
			return ErrDeleting
		} else if stored.Get("operation") != nil {
			return ErrOperationPending
		}
		operation, err := app.syncOperation(opts)
		if err != nil {
			return err
		}
		stored.Set("operation", operation)
		// The controller would resume a leftover state, and a wait would take it for the result.
		stored.Get("status").Delete("operationState")
		return nil
	})
}

func (a application) syncOperation(opts SyncOptions) (*jsontree.Node, error) {
	revisions := opts.Revisions
	if opts.Revision != "" {
		revisions = append([]string{opts.Revision}, revisions...)
	}
	sources := a.sources()
	if len(revisions) > 0 && len(revisions) != len(sources) {
		return nil, fmt.Errorf("the Application has %d sources, so it needs as many revisions, not %d", len(sources), len(revisions))
	}
	for i, revision := range revisions {
		if target := cmp.Or(sources[i].Get("targetRevision").Scalar(), "HEAD"); a.autoSyncs() && !opts.DryRun && revision != "" && revision != target {
			return nil, fmt.Errorf("cannot sync to %q, since auto-sync would go back to %q", revision, target)
		}
	}
	var operation struct {
		Sync struct {
			Revision    string   `json:"revision,omitempty"`
			Revisions   []string `json:"revisions,omitempty"`
			Prune       bool     `json:"prune,omitempty"`
			DryRun      bool     `json:"dryRun,omitempty"`
			SyncOptions crd.JSON `json:"syncOptions,omitempty"`
		} `json:"sync"`
		Retry crd.JSON `json:"retry,omitempty"`
	}
	operation.Sync.Prune, operation.Sync.DryRun = opts.Prune, opts.DryRun
	// The controller reads these from the operation alone.
	operation.Sync.SyncOptions = a.Get("spec", "syncPolicy", "syncOptions").JSON()
	operation.Retry = a.Get("spec", "syncPolicy", "retry").JSON()
	if a.hasSourceList() {
		operation.Sync.Revisions = revisions
	} else if len(revisions) > 0 {
		operation.Sync.Revision = revisions[0]
	}
	return jsontree.Parse(crd.MustJSON(operation))
}

// RefreshOptions says how to refresh.
type RefreshOptions struct {
	// Hard also discards the manifests that Argo CD has cached.
	Hard bool
}

// Refresh requests a new comparison with the sources.
func (o Operations[T]) Refresh(ctx context.Context, name string, opts RefreshOptions) (T, error) {
	return o.Client.Rewrite(ctx, name, metav1.UpdateOptions{}, func(stored *jsontree.Node) error {
		annotations, mode := stored.Ensure("metadata").Ensure("annotations"), "normal"
		if opts.Hard || annotations.Get(refreshAnnotation).Scalar() == "hard" {
			mode = "hard"
		}
		annotations.Set(refreshAnnotation, jsontree.NewString(mode))
		return nil
	})
}

// CascadeOptions says how to delete an Application's resources.
type CascadeOptions struct {
	// Background lets the Application go before its resources' own dependents have.
	Background bool
}

// DeleteCascading deletes an Application with its resources, and waits until it is gone.
func (o Operations[T]) DeleteCascading(ctx context.Context, name string, opts CascadeOptions) error {
	app, err := o.Client.Rewrite(ctx, name, metav1.UpdateOptions{}, func(stored *jsontree.Node) error {
		finalizers := stored.Get("metadata", "finalizers").Items()
		cascades := func(n *jsontree.Node) bool { return n.Text == finalizer || strings.HasPrefix(n.Text, finalizer+"/") }
		switch has, deleting := slices.ContainsFunc(finalizers, cascades), (application{stored}).deleting(); {
		case deleting && !has:
			return fmt.Errorf("%w, without its resources", ErrDeleting)
		case deleting || has && !opts.Background:
			return nil
		}
		wanted := finalizer
		if opts.Background {
			wanted += "/background"
		}
		finalizers = append(slices.DeleteFunc(finalizers, cascades), jsontree.NewString(wanted))
		stored.Get("metadata").Set("finalizers", &jsontree.Node{Kind: jsontree.Array, Children: finalizers})
		return nil
	})
	if err != nil {
		return err
	}
	// The precondition spares a new Application of the same name.
	err = o.Client.Delete(ctx, name, metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: new(app.GetUID())}})
	if err != nil && !apierrors.IsNotFound(err) {
		return err
	}
	return o.Client.WaitDeleted(ctx, name)
}
