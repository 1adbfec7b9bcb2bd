package remote

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/document"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
	"github.com/crdgen/crdgen/templates/sdk/support/ownership"
	"github.com/crdgen/crdgen/templates/sdk/support/validate"
)

// Configuration is an input or a patch, with what is known of its kind.
type Configuration struct {
	Body *jsontree.Node
	// Whole is set for an input.
	Whole bool
	Rules *validate.Kind
	// Fits reports whether a stored object has the types of the schema. A server-side
	// apply fails on one that does not.
	Fits func(stored []byte) bool
}

// Apply reads the object, plans the change, and makes it in one request that fails if
// the object has changed in between. Then it starts again.
func (e Endpoint) Apply(ctx context.Context, opts metav1.ApplyOptions, configuration Configuration) ([]byte, error) {
	configuration.Rules.Normalize(configuration.Body)
	return applyCall{
		Endpoint:      e,
		Configuration: configuration,
		name:          configuration.Body.Get("metadata", "name").Scalar(),
		dryRun:        opts.DryRun,
		prunes:        configuration.Rules.Prunes(configuration.Body),
		writer: ownership.Writer{
			Program:  e.program,
			Manager:  opts.FieldManager,
			Whole:    configuration.Whole,
			Force:    opts.Force,
			Schema:   configuration.Rules.Schema,
			Rewriter: e.rewriter,
		},
	}.run(ctx)
}

type applyCall struct {
	Endpoint
	Configuration
	name   string
	dryRun []string
	// prunes is set if the body has members that the server may not keep. A server-side
	// apply drops those in silence, where any other strict write is refused.
	prunes bool
	writer ownership.Writer
}

// After losing this many races, a write that is safe on any version of the object
// stops asking for one, so that a busy controller cannot hold it off.
const patientAttempts = 4

func (a applyCall) run(ctx context.Context) ([]byte, error) {
	pause := NewPause(firstRetryPause)
	var lastVersion string
	var lastErr error
	for attempt := 1; ; attempt++ {
		data, err := a.read(ctx)
		var stored *jsontree.Node
		if err == nil {
			stored, err = jsontree.Parse(data)
		} else if apierrors.IsNotFound(err) && a.writer.Whole {
			err = nil
		}
		if err != nil {
			return nil, err
		}
		version := stored.Get("metadata", "resourceVersion").Scalar()
		if lastErr != nil && version == lastVersion && version != "" {
			// Nobody wrote in between, so the refusal was the server's answer.
			return nil, lastErr
		}

		var reply []byte
		if stored == nil {
			reply, err = a.createMissing(ctx)
		} else if plan := a.writer.Plan(stored, a.Body); len(plan.Conflicts) > 0 {
			return nil, conflictError(plan.Conflicts)
		} else {
			reply, err = a.carryOut(ctx, plan, stored, a.Fits(data), attempt > patientAttempts)
		}
		vanished := stored != nil && apierrors.IsNotFound(err)
		lostRace := apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) || vanished
		if !lostRace || attempt == MaxAttempts {
			return reply, err
		}
		if !pause(ctx) {
			return nil, fmt.Errorf("%w, after: %w", ctx.Err(), err)
		}
		lastVersion, lastErr = version, err
	}
}

// read returns the stored object. For a user who may patch but not get, the dry run
// of an empty patch does as well.
func (a applyCall) read(ctx context.Context) ([]byte, error) {
	data, err := a.Get(ctx, a.name, metav1.GetOptions{})
	if apierrors.IsForbidden(err) {
		opts := metav1.PatchOptions{DryRun: []string{metav1.DryRunAll}, FieldManager: a.writer.RewriteManager()}
		return a.patch(ctx, a.name, types.MergePatchType, opts, []byte("{}"))
	}
	return data, err
}

func (a applyCall) createMissing(ctx context.Context) ([]byte, error) {
	if a.prunes {
		opts := metav1.CreateOptions{DryRun: a.dryRun, FieldManager: a.writer.RewriteManager()}
		return a.Create(ctx, opts, a.Body.JSON())
	}
	// The server ignores the version of an object that it creates, and no stored object has this one.
	return a.serverSide(ctx, "", "1", a.writer.Force)
}

func (a applyCall) carryOut(
	ctx context.Context,
	plan *ownership.Plan,
	stored *jsontree.Node,
	fits, impatient bool,
) ([]byte, error) {
	plan.Rewrites = plan.Rewrites || a.prunes || !fits
	if plan.NeedsRehearsal() {
		if err := a.rehearse(ctx, plan, stored); err != nil {
			return nil, err
		}
	}
	reply, err := a.write(ctx, plan, stored, impatient)
	if err == nil && !fits && len(a.dryRun) == 0 {
		a.restoreRecords(ctx, plan, reply)
	}
	return reply, err
}

// write makes the one request that changes the object.
func (a applyCall) write(
	ctx context.Context,
	plan *ownership.Plan,
	stored *jsontree.Node,
	impatient bool,
) ([]byte, error) {
	if plan.Rewrites {
		return a.replace(ctx, stored, plan.Result())
	}
	version := stored.Get("metadata", "resourceVersion").Scalar()
	if impatient && !plan.Removes && (a.writer.Force || !plan.Overrides) {
		version = ""
	}
	return a.serverSide(ctx, stored.Get("metadata", "uid").Scalar(), version, a.writer.Force || plan.Overrides)
}

// serverSide sends the body as a server-side apply. The UID keeps that from creating
// an object that was deleted meanwhile.
func (a applyCall) serverSide(ctx context.Context, uid, version string, force bool) ([]byte, error) {
	metadata := a.Body.Ensure("metadata")
	for name, value := range map[string]string{"uid": uid, "resourceVersion": version} {
		if value != "" {
			metadata.Set(name, jsontree.NewString(value))
			defer metadata.Delete(name)
		}
	}
	opts := metav1.PatchOptions{DryRun: a.dryRun, FieldManager: a.writer.Manager, Force: &force}
	// The server reads the body as YAML.
	return a.patch(ctx, a.name, types.ApplyPatchType, opts, document.EscapeForYAML(a.Body.JSON()))
}

// replace turns the stored object into result. It is a JSON patch, which needs no more
// rights than an apply does and, unlike a merge patch, can write a null. The metadata
// holds the resource version, so a write in between is a conflict.
func (a applyCall) replace(ctx context.Context, stored, result *jsontree.Node) ([]byte, error) {
	type operation struct {
		Op    string   `json:"op"`
		Path  string   `json:"path"`
		Value crd.JSON `json:"value,omitempty"`
	}
	pointer := strings.NewReplacer("~", "~0", "/", "~1")
	var operations []operation
	for _, member := range result.Children {
		if member.Name == "metadata" || !member.Equal(stored.Get(member.Name)) {
			operations = append(operations, operation{"add", "/" + pointer.Replace(member.Name), member.JSON()})
		}
	}
	for _, member := range stored.Children {
		if result.Get(member.Name) == nil {
			// Removing what someone else just removed would fail, and not as a conflict.
			path := "/" + pointer.Replace(member.Name)
			operations = append(operations, operation{"add", path, crd.JSON("0")}, operation{"remove", path, nil})
		}
	}
	body, err := json.Marshal(operations)
	if err != nil {
		return nil, err
	}
	opts := metav1.PatchOptions{DryRun: a.dryRun, FieldManager: a.writer.RewriteManager()}
	return a.patch(ctx, a.name, types.JSONPatchType, opts, body)
}

// rehearse fails if a dry run of the write takes a field from someone else.
func (a applyCall) rehearse(ctx context.Context, plan *ownership.Plan, stored *jsontree.Node) error {
	a.dryRun = []string{metav1.DryRunAll}
	reply, err := a.write(ctx, plan, stored, false)
	if err != nil {
		return err
	}
	rehearsed, err := jsontree.Parse(reply)
	if err != nil {
		return err
	}
	if conflicts := plan.ConflictsIn(rehearsed); len(conflicts) > 0 {
		return conflictError(conflicts)
	}
	return nil
}

// restoreRecords follows a write to an object that did not fit, for which the server
// could not work out who holds what. The write has succeeded, whatever becomes of this.
func (a applyCall) restoreRecords(ctx context.Context, plan *ownership.Plan, reply []byte) {
	written, err := jsontree.Parse(reply)
	if err != nil {
		return
	}
	written.Get("metadata").Set("managedFields", plan.Result().Get("metadata", "managedFields"))
	_, _ = a.replace(ctx, written, written)
}

// conflictError words the conflicts as the server does.
func conflictError(conflicts []ownership.Conflict) error {
	slices.SortFunc(conflicts, func(a, b ownership.Conflict) int {
		return cmp.Or(cmp.Compare(a.Owner, b.Owner), cmp.Compare(a.Path, b.Path))
	})
	var causes []metav1.StatusCause
	var lines []string
	for _, conflict := range conflicts {
		message := "conflict with " + conflict.Owner
		causes = append(causes, metav1.StatusCause{
			Type:    metav1.CauseTypeFieldManagerConflict,
			Message: message,
			Field:   conflict.Path,
		})
		lines = append(lines, message+": "+conflict.Path)
	}
	count := "1 conflict"
	if len(conflicts) > 1 {
		count = fmt.Sprintf("%d conflicts", len(conflicts))
	}
	return apierrors.NewApplyConflict(causes, "Apply failed with "+count+": "+strings.Join(lines, "\n"))
}
