package e2e

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/crdgen/crdgen/golden/argocd/crdtest"
	"github.com/crdgen/crdgen/internal/sdktest/random"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

const (
	modelNamespace = "model"
	// These others create objects, and apply them on the server.
	kubectl  = "kubectl-client-side-apply"
	operator = "operator"
)

// TestWritesAmongOthers makes random calls. Someone else writes before one of a call's
// requests, and the call may be cut off at one.
func TestWritesAmongOthers(t *testing.T) {
	const sequences, calls = 6, 8
	c := startClusterWith(t, crdtest.Options{CRDs: append(readCRDs(t, argoCDFixture), workerCRD(t)), NoWatchCache: true})
	counts := map[string]int{}
	for seed := range sequences * random.Rounds() {
		for i, kind := range modelKinds {
			m := &model{t: t, cluster: c, modelKind: kind, counts: counts, name: fmt.Sprint("seed-", seed)}
			m.random = rand.New(rand.NewPCG(uint64(seed), uint64(i)))
			m.theirs, m.onlyApplied, m.writtenBy = leaves{}, leaves{}, map[string]string{}
			for range calls {
				m.step()
			}
			m.remove(m.name)
		}
	}
	t.Log(counts)
	for _, event := range []string{"cut", "conflict", "foreign write in a call", "rewrite", "removal"} {
		if counts[event] == 0 {
			t.Errorf("there was no %s, so the test shows little", event)
		}
	}
}

// modelCall is one call of the SDK.
type modelCall struct {
	verb  string
	force bool
	body  *jsontree.Node
}

// on returns the same call for the object of the given name.
func (c modelCall) on(name string) modelCall {
	c.body = named(c.body, name)
	return c
}

func named(object *jsontree.Node, name string) *jsontree.Node {
	renamed, _ := jsontree.Parse(object.JSON())
	renamed.Get("metadata").Set("name", jsontree.NewString(name))
	return renamed
}

// model is one sequence of calls on one object.
type model struct {
	t *testing.T
	*cluster
	modelKind
	random *rand.Rand
	counts map[string]int
	name   string
	log    []string

	// theirs holds the values that others wrote last.
	theirs leaves
	// writtenBy holds the manager of each of those.
	writtenBy map[string]string
	// onlyApplied holds the values that Create and Apply brought, and nobody else has named.
	onlyApplied leaves
}

func (m *model) note(format string, args ...any) { m.log = append(m.log, fmt.Sprintf(format, args...)) }

func (m *model) fail(format string, args ...any) {
	m.t.Helper()
	m.t.Fatalf("%s %s:\n%s\n%s\nstored: %s",
		m.kind.Kind, m.name, strings.Join(m.log, "\n"), fmt.Sprintf(format, args...), m.read(m.name).JSON())
}

func (m *model) path() string {
	return "/apis/" + m.kind.GroupVersion().String() + "/namespaces/" + modelNamespace + "/" + m.resource + "/"
}

// read returns nil for a missing object.
func (m *model) read(name string) *jsontree.Node {
	data, err := m.rest.Get().AbsPath(m.path() + name).DoRaw(m.t.Context())
	if apierrors.IsNotFound(err) {
		return nil
	}
	return must(jsontree.Parse(must(data, err)(m.t)))(m.t)
}

func (m *model) patch(name, manager string, format types.PatchType, body []byte) error {
	request := m.rest.Patch(format).AbsPath(m.path()+name).Param("fieldManager", manager).Body(body)
	if format == types.ApplyPatchType {
		request.Param("force", "true")
	}
	return request.Do(m.t.Context()).Error()
}

func (m *model) create(manager string, object *jsontree.Node) error {
	return m.rest.Post().AbsPath(m.path()).Param("fieldManager", manager).Body(object.JSON()).Do(m.t.Context()).Error()
}

func (m *model) remove(name string) {
	if m.patch(name, "other", types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`)) == nil {
		check(m.t, m.rest.Delete().AbsPath(m.path()+name).Do(m.t.Context()).Error())
	}
}

// foreignWrite is a whole write by someone else, which the server may refuse.
type foreignWrite struct {
	description string
	manager     string
	body        *jsontree.Node
	write       func(name string)
}

func (m *model) randomForeignWrite() foreignWrite {
	body := m.randomObject(m.random, 0.45)
	patch := func(manager string, format types.PatchType, encode func(name string) []byte) foreignWrite {
		return foreignWrite{fmt.Sprintf("%s by %s: %s", format, manager, encode("")), manager, body, func(name string) {
			if m.read(name) != nil {
				_ = m.patch(name, manager, format, encode(name))
			} else if manager != program {
				_ = m.create(kubectl, named(body, name))
			}
		}}
	}
	whole := func(name string) []byte { return named(body, name).JSON() }
	choice := m.random.IntN(12)
	if choice > 2 {
		// A write that leaves the required fields alone is less likely to conflict.
		for _, required := range []string{"project", "image", "generators"} {
			body.Get("spec").Delete(required)
		}
	}
	switch {
	case choice == 11:
		return foreignWrite{description: "deletion", write: m.remove}
	case choice == 10 && m.kind.Kind == "Worker":
		return patch("sidecar", types.JSONPatchType, func(string) []byte {
			return []byte(`[{"op": "add", "path": "/spec/ports/0/tls", "value": {"secret": "theirs"}}]`)
		})
	case choice%3 == 0:
		return patch(operator, types.ApplyPatchType, whole)
	case choice%3 == 1:
		return patch(program, types.MergePatchType, whole)
	}
	return patch("kubectl-edit", types.MergePatchType, whole)
}

// writeAsOthers makes the write on the model's object, and notes what it changed.
func (m *model) writeAsOthers(foreign foreignWrite) {
	m.note("  %s", foreign.description)
	start := m.read(m.name)
	foreign.write(m.name)
	end := m.read(m.name)
	if start.Equal(end) {
		return
	}
	before, after, named := leavesOf(start), leavesOf(end), leavesOf(foreign.body)
	if start == nil {
		foreign.manager = kubectl
	}
	maps.DeleteFunc(m.theirs, func(path, value string) bool {
		// An apply lets go of what it no longer names, even if the value stays for someone else.
		givenUp := foreign.manager == operator && m.writtenBy[path] == operator && named[path] == ""
		return after[path] != value || givenUp
	})
	maps.DeleteFunc(m.onlyApplied, func(path, value string) bool { return after[path] != value || named[path] != "" })
	for path, value := range after {
		// The server's defaults are not theirs, unless they named them.
		if value != container && value != before[path] && (named[path] != "" || strings.Contains(value, "theirs")) {
			m.theirs[path], m.writtenBy[path] = value, foreign.manager
		}
	}
}

func (m *model) step() {
	verbs := []string{"Apply", "Apply", "Apply", "Apply", "Patch", "Patch", "Update"}
	if m.read(m.name) == nil {
		verbs = []string{"Create", "Apply"}
	}
	call := modelCall{verb: verbs[m.random.IntN(len(verbs))], force: m.random.IntN(8) == 0}
	if call.verb == "Apply" || call.verb == "Create" {
		call.body = m.randomObject(m.random, 0.6)
	} else {
		call.body = m.randomObject(m.random, 0.35)
	}
	foreign := m.randomForeignWrite()
	// Requests count from 1, so a number below that means never.
	foreignAt, cutAt, cutsReply := m.random.IntN(5)-2, m.random.IntN(8)-3, m.random.IntN(2) == 0
	m.note("%s, forced %t, cut at %d (its reply: %t): %s", call.verb, call.force, cutAt, cutsReply, call.body.JSON())
	m.counts["call"]++

	start := m.read(m.name)
	requests, writes, before := 0, 0, leavesOf(start)
	config := m.intercepted(func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if requests++; requests == foreignAt {
			m.counts["foreign write in a call"]++
			m.writeAsOthers(foreign)
			before = leavesOf(m.read(m.name))
		}
		if requests == cutAt && !cutsReply {
			return nil, errCut
		}
		response, err := next.RoundTrip(r)
		if err == nil && r.Method != http.MethodGet && response.StatusCode < http.StatusMultipleChoices {
			writes++
			if r.Header.Get("Content-Type") == string(types.JSONPatchType) {
				m.counts["rewrite"]++
			}
		}
		if err == nil && requests == cutAt {
			_ = response.Body.Close()
			return nil, errCut
		}
		return response, err
	})
	err := m.call(m.t.Context(), config, call.on(m.name))
	disturbed, wasCut := foreignAt > 0 && requests >= foreignAt, errors.Is(err, errCut)
	if writes > 1 || requests > 2 && !disturbed {
		m.fail("the call made %d requests, and %d of them wrote", requests, writes)
	}
	if !disturbed {
		foreign = foreignWrite{write: func(string) {}}
	}
	if disturbed || wasCut {
		m.checkSomeOrderGivesIt(start, call, foreign, err)
	}
	if wasCut {
		m.counts["cut"]++
		m.checkNothingIsLost(call, writes > 0)
		err = m.call(m.t.Context(), m.config, call.on(m.name))
		if call.verb == "Create" && writes > 0 && apierrors.IsAlreadyExists(err) {
			err = nil
		}
	}
	m.settle(call, before, err)
}

// checkSomeOrderGivesIt repeats the call and the foreign write, each whole, on copies of the object.
func (m *model) checkSomeOrderGivesIt(start *jsontree.Node, call modelCall, foreign foreignWrite, err error) {
	const twin = "twin"
	content := func(name string) string {
		object := m.read(name)
		return object.Get("spec").Key() + object.Get("metadata", "labels").Key() + object.Get("metadata", "finalizers").Key()
	}
	var outcomes []string
	for _, order := range []string{"foreign call", "foreign", "call foreign"} {
		if order == "foreign" && !errors.Is(err, errCut) {
			continue
		}
		m.copyObject(start, twin)
		var twinErr error
		for event := range strings.FieldsSeq(order) {
			if event == "call" {
				twinErr = m.call(m.t.Context(), m.config, call.on(twin))
			} else {
				foreign.write(twin)
			}
		}
		outcome := content(twin)
		m.remove(twin)
		sameVerdict := errors.Is(err, errCut) || apierrors.ReasonForError(err) == apierrors.ReasonForError(twinErr)
		if outcome == content(m.name) && sameVerdict {
			return
		}
		outcomes = append(outcomes, fmt.Sprintf("%s: %s %v", order, outcome, twinErr))
	}
	m.fail("the call gave %v, and no order gives its result:\n%s", err, strings.Join(outcomes, "\n"))
}

func (m *model) copyObject(object *jsontree.Node, name string) {
	if object == nil {
		return
	}
	twin := named(object, name)
	twin.Get("metadata").Delete("resourceVersion")
	twin.Get("metadata").Delete("uid")
	check(m.t, m.create("other", twin))
	records := object.Get("metadata", "managedFields").JSON()
	if len(records) == 0 {
		records = []byte("[{}]") // which removes them all
	}
	check(m.t, m.patch(name, "other", types.MergePatchType, fmt.Appendf(nil, `{"metadata": {"managedFields": %s}}`, records)))
}

func (m *model) checkNothingIsLost(call modelCall, wrote bool) {
	now := leavesOf(m.read(m.name))
	mayOverwrite := wrote && (call.force || call.verb == "Update")
	for path, value := range m.theirs {
		if now[path] != value && !mayOverwrite {
			m.fail("someone else's %s was %s, and is %q", path, value, now[path])
		}
		// A forced Apply takes over from kubectl, and then the value is the program's.
		if now[path] != value || mayOverwrite && call.verb == "Apply" && m.writtenBy[path] == kubectl {
			delete(m.theirs, path)
		}
	}
}

// settle checks the verdict of a whole call, and its result.
func (m *model) settle(call modelCall, before leaves, err error) {
	m.note("  gives %v", err)
	m.checkNothingIsLost(call, err == nil)
	if apierrors.HasStatusCause(err, metav1.CauseTypeFieldManagerConflict) && !call.force {
		m.counts["conflict"]++
		if strings.Contains(err.Error(), `"`+program+`-`) || strings.Contains(err.Error(), `"`+program+`":`) {
			m.fail("the program conflicts with itself")
		}
		if m.random.IntN(2) == 0 {
			return
		}
		call.force = true
		err = m.call(m.t.Context(), m.config, call.on(m.name))
		m.note("  forced, gives %v", err)
		m.checkNothingIsLost(call, err == nil)
	}
	now, wanted := leavesOf(m.read(m.name)), leavesOf(call.body)
	missing := len(now) == 0 && apierrors.IsNotFound(err) && call.verb != "Apply"
	if missing || call.verb == "Create" && apierrors.IsAlreadyExists(err) {
		return
	}
	if err != nil {
		m.fail("a valid call fails")
	}

	for path, value := range wanted {
		if now[path] != value && (call.verb != "Update" || strings.HasPrefix(path, "spec")) {
			m.fail("%s is %q, and not %s as asked", path, now[path], value)
		}
	}
	for path, value := range before {
		parent := wanted[path[:max(0, strings.LastIndex(path, "."))]]
		replaced := parent != "" && parent != container
		if call.verb == "Patch" && now[path] == "" && !replaced {
			m.fail("the patch removed %s, which was %s", path, value)
		}
	}
	if call.verb == "Patch" || call.verb == "Update" {
		maps.DeleteFunc(m.onlyApplied, func(path, value string) bool { return now[path] != value || wanted[path] != "" })
		return
	}
	for path := range m.onlyApplied {
		// These two come back as defaults.
		if wanted[path] == "" && now[path] != "" && path != "spec.mode" && path != "spec.replicas" && !strings.HasSuffix(path, "].name") {
			m.fail("%s is still there", path)
		} else if wanted[path] == "" {
			m.counts["removal"]++
			delete(m.onlyApplied, path)
		}
	}
	for path, value := range wanted {
		if value != container && (before[path] == "" || m.onlyApplied[path] != "") {
			m.onlyApplied[path] = value
		}
	}
}
