package argocd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
	"github.com/crdgen/crdgen/templates/sdk/support/remote"
)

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
	// Resources limits the sync to some of the Application's resources. Such a sync
	// runs no hooks, and adds no entry to the history.
	Resources []SyncResource
	// Force deletes and creates a resource that cannot be patched.
	Force bool
	// Options holds sync options, such as "ServerSideApply=true". Each takes the place
	// of the Application's own of that name.
	Options []string
	// Initiator is who the history says asked for the sync. The default is the program's name.
	Initiator string
}

// SyncResource names a resource. Group is empty for the core group, and an empty Namespace matches any.
type SyncResource struct {
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// syncRequest is the field "sync" of an operation.
type syncRequest struct {
	Revision    string              `json:"revision,omitempty"`
	Revisions   []string            `json:"revisions,omitempty"`
	Source      crd.JSON            `json:"source,omitempty"`
	Sources     crd.JSON            `json:"sources,omitempty"`
	Prune       bool                `json:"prune,omitempty"`
	DryRun      bool                `json:"dryRun,omitempty"`
	Resources   []SyncResource      `json:"resources,omitempty"`
	SyncOptions []string            `json:"syncOptions,omitempty"`
	Strategy    map[string]strategy `json:"syncStrategy,omitempty"`
}

type strategy struct {
	Force bool `json:"force,omitempty"`
}

// Sync requests a sync.
func (o Operations[T]) Sync(ctx context.Context, name string, opts SyncOptions) (T, error) {
	return o.request(ctx, name, opts, func(a application, request *syncRequest) error {
		if opts.Force {
			request.Strategy = map[string]strategy{"hook": {Force: true}}
		}
		revisions := opts.Revisions
		if opts.Revision != "" {
			revisions = append([]string{opts.Revision}, revisions...)
		}
		if len(revisions) == 0 {
			return a.checkSelection(opts.Resources)
		}
		if a.hasSourceList() {
			request.Revisions = revisions
		} else {
			request.Revision = revisions[0]
		}
		return a.checkRevisions(revisions, opts.DryRun)
	})
}

func (a application) checkRevisions(revisions []string, dryRun bool) error {
	sources := a.sources()
	if len(revisions) != len(sources) {
		return wrongRevisionCount(len(sources), len(revisions))
	}
	for i, revision := range revisions {
		target := cmp.Or(sources[i].Get("targetRevision").Scalar(), "HEAD")
		if a.autoSyncs() && !dryRun && revision != "" && revision != target {
			return fmt.Errorf("cannot sync to %q, since auto-sync would go back to %q", revision, target)
		}
	}
	return nil
}

func wrongRevisionCount(sources, revisions int) error {
	return fmt.Errorf("the Application has %d sources, so it needs as many revisions, not %d", sources, revisions)
}

// checkSelection refuses a resource that Argo CD does not know, since a sync of nothing succeeds.
func (a application) checkSelection(selection []SyncResource) error {
	if len(a.Get("status", "resources").Items()) == 0 || a.staleness() != "" {
		return nil
	}
	for _, wanted := range selection {
		selector, err := jsontree.Parse(crd.MustJSON(wanted))
		if err != nil {
			return err
		}
		if len(a.resources(func(resource *jsontree.Node) bool { return selects(selector, resource) })) == 0 {
			return fmt.Errorf("the Application has no %s %q in the group %q; if it is new, call Refresh first",
				wanted.Kind, wanted.Name, wanted.Group)
		}
	}
	return nil
}

// Rollback requests a sync to an entry of the history.
func (o Operations[T]) Rollback(ctx context.Context, name string, id int64, opts SyncOptions) (T, error) {
	return o.request(ctx, name, opts, func(a application, request *syncRequest) error {
		entry := find(a.Get("status", "history").Items(), func(entry *jsontree.Node) bool {
			return entry.Get("id").Scalar() == strconv.FormatInt(id, 10)
		})
		switch {
		case opts.Revision != "" || len(opts.Revisions) > 0:
			return errors.New("a rollback takes its revisions from the history")
		case a.autoSyncs():
			return errors.New("cannot roll back while auto-sync is on, since it would sync forward again")
		case entry == nil:
			return fmt.Errorf("the Application's history has no entry %d", id)
		}
		request.Revision = entry.Get("revision").Scalar()
		for _, revision := range entry.Get("revisions").Items() {
			request.Revisions = append(request.Revisions, revision.Text)
		}
		request.Source, request.Sources = entry.Get("source").JSON(), entry.Get("sources").JSON()
		// As in Argo CD's own rollback, no hooks run.
		request.Strategy = map[string]strategy{"apply": {Force: opts.Force}}
		return nil
	})
}

// request starts an operation. complete adds what is particular to it.
func (o Operations[T]) request(
	ctx context.Context,
	name string,
	opts SyncOptions,
	complete func(application, *syncRequest) error,
) (T, error) {
	return o.edit(ctx, name, func(a application) error {
		if a.deleting() {
			return ErrDeleting
		} else if a.operationPending() {
			return ErrOperationPending
		}
		// The controller reads the options and the retry strategy from the operation alone.
		policy := a.Get("spec", "syncPolicy")
		request := syncRequest{
			Prune:       opts.Prune,
			DryRun:      opts.DryRun,
			Resources:   opts.Resources,
			SyncOptions: overridden(policy.Get("syncOptions").Items(), opts.Options),
		}
		if err := complete(a, &request); err != nil {
			return err
		}
		sync, err := jsontree.Parse(crd.MustJSON(request))
		if err != nil {
			return err
		}
		requested := a.Ensure("operation")
		requested.Set("sync", sync)
		initiator := cmp.Or(opts.Initiator, string(o.at.Program()))
		requested.Ensure("initiatedBy").Set("username", jsontree.NewString(initiator))
		if retry := policy.Get("retry"); retry != nil {
			requested.Set("retry", retry)
		}
		// The controller would resume a leftover state, and a wait would take it for the result.
		a.Get("status").Delete("operationState")
		return nil
	})
}

// overridden returns the Application's sync options, with the given ones in place of those of the same name.
func overridden(own []*jsontree.Node, given []string) []string {
	var options []string
	for _, option := range own {
		name, _, _ := strings.Cut(option.Text, "=")
		if !slices.ContainsFunc(given, func(other string) bool { return strings.HasPrefix(other, name+"=") }) {
			options = append(options, option.Text)
		}
	}
	return append(options, given...)
}

var errNotStarted = errors.New("the controller has not started the operation")

// Terminate ends the running operation.
func (o Operations[T]) Terminate(ctx context.Context, name string) (T, error) {
	return o.editWhenReady(ctx, name, errNotStarted, func(a application) error {
		last := a.lastOperation()
		switch {
		case !a.operationPending():
			return ErrNoOperation
		case !a.operationRunning():
			// The controller's first write would undo the request.
			return errNotStarted
		case last.heldByWindow() && len(last.result().Get("resources").Items()) == 0:
			// The controller would not end it before the window opens, and there is nothing to clean up.
			a.Delete("operation")
			last.Set("phase", jsontree.NewString("Failed"))
			last.Set("message", jsontree.NewString("Operation terminated"))
			last.Set("finishedAt", last.Get("startedAt"))
			a.annotateForRefresh(RefreshOptions{})
			return nil
		}
		last.Set("phase", jsontree.NewString("Terminating"))
		return nil
	})
}

// editWhenReady is edit, tried again for as long as change returns notYet.
func (o Operations[T]) editWhenReady(
	ctx context.Context,
	name string,
	notYet error,
	change func(application) error,
) (T, error) {
	pause := remote.NewPause(10 * time.Millisecond)
	start, reminded := time.Now(), false
	for {
		app, err := o.edit(ctx, name, change)
		if !errors.Is(err, notYet) {
			return app, err
		}
		if !reminded && time.Since(start) >= slowComparisonTime {
			reminded = true
			if err := remind(ctx, o.at, name); err != nil {
				return app, err
			}
		}
		if !pause(ctx) {
			return app, fmt.Errorf("%w: %w", err, ctx.Err())
		}
	}
}
