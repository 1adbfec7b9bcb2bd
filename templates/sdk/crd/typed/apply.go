package typed

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/document"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// application is one server-side apply.
type application struct {
	endpoint
	name string
	body *jsontree.Node
	opts metav1.ApplyOptions
}

// configuration is an input or a patch.
type configuration interface {
	json.Marshaler
	GetMetadata() *crd.Meta
}

func (e endpoint) newApplication(value configuration, opts metav1.ApplyOptions) (application, error) {
	at, err := e.in(value.GetMetadata().Namespace)
	if err != nil {
		return application{}, err
	}
	body, err := jsontree.From(value)
	return application{at, value.GetMetadata().Name, body, opts}, err
}

// Apply implements [Interface].
func (c *Client[T, L, I, P]) Apply(ctx context.Context, input I, opts metav1.ApplyOptions) (none T, _ error) {
	opts.FieldManager = cmp.Or(opts.FieldManager, c.at.manager)
	a, err := c.at.newApplication(input, opts)
	if err != nil {
		return none, err
	}
	object, err := decoded[T](a.run(ctx))
	// The server takes a Create and an Apply under one name for two managers: they
	// conflict, and the Apply cannot remove what the Create set.
	if err == nil && !hasUpdateEntry(object.GetManagedFields(), opts.FieldManager) || err != nil && !a.conflictsOnlyWithItself(err) {
		return object, err
	}
	if len(opts.DryRun) > 0 {
		a.opts.Force = true
	} else if err := a.adoptUpdates(ctx); err != nil {
		return none, err
	}
	return decoded[T](a.run(ctx))
}

// Patch implements [Interface].
func (c *Client[T, L, I, P]) Patch(ctx context.Context, patch P, opts metav1.ApplyOptions) (none T, _ error) {
	if opts.FieldManager == "" {
		// An apply removes the fields that its manager set before and now leaves out.
		// A manager for each set of fields never leaves any out.
		paths, err := patch.FieldPaths()
		if err != nil {
			return none, err
		}
		opts.FieldManager = fmt.Sprintf("%s-patch-%.6x", c.at.manager, sha256.Sum256([]byte(strings.Join(paths, "\n"))))
	}
	a, err := c.at.newApplication(patch, opts)
	if err != nil {
		return none, err
	}
	for uid := ""; ; {
		stored, getErr := a.getTree(ctx, a.name)
		if getErr != nil {
			return none, getErr
		}
		if stored.Get("metadata", "uid").Scalar() == uid && err != nil {
			return none, err
		}
		// Without the UID, an apply would create an object that was deleted meanwhile.
		uid = stored.Get("metadata", "uid").Scalar()
		a.body.Ensure("metadata").Set("uid", jsontree.NewString(uid))
		var reply []byte
		// Either error may mean that the object is gone, or another now; the next look tells.
		if reply, err = a.run(ctx); !apierrors.IsConflict(err) && !apierrors.IsInvalid(err) {
			return decoded[T](reply, err)
		}
	}
}

func (a application) run(ctx context.Context) ([]byte, error) {
	reply, err := a.send(ctx)
	if paths := nulledPaths(err); len(paths) > 0 {
		reply, err = a.runEmptying(ctx, paths, err)
	}
	if err == nil && len(a.opts.DryRun) == 0 && a.lostEmpty(reply) {
		return a.send(ctx)
	}
	return reply, err
}

func (a application) send(ctx context.Context) ([]byte, error) {
	opts := a.opts.ToPatchOptions()
	opts.FieldValidation = metav1.FieldValidationStrict
	request := a.request(http.MethodPatch, &opts).Name(a.name).SetHeader("Content-Type", string(types.ApplyPatchType))
	// The server reads the body as YAML.
	return send(ctx, request, document.EscapeForYAML(a.body.JSON()))
}

func (a application) conflictsOnlyWithItself(err error) bool {
	own := "conflict with " + strconv.Quote(a.opts.FieldManager) + " using "
	return apierrors.IsConflict(err) && allCauses(err, func(cause metav1.StatusCause) bool { return strings.HasPrefix(cause.Message, own) })
}

func causes(err error) []metav1.StatusCause {
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok && status.ErrStatus.Details != nil {
		return status.ErrStatus.Details.Causes
	}
	return nil
}

func allCauses(err error, match func(metav1.StatusCause) bool) bool {
	all := causes(err)
	return len(all) > 0 && !slices.ContainsFunc(all, func(cause metav1.StatusCause) bool { return !match(cause) })
}
