package argocd

import (
	"context"
	"errors"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
	"github.com/crdgen/crdgen/templates/sdk/support/remote"
)

// After each write of its own, the controller puts the result into its cache. If someone else has
// written in the meantime, that hides their request until the next poll, or until any other write.

// hidingTime is more than the controller takes to get the result of a write.
const hidingTime = 500 * time.Millisecond

// remind makes the controller look at an Application again. That takes more than read access.
func remind(ctx context.Context, at remote.Endpoint, name string) error {
	_, err := at.Rewrite(ctx, name, metav1.UpdateOptions{}, func(stored *jsontree.Node) error {
		application{stored}.requestRefresh(RefreshOptions{})
		return nil
	})
	return err
}

// remindQuietly adds an annotation and removes it again. Unlike a refresh, that leaves nothing
// to wait for where no controller runs, as in a test.
func remindQuietly(ctx context.Context, at remote.Endpoint, name string) error {
	const annotation = "crdgen-reminder"
	_, err := at.Rewrite(ctx, name, metav1.UpdateOptions{}, func(stored *jsontree.Node) error {
		stored.Ensure("metadata").Ensure("annotations").Set(annotation, jsontree.NewString("true"))
		return nil
	})
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	_, removeErr := at.Rewrite(ctx, name, metav1.UpdateOptions{}, func(stored *jsontree.Node) error {
		stored.Get("metadata", "annotations").Delete(annotation)
		return nil
	})
	return errors.Join(err, removeErr)
}

// remindOnce reminds the controller once for each subject, spec and operation.
func (t *tracker) remindOnce(ctx context.Context) error {
	of := t.verdict.subject + t.spec + t.app.lastOperation().Get("finishedAt").Key()
	if err, done := t.reminders[of]; done {
		return err
	}
	send := remind
	if t.verdict.remindsQuietly {
		send = remindQuietly
	}
	if t.reminders == nil {
		t.reminders = map[string]error{}
	}
	t.reminders[of] = send(ctx, t.at, t.app.name())
	return t.reminders[of]
}

// specMayBeHidden reports whether a change that the status cannot show may be hidden from the
// controller: it wrote at about the same time as the spec was written, and nobody has since.
func (t *tracker) specMayBeHidden() bool {
	isUnchanged := t.first.Get("metadata", "resourceVersion").Equal(t.app.Get("metadata", "resourceVersion"))
	apart := specWrittenAt(t.app.Node).Sub(statusWrittenAt(t.app.Node)).Abs()
	return t.app.recordIsInexact() && isUnchanged && apart <= time.Second
}

// mayBeOverlooked is the verdict on a request that shows no sign of the controller's work yet.
func mayBeOverlooked(request, open string) verdict {
	return verdict{open: open, subject: request, remindAfter: slowComparisonTime}
}

// controllersTurn is the verdict on an Application whose status the controller has yet to bring up to date.
func (a application) controllersTurn(open string) verdict {
	switch {
	case a.refreshPending():
		return mayBeOverlooked("refresh", open)
	case a.operationPending() && !a.operationRunning():
		return mayBeOverlooked("operation", open)
	case !a.operationPending() && !a.comparedWithSpec():
		return mayBeOverlooked("spec", open)
	}
	return pending(open)
}
