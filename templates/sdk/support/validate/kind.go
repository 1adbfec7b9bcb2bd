package validate

import (
	"encoding/json"
	"math"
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
// Output-only fields are removed from root, as are the nulls that the server drops.
func (k *Kind) Manifest(root *jsontree.Node) error {
	c := checker{strict: true}
	prune(root, k.Schema)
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

func (k *Kind) check(c *checker, root *jsontree.Node, partial bool) {
	prune(root, k.Schema)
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
