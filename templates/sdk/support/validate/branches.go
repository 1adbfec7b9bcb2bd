package validate

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

func (c *checker) combinations(n *jsontree.Node, s *Schema) {
	for i := range s.AllOf {
		c.add(c.branch(n, &s.AllOf[i])...)
	}
	if len(s.AnyOf) > 0 {
		if passed, nearest := c.branches(n, s.AnyOf); passed == 0 {
			c.invalid(n, "must validate at least one schema (anyOf)")
			c.add(nearest...)
		}
	}
	if len(s.OneOf) > 0 {
		if passed, nearest := c.branches(n, s.OneOf); passed != 1 {
			c.invalid(n, "must validate one and only one schema (oneOf), but validates %d", passed)
			c.add(nearest...)
		}
	}
	if s.Not != nil && len(c.branch(n, s.Not)) == 0 {
		c.invalid(n, "must not validate the schema (not)")
	}
}

// branches counts the schemas that n passes. If there is none, it also returns
// the faults under the one that n comes nearest to.
func (c *checker) branches(n *jsontree.Node, schemas []Schema) (passed int, nearest field.ErrorList) {
	for i := range schemas {
		faults := c.branch(n, &schemas[i])
		if len(faults) == 0 {
			passed++
		}
		if i == 0 || len(faults) < len(nearest) {
			nearest = faults
		}
	}
	return passed, nearest
}

func (c *checker) branch(n *jsontree.Node, s *Schema) field.ErrorList {
	inner := checker{path: c.path}
	inner.value(n, s, false)
	return inner.faults
}
