package clone

import (
	"testing"

	"github.com/crdgen/crdgen/templates/sdk/crd"
)

func TestCopiesKeepNilApartFromEmpty(t *testing.T) {
	in := map[string][]string{"absent": nil, "empty": {}, "full": {"a"}}
	out := Map(in, SliceOf(Assign[string]))
	in["full"][0] = "changed"
	if out["absent"] != nil || out["empty"] == nil || out["full"][0] != "a" {
		t.Errorf("got %#v", out)
	}
}

func TestDetachLeavesTheOriginalsAlone(t *testing.T) {
	original := new("a")
	first, absent, second := original, (*string)(nil), original
	Detach(&first, &absent, &second)
	*first = "changed"
	if *original != "a" || *second != "a" || absent != nil {
		t.Errorf("got %q, %q and %v", *original, *second, absent)
	}
}

func TestUnknownLeavesOutWhatIsWithheld(t *testing.T) {
	in := crd.Unknown{"status": crd.JSON("1"), "newer": crd.JSON("2")}
	out := Unknown(in, "status")
	in["newer"][0] = '3'
	if len(out) != 1 || out["newer"].String() != "2" {
		t.Errorf("got %v", out)
	}
}
