package kubetypes_test

import (
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/kubetypes"
	"github.com/crdgen/crdgen/internal/sdktest"
)

// texts spells properties that are strings.
func texts(names string) string {
	return strings.Join(strings.Fields(names), ": {type: string}, ") + ": {type: string}"
}

func schema(t *testing.T, properties, more string) *ir.Schema {
	t.Helper()
	resources, _ := sdktest.Resources(t, sdktest.CRD("W", "x: {type: object, properties: {"+properties+"}, "+more+"}"))
	return resources[0].Schema.Property("x")
}

func TestRecognise(t *testing.T) {
	const atomic = "x-kubernetes-map-type: atomic"
	toleration := texts("effect key operator tolerationSeconds value")
	condition := texts("lastTransitionTime message observedGeneration reason status type")
	for _, c := range []struct{ about, label, properties, more, want string }{
		{"an exact copy", "Any", toleration, "", "Toleration"},
		{"a newer release", "Any", toleration + ", newer: {type: string}", "", "Toleration"},
		{"an extension that is required", "Any", toleration + ", own: {type: string}", "required: [own]", ""},
		{"a member of another type", "Any", texts("effect key operator value") + ", tolerationSeconds: {type: array, items: {type: string}}", "", ""},
		{"an older release", "Resources", "limits: {type: object, additionalProperties: {type: string}}, " +
			"requests: {type: object, additionalProperties: {type: string}}", "", "ResourceRequirements"},
		{"a condition", "Condition", condition, "required: [lastTransitionTime, message, reason, status, type]", "Condition"},
		{"a project's own condition", "Condition", condition, "required: [status, type]", ""},
		{"a plain name", "Owner", texts("name"), "", ""},
		{"a marked reference", "Owner", texts("name"), atomic, "LocalObjectReference"},
		{"a reference by its label", "ImagePullSecret", texts("name"), "", "LocalObjectReference"},
		{"a name and a value", "Header", texts("name value"), "required: [name]", ""},
		{"one of two alike", "ConfigMap", texts("key name optional"), "required: [key]", "ConfigMapKeySelector"},
		{"the other", "ClientSecret", texts("key name optional"), "required: [key]", "SecretKeySelector"},
		{"half of a name", "ScrapeConfig", texts("name optional") + ", key: {type: string, description: Of the secret.}",
			"required: [key]", "SecretKeySelector"},
		{"either of the two", "Password", texts("key name optional"), "required: [key]", ""},
	} {
		var got string
		if found := kubetypes.Recognise(schema(t, c.properties, c.more), c.label); found != nil {
			got = found.Name
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.about, got, c.want)
		}
	}
}

func TestMemberGoesByItsPlace(t *testing.T) {
	option := "{type: object, properties: {" + texts("name value") + "}}"
	list := "{type: array, items: {type: string}}"
	s := schema(t, "nameservers: "+list+", searches: "+list+", options: {type: array, items: "+option+"}", "")
	got := kubetypes.Recognise(s, "DNS").Member("options", s.Property("options").Elem)
	if got == nil || got.Name != "PodDNSConfigOption" {
		t.Errorf("got %v", got)
	}
}
