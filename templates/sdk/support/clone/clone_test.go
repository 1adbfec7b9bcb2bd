package clone

import (
	"reflect"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/randfill"

	"github.com/crdgen/crdgen/internal/sdktest/exercise"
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

func TestRoomKeepsItsStringsApart(t *testing.T) {
	var room Room
	original, list := new("a"), []string{"b"}
	first, absent, second, copied, empty := original, (*string)(nil), original, list, []string{}
	room.String(&first)
	room.String(&absent)
	room.Strings(&copied)
	room.String(&second)
	room.Strings(&empty)
	*first, copied[0] = "changed", "changed"
	copied = append(copied, "changed")
	if *original != "a" || *second != "a" || list[0] != "b" || absent != nil || empty == nil || len(copied) != 2 {
		t.Errorf("got %q, %q, %q, %v and %#v", *original, *second, list, absent, empty)
	}
}

func TestObjectMetaCopiesEveryField(t *testing.T) {
	for seed := range int64(20) {
		var original metav1.ObjectMeta
		randfill.NewWithSeed(seed).Fill(&original)
		copied := original
		new(Room).ObjectMeta(&copied)
		if err := exercise.Disjoint(&original, &copied); err != nil || !reflect.DeepEqual(original, copied) {
			t.Errorf("%v becomes %v: %v", original, copied, err)
		}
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
