package argocd

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdgen/crdgen/templates/sdk/crd/typed"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
	"github.com/crdgen/crdgen/templates/sdk/support/remote"
)

// SetRefresher refreshes ApplicationSets, whose type is S.
type SetRefresher[S typed.Object] struct{ at remote.Endpoint }

// NewSetRefresher returns the refresher for the ApplicationSets of a namespace.
func NewSetRefresher[S typed.Object](connection *typed.Connection, namespace string) SetRefresher[S] {
	return SetRefresher[S]{endpoint((*remote.Connection)(connection), applicationSets, namespace)}
}

// Refresh asks the controller to run the set's generators again. That is always a hard refresh.
func (r SetRefresher[S]) Refresh(ctx context.Context, name string, _ RefreshOptions) (none S, _ error) {
	data, err := refreshSet(ctx, r.at, name)
	if err != nil {
		return none, err
	}
	return decoded[S](data)
}

func refreshSet(ctx context.Context, at remote.Endpoint, name string) ([]byte, error) {
	return at.Rewrite(ctx, name, metav1.UpdateOptions{}, func(stored *jsontree.Node) error {
		annotations, value := stored.Ensure("metadata").Ensure("annotations"), "true"
		// The annotation stays after an error, and then only a change of it wakes the controller.
		if annotations.Get(setRefreshAnnotation).Scalar() == value {
			value = "again"
		}
		annotations.Set(setRefreshAnnotation, jsontree.NewString(value))
		return nil
	})
}

// SetWaiter waits on ApplicationSets. T is the type of their Applications.
type SetWaiter[T typed.Object] struct{ at remote.Endpoint }

// NewSetWaiter returns the waiter for the ApplicationSets of a namespace.
func NewSetWaiter[T typed.Object](connection *typed.Connection, namespace string) SetWaiter[T] {
	return SetWaiter[T]{endpoint((*remote.Connection)(connection), applicationSets, namespace)}
}

// WaitHealthy waits until the set's current spec has reached its Applications, and all are healthy.
func (w SetWaiter[T]) WaitHealthy(ctx context.Context, name string) ([]T, error) {
	for {
		set := setWait{at: w.at, name: name, apps: map[string]*tracker{}}
		err := set.run(ctx)
		if errors.Is(err, errSetChanged) {
			continue
		}
		var apps []T
		for _, name := range slices.Sorted(maps.Keys(set.apps)) {
			app, decodeErr := decoded[T](set.apps[name].app.JSON())
			if decodeErr != nil {
				return nil, errors.Join(err, decodeErr)
			}
			apps = append(apps, app)
		}
		return apps, err
	}
}

var errSetChanged = errors.New("the ApplicationSet has changed")

// setWait is a wait on one spec of an ApplicationSet.
type setWait struct {
	at   remote.Endpoint
	name string
	set  *jsontree.Node
	apps map[string]*tracker
}

// run needs a sign that the controller has worked on the spec, and the status has none. So it asks
// for a refresh, whose annotation the controller removes at the end of a pass. A pass that began
// on an older spec does that too, but the one after it cannot have.
func (w *setWait) run(ctx context.Context) error {
	for range 2 {
		if err := w.awaitPass(ctx); err != nil {
			return err
		}
	}
	if err := w.awaitApplications(ctx); err != nil {
		return err
	}
	now, err := w.at.GetTree(ctx, w.name)
	if err != nil {
		return err
	}
	return w.see(now)
}

// see takes a version of the set, and fails if that is not what the wait began with.
func (w *setWait) see(set *jsontree.Node) error {
	if err := w.at.Gone(w.name, w.set, set); err != nil {
		return err
	}
	previous := w.set
	w.set = set
	if set.Get("metadata", "deletionTimestamp") != nil {
		return fmt.Errorf("ApplicationSet %q: %w", w.name, ErrDeleting)
	}
	// The controller's own respelling counts as a change only where it cannot be recognized, and then once.
	if previous != nil && !respells(previous.Get("spec"), set.Get("spec")) {
		return errSetChanged
	}
	return nil
}

// awaitPass asks for a refresh, and waits until the controller has done it without an error.
func (w *setWait) awaitPass(ctx context.Context) error {
	data, err := refreshSet(ctx, w.at, w.name)
	if err != nil {
		return err
	}
	requested, err := jsontree.Parse(data)
	if err != nil {
		return err
	}
	if err := w.see(requested); err != nil {
		return err
	}
	open := "the ApplicationSet controller has not worked on it yet"
	var failingSince time.Time
	follower := remote.Follower{
		Endpoint: w.at,
		Name:     w.name,
		See: func(objects remote.Objects) (bool, time.Duration, error) {
			if err := w.see(objects[w.name]); err != nil {
				return true, 0, err
			}
			failure := find(w.set.Get("status", "conditions").Items(), func(condition *jsontree.Node) bool {
				return condition.Get("type").Scalar() == "ErrorOccurred" && condition.Get("status").Scalar() == "True"
			})
			if failure == nil {
				failingSince = time.Time{}
				return w.set.Get("metadata", "annotations", setRefreshAnnotation) == nil, 0, nil
			}
			if open = oneLine(failure.Get("message")); failingSince.IsZero() {
				failingSince = time.Now()
			}
			if remaining := patience - time.Since(failingSince); remaining > 0 {
				return false, remaining, nil
			}
			return true, 0, fmt.Errorf("ApplicationSet %q: %w", w.name, conditionError(failure))
		},
		Describe: func() string { return fmt.Sprintf("ApplicationSet %q (%s)", w.name, open) },
	}
	return follower.Run(ctx)
}

func (w *setWait) awaitApplications(ctx context.Context) error {
	at := endpoint(w.at.Connection, applications, w.at.Namespace)
	// finished holds the trackers that are over, for as long as their Application does not change.
	finished := map[*tracker]bool{}
	open := "its Applications were never seen"
	follower := remote.Follower{
		Endpoint: at,
		Picks: func(app *jsontree.Node) bool {
			return application{app}.owningSet().Get("uid").Equal(w.set.Get("metadata", "uid"))
		},
		See: func(objects remote.Objects) (done bool, again time.Duration, _ error) {
			maps.DeleteFunc(w.apps, func(name string, t *tracker) bool {
				return remote.IsGone(t.app.Node, objects[name])
			})
			var waiting []string
			for _, name := range slices.Sorted(maps.Keys(objects)) {
				if w.apps[name] == nil {
					w.apps[name] = &tracker{at: at}
				}
				t := w.apps[name]
				if finished[t] && t.app.Node == objects[name] {
					continue
				}
				over, delay, err := t.see(ctx, objects[name], w.judge)
				if err != nil {
					return true, 0, fmt.Errorf("ApplicationSet %q: %w", w.name, err)
				}
				if finished[t] = over; !over {
					waiting = append(waiting, name)
				}
				if delay > 0 && (again == 0 || delay < again) {
					again = delay
				}
			}
			if len(waiting) > 0 {
				first := waiting[0]
				open = fmt.Sprintf("waiting for %d of %d Applications: %s",
					len(waiting), len(objects), w.apps[first].describe(first))
			}
			// Each look lists the namespace, so the looks for many Applications are put together.
			if again > 0 {
				again = max(again, 250*time.Millisecond)
			}
			return len(waiting) == 0, again, nil
		},
		Describe: func() string { return fmt.Sprintf("ApplicationSet %q: %s", w.name, open) },
	}
	return follower.Run(ctx)
}

// judge is the goal for each of the set's Applications.
func (w *setWait) judge(t *tracker) verdict {
	if t.app.deleting() {
		return isGone(t)
	}
	if w.set.Get("spec", "strategy", "type").Scalar() != "RollingSync" {
		return onceCurrent(isHealthy)(t)
	}
	// The set turns auto-sync off, and syncs its Applications itself, one step after another.
	return onceCurrent(func(t *tracker) verdict {
		if t.app.isDeployed() {
			return healthOf(t)
		}
		if len(w.set.Get("status", "applicationStatus").Items()) == 0 {
			return isSynced(t) // The controller's progressive syncs are off.
		}
		return pending("waiting for its step of the rolling sync")
	})(t)
}
