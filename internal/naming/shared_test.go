package naming_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/words"
)

func TestSharedTypesCarryNoKind(t *testing.T) {
	shared := "parentRefs: " + refs + ", cookie: " + object("type: {type: string, enum: [a]}") +
		", auth: " + object("parentRef: "+wider)
	crds := sdktest.CRD("GRPCRoute", "spec: "+object(shared+", method: "+ref)) +
		sdktest.CRD("HTTPRoute", "spec: "+object(shared+", path: "+ref))
	expect(t, crds, "", nil,
		"HTTPRouteSpec.parentRefs ParentRefs []ParentRef",
		"GRPCRouteSpec.parentRefs ParentRefs []ParentRef",
		"Auth.parentRef ParentRef *AuthParentRef",
		"Cookie.type Type *CookieType",
		"HTTPRouteSpec.path Path *HTTPRoutePath")
}

func TestNamesDoNotRunIntoAnotherKind(t *testing.T) {
	crds := widget("spec: "+object("config: "+object("ruleSet: "+ref))) + sdktest.CRD("WidgetRule", "")
	expect(t, crds, "", nil, "WidgetConfig.ruleSet RuleSet *WidgetConfigRuleSet")
}

func TestCopiesTakeKubernetesNames(t *testing.T) {
	selector := object("key: {type: string, description: The secret's key.}, name: " + text + ", optional: {type: boolean}")
	crd := widget("spec: " + object("password: "+selector+", token: "+selector))
	pins := expect(t, crd, "", nil,
		"WidgetSpec.password Password *SecretKeySelector",
		"WidgetSpec.token Token *SecretKeySelector")
	// A field that comes later joins the type, though the walk meets it first.
	grown := strings.Replace(crd, "password: ", "apiKey: "+selector+", password: ", 1)
	expect(t, grown, "", pins, "WidgetSpec.apiKey APIKey *SecretKeySelector")
	// An override of one copy's field leaves the other copies alone.
	expect(t, crd, "{path: Widget.spec.token.name, fieldName: Secret}", nil,
		"WidgetSpec.password Password *SecretKeySelector",
		"SecretKeySelector.name Name *string",
		"TokenSecretKeySelector.name Secret *string")
}

func TestEachKindHasItsOwnSpecName(t *testing.T) {
	aliases := func(crds string, options *graph.Options) (lines []string) {
		for _, alias := range step(t, crds, options).Aliases {
			lines = append(lines, alias.Name+"="+alias.Struct.Name)
		}
		return lines
	}
	routes := func(udp string) string {
		return sdktest.CRD("TCPRoute", "spec: "+ref) + sdktest.CRD("UDPRoute", "spec: "+udp)
	}
	options := new(graph.Options)
	want := []string{
		"TCPRouteSpec=RouteSpec", "TCPRouteSpecPatch=RouteSpecPatch",
		"UDPRouteSpec=RouteSpec", "UDPRouteSpecPatch=RouteSpecPatch",
	}
	if got := aliases(routes(ref), options); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	// When the two come to differ, code that uses the kinds' own names still compiles.
	if got := aliases(routes(wider), options); !slices.Equal(got, want[:2]) {
		t.Errorf("after a split, got %q", got)
	}
	expect(t, routes(wider), "", options.Pins, "UDPRoute.spec Spec *UDPRouteSpec", "UDPRoutePatch.spec Spec *UDPRouteSpecPatch")
}

// TestCorpusNamesAreTrue counts the nested types whose name starts with that of a kind, although another kind holds them.
func TestCorpusNamesAreTrue(t *testing.T) {
	for _, pattern := range []string{"projects/*/crds", "catalog/*"} {
		var misleading []string
		total := 0
		for _, dir := range sdktest.Glob(t, sdktest.Corpus(t, pattern)) {
			packages, _, err := sdktest.Name(sdktest.ResourcesIn(t, dir), graph.Options{})
			assert.OK(t, err)
			for _, pkg := range packages {
				total += len(pkg.Decls) - len(pkg.Kinds)
				misleading = append(misleading, namedAfterAnotherKind(pkg)...)
			}
		}
		t.Logf("%s: %d of %d nested types: %s", pattern, len(misleading), total, misleading)
		if len(misleading)*100 >= total {
			t.Errorf("%s: that is not under 1%%", pattern)
		}
	}
}

func namedAfterAnotherKind(pkg *graph.Package) (names []string) {
	for _, d := range pkg.Decls {
		name := (&graph.Type{Struct: d.Struct, Enum: d.Enum}).Declared()
		var namesake *graph.Kind
		for _, k := range pkg.Kinds {
			if words.StartsWith(name, k.Object.Name) && (namesake == nil || len(k.Kind) > len(namesake.Kind)) {
				namesake = k
			}
		}
		if namesake != nil && slices.ContainsFunc(d.Kinds, func(k *graph.Kind) bool { return k != namesake }) {
			names = append(names, name)
		}
	}
	return names
}

func TestLevelsOfANestedTypeNeedNoNumbers(t *testing.T) {
	level := ref
	for range 4 {
		level = object("groups: {type: array, items: " + level + "}")
	}
	fields, _, err := name(t, widget("spec: "+level), "", nil)
	assert.OK(t, err)
	for key := range fields {
		if strings.ContainsAny(key, "23456789") {
			t.Errorf("there is a field %s", key)
		}
	}
}
