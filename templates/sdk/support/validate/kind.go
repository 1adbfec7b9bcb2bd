package validate

import (
	"encoding/json"
	"math"
	"reflect"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// Kind is what a CRD says about its objects.
type Kind struct {
	Schema *Schema
	// Replicas is the path of the field behind the scale subresource, if any.
	Replicas string
}

// kinds holds the rules of each Input type. It changes only while packages initialize.
var kinds = map[reflect.Type]*Kind{}

// Register makes the rules of the Input type I known to the client, which lives in
// another package. A method would put them into the SDK's API.
func Register[I any](rules *Kind) { kinds[reflect.TypeFor[I]()] = rules }

// KindOf returns the rules that were registered for I.
func KindOf[I any]() *Kind { return kinds[reflect.TypeFor[I]()] }

// Input checks a whole object. Members that the schema does not declare pass,
// since the cluster's CRD may be newer.
func (k *Kind) Input(input json.Marshaler) error { return k.encoded(input, false) }

// Patch checks part of an object.
func (k *Kind) Patch(patch json.Marshaler) error { return k.encoded(patch, true) }

func (k *Kind) encoded(value json.Marshaler, partial bool) error {
	root, err := jsontree.From(value)
	if err != nil {
		return err
	}
	var c checker
	k.check(&c, root, partial)
	return c.faults.ToAggregate()
}

// Manifest checks that an object fits its Input type: no unknown, mistyped or
// missing fields. If it does not, the error lists its other faults as well.
// It leaves root as the server would read it, less the output-only fields and the
// server-owned metadata.
func (k *Kind) Manifest(root *jsontree.Node) error {
	c := checker{strict: true}
	metadata := root.Get("metadata")
	if isBlank(metadata.Get("name")) && (metadata.Get("generateName") == nil || isBlank(metadata.Get("generateName"))) {
		c.misfit = true // The check of the metadata says that a name is required.
	}
	k.Normalize(root)
	// Checking fills in defaults, which are not the author's to keep.
	scratch, err := jsontree.Parse(root.JSON())
	if err != nil {
		return err
	}
	if k.check(&c, scratch, false); !c.misfit {
		return nil
	}
	return c.faults.ToAggregate()
}

func isBlank(n *jsontree.Node) bool {
	return n.Is(jsontree.Null) || n.Is(jsontree.String) && n.Text == ""
}

// Normalize removes what an author cannot write, and reads nulls as the server
// does when it creates an object.
func (k *Kind) Normalize(root *jsontree.Node) {
	if written := root.Get("metadata"); written.Is(jsontree.Object) {
		fillBlankLabels(written)
		prune(written, &Metadata)
	} else if written.Is(jsontree.Null) {
		root.Delete("metadata")
	}
	prune(root, k.Schema)
}

// Prunes reports whether the server would remove a member from a value that has no
// schema. A server-side apply does that without a word.
func (k *Kind) Prunes(root *jsontree.Node) bool {
	var c checker
	c.value(root, k.Schema, true)
	return c.prunes
}

func (k *Kind) check(c *checker, root *jsontree.Node, partial bool) {
	k.Normalize(root)
	fillDefaults(root, k.Schema, partial)
	c.rootMetadata(root, partial)
	c.value(root, k.Schema, partial)
	if k.Replicas == "" {
		return
	}
	if n := root.Get(strings.Split(k.Replicas, ".")...); n.Is(jsontree.Number) {
		if count, _ := strconv.ParseFloat(n.Text, 64); count < 0 || count > math.MaxInt32 {
			c.add(field.Invalid(field.NewPath(k.Replicas), count, "should be a non-negative 32-bit integer"))
		}
	}
}
