package argocd

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
	"github.com/crdgen/crdgen/templates/sdk/support/remote"
)

const (
	// patience is how long an obstacle has to last. Many pass by themselves, such as a
	// repository that is briefly down, or a resource that is Degraded while it starts.
	patience = 15 * time.Second
	// pollingTime is more than the controller takes, by default, to look at an Application unasked.
	pollingTime = 4 * time.Minute
)

// verdict is what one version of an Application means for a wait.
type verdict struct {
	// open says in words what the wait is waiting for.
	open string
	// ends is set if the wait ends with err, once the verdict has held for the time in after.
	ends  bool
	err   error
	after time.Duration
	// subject says what the verdict is about. The time counts from its last change.
	subject string
	// remindAfter is set if the controller may have overlooked something. Once the verdict has
	// held that long, it is asked to look again.
	remindAfter time.Duration
	// remindsQuietly is set if the wait must not come to depend on the controller's answer.
	remindsQuietly bool
}

func pending(open string) verdict { return verdict{open: open} }

func endNow(err error) verdict { return verdict{ends: true, err: err} }

func stuck(subject string, err error) verdict {
	return verdict{open: err.Error(), ends: true, err: err, after: patience, subject: subject}
}

// tracker follows one Application through a wait.
type tracker struct {
	at remote.Endpoint
	// first is the version that the wait began with, and app the latest.
	first, app application
	verdict    verdict

	spec         string
	projectSince time.Time
	verdictSince time.Time
	// projectChanged is set once an objection of the controller's was found to be outdated.
	projectChanged bool
	// reminders holds what the controller was asked to look at again, and whether that request failed.
	reminders map[string]error
}

// goal judges the tracker's latest version.
type goal func(*tracker) verdict

// see takes a version of the Application. It reports whether the wait is over or, if time alone
// would end it, when to look again.
func (t *tracker) see(
	ctx context.Context,
	stored *jsontree.Node,
	judge goal,
) (over bool, again time.Duration, _ error) {
	now := time.Now()
	if t.first.Node == nil {
		t.first.Node = stored
	}
	if t.app.Node == nil || !stored.Get("spec", "project").Equal(t.app.Get("spec", "project")) {
		t.projectSince = now
	}
	t.app.Node = stored
	previous := t.verdict
	t.verdict = judge(t)
	if spec := withoutZeros(stored.Get("spec")).Key(); spec != t.spec || t.verdict.subject != previous.subject {
		t.spec, t.verdictSince, t.projectChanged = spec, now, false
	}
	held := now.Sub(t.verdictSince)
	remaining := t.verdict.after - held
	if t.verdict.remindAfter > 0 {
		if held < t.verdict.remindAfter {
			return false, t.verdict.remindAfter - held, nil
		}
		// A failure that a reminder could have averted has to last until the controller's next poll.
		if t.remindOnce(ctx) != nil && t.verdict.err != nil {
			remaining += pollingTime
		}
	}
	if !t.verdict.ends {
		return false, t.verdict.after, nil
	}
	if remaining <= 0 && t.verdict.subject == "invalid spec" && (t.projectChanged || t.projectIsNewer(ctx)) {
		t.projectChanged, remaining = true, remaining+pollingTime
	}
	if remaining > 0 {
		return false, remaining, nil
	}
	if t.verdict.err != nil {
		return true, 0, fmt.Errorf("%s: %w", t.app.summary(), t.verdict.err)
	}
	return true, 0, nil
}

// projectIsNewer reports whether the project came, or changed, after the controller objected to
// the spec. That does not make the controller look again, but its next poll will.
func (t *tracker) projectIsNewer(ctx context.Context) bool {
	objection := t.app.condition("InvalidSpecError")
	at := endpoint(t.at.Connection, projects, t.at.Namespace)
	if namespace := t.app.Get("status", "controllerNamespace").Scalar(); namespace != "" {
		at.Namespace = namespace
	}
	// A user who may not read projects gets the objection as it stands.
	project, err := at.GetTree(ctx, t.app.Get("spec", "project").Scalar())
	if err != nil || objection == nil {
		return false
	}
	wasMissing := strings.HasPrefix(objection.Get("message").Scalar(), "Application referencing project")
	return wasMissing || specWrittenAt(project).After(timeOf(objection.Get("lastTransitionTime")))
}

// describe says what is still open.
func (t *tracker) describe(name string) string {
	if t.app.Node == nil {
		return fmt.Sprintf("Application %q was never seen", name)
	}
	return fmt.Sprintf("%s (%s)", t.app.summary(), t.verdict.open)
}

// sawOperationEnd reports whether the last operation ended during the wait.
func (t *tracker) sawOperationEnd() bool {
	return t.first.operationPending() || !t.first.lastOperation().Equal(t.app.lastOperation().Node)
}

// isRecent goes by this machine's clock only for what was in the first version already.
func (t *tracker) isRecent(event time.Time) bool {
	return t.sawOperationEnd() || time.Since(event) < longAgo
}

// believed ends the wait with err, which may be nil, once the status is beyond doubt.
func (t *tracker) believed(err error) verdict {
	a := t.app
	v := verdict{open: "making sure that this status is the latest", ends: true, err: err, after: a.doubt(t.isRecent)}
	v.subject = a.Get("status", "sync").Key() + a.health() + a.lastOperation().Get("finishedAt").Key()
	// The project is in no record, and a change of it starts no comparison. The controller
	// only adds a condition if it is missing.
	written := specWrittenAt(a.Node)
	mayBeUnseen := !a.reconciledAt().After(written) && t.isRecent(written)
	if left := reactionTime - time.Since(t.projectSince); mayBeUnseen && left > 0 {
		v.ends, v.after = false, left
	}
	if mayBeUnseen && err == nil && t.specMayBeHidden() {
		v.remindAfter, v.remindsQuietly = hidingTime, true
	}
	return v
}

// wait follows one Application, and returns it as last seen.
func (o Operations[T]) wait(ctx context.Context, name string, judge goal) (last T, _ error) {
	t := tracker{at: o.at}
	follower := remote.Follower{
		Endpoint: o.at,
		Name:     name,
		See: func(objects remote.Objects) (bool, time.Duration, error) {
			if err := o.at.Gone(name, t.app.Node, objects[name]); err != nil {
				return true, 0, err
			}
			return t.see(ctx, objects[name], judge)
		},
		Describe: func() string { return t.describe(name) },
	}
	err := follower.Run(ctx)
	if t.app.Node == nil {
		return last, err
	}
	last, decodeErr := decoded[T](t.app.JSON())
	if err == nil {
		err = decodeErr
	}
	return last, err
}
