package convert

import (
	"reflect"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/emit/golang"
	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

func (b *builder) metadata(n *jsontree.Node) *jen.Statement {
	if n == nil {
		return b.CRD("Meta").Values()
	}
	return b.CRD("Meta").Add(metadataValue(reflect.TypeFor[crd.Meta](), n))
}

// metadataValue goes by the SDK's own type, which the strict check has made sure that n fits.
// It leaves out the type of a struct, as an element may.
func metadataValue(t reflect.Type, n *jsontree.Node) *jen.Statement {
	var elements []jen.Code
	switch t.Kind() {
	case reflect.Pointer:
		return jen.New(jen.Lit(n.Scalar() == "true"))
	case reflect.Map:
		for _, child := range n.Children {
			elements = append(elements, golang.Quoted(child.Name).Op(":").Add(text(child.Text)))
		}
		return jen.Map(jen.String()).String().Add(braces(elements, n))
	case reflect.Slice:
		for _, child := range n.Children {
			elements = append(elements, metadataValue(t.Elem(), child))
		}
		return jen.Index().Qual(t.Elem().PkgPath(), t.Elem().Name()).Add(braces(elements, n))
	case reflect.Struct:
		for _, child := range n.Children {
			for field := range t.Fields() {
				if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key == child.Name {
					elements = append(elements, golang.Keyed(field.Name, metadataValue(field.Type, child)))
				}
			}
		}
		return braces(elements, n)
	}
	return text(n.Text)
}
