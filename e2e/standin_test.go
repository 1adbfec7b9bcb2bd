package e2e

import (
	"context"
	"maps"
	"reflect"
	"sync"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
)

// standIn plays Argo CD's controller, without the SDK. It takes one small step at a
// time, so that a wait sees every state in between. A sync to the revision "broken" fails.
type standIn struct {
	apps dynamic.ResourceInterface
	// deployed holds the sources that each Application was last synced to.
	deployed map[string]content
	clock    time.Time
}

type content = map[string]any

func newStandIn(apps dynamic.ResourceInterface) *standIn {
	return &standIn{apps, map[string]content{}, time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)}
}

// run reconciles in the background until the test ends.
func (c *standIn) run(t *testing.T) {
	var running sync.WaitGroup
	running.Go(func() {
		for t.Context().Err() == nil {
			c.step(t.Context())
			time.Sleep(10 * time.Millisecond)
		}
	})
	t.Cleanup(running.Wait)
}

// settle reconciles until there is nothing to do.
func (c *standIn) settle(ctx context.Context) {
	for busy := true; busy; {
		busy = c.step(ctx)
	}
}

func (c *standIn) step(ctx context.Context) (busy bool) {
	list, err := c.apps.List(ctx, metav1.ListOptions{})
	for i := 0; err == nil && i < len(list.Items); i++ {
		app := list.Items[i].DeepCopy()
		if c.reconcile(app); !reflect.DeepEqual(app, &list.Items[i]) {
			// After a conflict, the next step tries again.
			_, _ = c.apps.Update(ctx, app, metav1.UpdateOptions{FieldManager: "argocd-controller"})
			busy = true
		}
	}
	return busy
}

func (c *standIn) now() string {
	c.clock = c.clock.Add(time.Second)
	return c.clock.Format(time.RFC3339)
}

func at(object content, path ...string) content {
	found, _, _ := unstructured.NestedMap(object, path...)
	return found
}

func (c *standIn) reconcile(app *unstructured.Unstructured) {
	set := func(value any, path ...string) { _ = unstructured.SetNestedField(app.Object, value, path...) }
	spec, operation, state := at(app.Object, "spec"), at(app.Object, "operation"), at(app.Object, "status", "operationState")
	sources := withoutZeros(content{"source": spec["source"], "sources": spec["sources"]})
	compared := maps.Clone(sources)
	compared["destination"] = withoutZeros(at(spec, "destination"))
	sync := content{"status": "OutOfSync", "comparedTo": compared}
	if reflect.DeepEqual(c.deployed[app.GetName()], sources) {
		sync["status"] = "Synced"
	}
	finished, _ := state["finishedAt"].(string)
	reconciled, _ := at(app.Object, "status")["reconciledAt"].(string)
	automated := at(spec, "syncPolicy", "automated")
	switch {
	case app.GetDeletionTimestamp() != nil:
		delete(c.deployed, app.GetName())
		app.SetFinalizers(nil)
	case operation != nil && (state == nil || finished != ""):
		set(content{"operation": operation, "phase": "Running", "startedAt": c.now()}, "status", "operationState")
	case operation != nil:
		state["phase"], state["finishedAt"], state["syncResult"] = "Succeeded", c.now(), maps.Clone(sources)
		state["syncResult"].(content)["revision"] = ""
		if at(operation, "sync")["revision"] == "broken" || at(spec, "source")["targetRevision"] == "broken" {
			state["phase"], state["message"] = "Failed", "no such revision"
		} else if at(operation, "sync")["dryRun"] != true {
			c.deployed[app.GetName()] = sources
		}
		set(state, "status", "operationState")
		delete(app.Object, "operation")
	case !reflect.DeepEqual(at(app.Object, "status", "sync"), sync) || app.GetAnnotations() != nil ||
		reconciled < finished && at(state, "operation", "sync")["dryRun"] != true:
		app.SetAnnotations(nil)
		set(sync, "status", "sync")
		set(c.now(), "status", "reconciledAt")
		set(map[bool]string{true: "Missing", false: "Healthy"}[c.deployed[app.GetName()] == nil], "status", "health", "status")
	case sync["status"] == "OutOfSync" && automated != nil && automated["enabled"] != false &&
		!reflect.DeepEqual(withoutZeros(at(state, "syncResult")), sources):
		set(content{"sync": content{}}, "operation")
	}
}

// withoutZeros drops what the controller's own structs do.
func withoutZeros(object content) content {
	kept := content{}
	for key, value := range object {
		if inner, ok := value.(content); ok && key != "valuesObject" {
			kept[key] = withoutZeros(inner)
		} else if value != nil && !reflect.ValueOf(value).IsZero() {
			kept[key] = value
		}
	}
	return kept
}
