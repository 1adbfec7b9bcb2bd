package codec_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/randfill"
	"sigs.k8s.io/yaml"

	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/codec"
)

// port is what the generator would write for a required name and optional numbers.
type port struct {
	Name    string      `json:"name"`
	Numbers []int32     `json:"numbers,omitzero"`
	Unknown crd.Unknown `json:"-"`
}

var structs = codec.New()

func TestEncodingGivesBackWhatWasDecoded(t *testing.T) {
	for _, text := range []string{
		`{}`,
		`{"name":""}`,
		`{"name":null,"numbers":null}`,
		`{"name":"a\"b","numbers":[],"Name":{"c":[9007199254740993]}}`,
	} {
		var p port
		assert.OK(t, structs.Unmarshal([]byte(text), &p))
		if got := assert.Must(structs.Marshal(&p))(t); string(got) != text {
			t.Errorf("%s comes back as %s", text, got)
		}
	}
}

func TestErrorsSayWhere(t *testing.T) {
	for text, want := range map[string]string{
		`{"numbers":[1,"a"]}`:      "numbers[1]: expected an integer",
		`{"numbers":[2147483648]}`: "numbers[0]: expected a 32-bit integer",
		`{"numbers":[null]}`:       "numbers[0]: a list item may not be null",
		`{} {}`:                    "after the JSON value",
	} {
		assert.Error(t, structs.Unmarshal([]byte(text), new(port)), want)
	}
}

type object struct {
	crd.TypeMeta      `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Unknown           crd.Unknown `json:"-"`
}

func TestMetadataAgreesWithEncodingJSON(t *testing.T) {
	for seed := range int64(200) {
		var original, ours, theirs object
		randfill.NewWithSeed(seed).NilChance(0.3).NumElements(0, 2).Funcs(
			func(at *metav1.Time, c randfill.Continue) { at.Time = time.Unix(c.Int63n(1<<32), 0) },
			func(set *metav1.FieldsV1, _ randfill.Continue) { assert.OK(t, set.UnmarshalJSON([]byte(`{"f:a":{}}`))) },
		).Fill(&original.ObjectMeta)
		wanted := assert.Must(json.Marshal(original))(t)
		assert.JSON(t, json.RawMessage(assert.Must(structs.Marshal(&original))(t)), string(wanted))
		assert.OK(t, structs.Unmarshal(wanted, &ours))
		assert.OK(t, json.Unmarshal(wanted, &theirs))
		if !reflect.DeepEqual(ours, theirs) {
			t.Errorf("%s decodes as %+v", wanted, ours)
		}
	}
}

func TestEveryCharacterSurvivesAtEveryPosition(t *testing.T) {
	characters := []rune{0x2028, 0xfeff, 0x1f600}
	for r := range rune(0x100) {
		characters = append(characters, r)
	}
	for _, r := range characters {
		for position := range 18 {
			for _, after := range []int{0, 7} {
				var decoded port
				name := strings.Repeat("a", position) + string(r) + strings.Repeat("z", after)
				data := assert.Must(structs.Marshal(&port{Name: name}))(t)
				if err := yaml.Unmarshal(data, &decoded); err != nil || !json.Valid(data) || decoded.Name != name {
					t.Fatalf("%q encodes as %q: %v", name, data, err)
				}
			}
		}
	}
}

// collections has a field of each form that holds others, so that the race detector checks the pointers into them.
type collections struct {
	Lists   [][]*int32                    `json:"lists,omitzero"`
	Maps    map[string]map[string]float64 `json:"maps,omitzero"`
	Maybe   crd.Nullable[[]port]          `json:"maybe,omitzero"`
	Odd     *crd.Quantity                 `json:"-"`
	Outside []metav1.Condition            `json:"outside,omitzero"`
	Guess   *port                         `json:"guess,omitzero"`
	Unknown crd.Unknown                   `json:"-"`
}

func TestFirstUseFromManyGoroutines(t *testing.T) {
	const text = `{"a,b":"1Mi","lists":[[1,null,3],[]],"maps":{"a":{"b":0.5}},"maybe":[{"name":"a"},{"name":"b"},{"name":"c"}],` +
		`"outside":[{"type":"A","status":"True","reason":"B","message":""}],"guess":[1]}`
	fresh := codec.New(
		codec.Note{Of: (*metav1.Condition)(nil), IsExternal: true},
		codec.Note{Of: (*collections)(nil), Keys: map[string]string{"Odd": "a,b"}, Loose: []string{"guess"}},
	)
	var users sync.WaitGroup
	for range 8 {
		users.Go(func() {
			var value collections
			err := fresh.Unmarshal([]byte(text), &value)
			if got, _ := fresh.Marshal(&value); err != nil || string(got) != text {
				t.Errorf("it comes back as %s: %v", got, err)
			}
		})
	}
	users.Wait()
}
