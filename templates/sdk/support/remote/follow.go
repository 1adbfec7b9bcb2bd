package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// Objects holds stored objects by name.
type Objects map[string]*jsontree.Node

// Follower watches objects until it has an answer. It outlasts dropped connections,
// expired watches and restarts of the server.
type Follower struct {
	Endpoint
	// Name picks one object. Without it, Picks is asked about each in the namespace.
	Name  string
	Picks func(object *jsontree.Node) bool
	// See gets the objects at the start and after each change. The wait ends if it is done
	// or fails. If it returns a delay, it gets them again after that, freshly read.
	See func(Objects) (done bool, again time.Duration, err error)
	// Describe says what the wait is for, and what it last saw, for when the context ends.
	Describe func() string

	setbacks setbacks
}

// Run follows the objects.
func (f *Follower) Run(ctx context.Context) error {
	if _, err := f.In(""); err != nil || f.Name == "" && f.Picks == nil {
		return cmp.Or(err, errors.New("resource name may not be empty"))
	}
	var setback error
	pause := NewPause(firstWatchPause)
	for {
		finished, err := f.listAndWatch(ctx)
		if errors.Is(err, errDelayOver) && ctx.Err() == nil {
			pause = NewPause(firstWatchPause)
			continue
		}
		if finished || ctx.Err() == nil && err != nil && !f.setbacks.mayPass(err) {
			return err
		}
		if ctx.Err() == nil {
			setback = err
		}
		if pause(ctx) {
			continue
		}
		err = fmt.Errorf("%s: %w", f.Describe(), ctx.Err())
		if setback != nil {
			err = fmt.Errorf("%w; the last request failed: %w", err, setback)
		}
		return err
	}
}

const firstWatchPause = 25 * time.Millisecond

var errDelayOver = errors.New("the delay is over")

// listAndWatch is one round. It is finished when the wait has its answer.
func (f *Follower) listAndWatch(ctx context.Context) (finished bool, err error) {
	var opts metav1.ListOptions
	if f.Name != "" {
		opts.FieldSelector = fields.OneTermEqualSelector("metadata.name", f.Name).String()
	}
	// A list, unlike a get, gives a resource version that a watch can start from.
	objects, version, err := f.list(ctx, opts)
	if err != nil {
		return false, err
	}

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	alarm := time.AfterFunc(time.Hour, func() { stop(errDelayOver) })
	defer alarm.Stop()
	see := func() (bool, error) {
		alarm.Stop()
		done, again, err := f.See(objects)
		if again > 0 {
			alarm.Reset(again)
		}
		return done || err != nil, err
	}
	if finished, err := see(); finished {
		return true, err
	}
	opts.ResourceVersion = version
	finished, err = f.watch(ctx, opts, objects, see)
	if !finished && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return finished, err
}

func (f *Follower) list(ctx context.Context, opts metav1.ListOptions) (objects Objects, version string, _ error) {
	data, err := f.Collection(ctx, http.MethodGet, opts, nil)
	if err != nil {
		return nil, "", err
	}
	list, err := jsontree.Parse(data)
	if err != nil {
		return nil, "", err
	}
	objects = Objects{}
	for _, object := range list.Get("items").Items() {
		f.note(objects, watch.Added, object)
	}
	return objects, list.Get("metadata", "resourceVersion").Scalar(), nil
}

func (f *Follower) watch(
	ctx context.Context,
	opts metav1.ListOptions,
	objects Objects,
	see func() (bool, error),
) (finished bool, _ error) {
	events, err := f.Watch(ctx, opts)
	if err != nil {
		return false, err
	}
	defer events.Close()
	f.setbacks.watchStarted()
	for {
		eventType, data, err := events.Next()
		if errors.Is(err, io.EOF) {
			return false, nil
		} else if err != nil {
			return false, err
		}
		object, err := jsontree.Parse(data)
		if err != nil {
			return false, err
		}
		if eventType == watch.Bookmark || !f.note(objects, eventType, object) {
			continue
		}
		if finished, err := see(); finished {
			return true, err
		}
	}
}

// note records an event, and reports whether it concerns the wait.
func (f *Follower) note(objects Objects, eventType watch.EventType, object *jsontree.Node) bool {
	name := object.Get("metadata", "name").Scalar()
	if eventType != watch.Deleted && (f.Picks == nil || f.Picks(object)) {
		objects[name] = object
		return true
	}
	_, wasPicked := objects[name]
	delete(objects, name)
	return wasPicked
}

// IsGone reports whether an object is missing, or another has taken its name since it was last seen.
// last is nil at the start of a wait.
func IsGone(last, now *jsontree.Node) bool {
	return now == nil || last != nil && !now.Get("metadata", "uid").Equal(last.Get("metadata", "uid"))
}

// Gone returns the NotFound error of a wait whose object [IsGone], and otherwise nil.
func (e Endpoint) Gone(name string, last, now *jsontree.Node) error {
	if !IsGone(last, now) {
		return nil
	}
	err := apierrors.NewNotFound(schema.GroupResource{Group: e.group, Resource: e.Plural}, name)
	if last != nil {
		err.ErrStatus.Message = fmt.Sprintf("%s %q was deleted during the wait", e.Plural, name)
	}
	return err
}
