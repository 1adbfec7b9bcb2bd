package naming

import (
	"math"
	"slices"
	"strconv"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

func (n *namer) declareConstants() {
	for _, d := range n.decls {
		enum := d.typ.Enum
		if enum == nil {
			continue
		}
		d.pin.Constants = map[string]string{}
		for _, value := range slices.Concat(enumValues(d.site.schema), d.values) {
			if d.pin.Constants[value] != "" {
				continue
			}
			name := d.former.Constants[value]
			if name == "" || d.renamed {
				name = n.scope.claim(constantName(d.name, value))
			}
			enum.Constants, d.pin.Constants[value] = append(enum.Constants, ir.Constant{Name: name, Value: value}), name
		}
	}
}

func constantName(enum, value string) string {
	const longest = 60 // a value can be a whole sentence
	name := []rune(valueName(value))
	return enum + string(name[:min(len(name), longest)])
}

// enumValues returns the allowed values that the schema's Go type can hold.
func enumValues(s *ir.Schema) []string {
	var values []string
	for _, text := range s.Enum {
		node, err := jsontree.Parse([]byte(text))
		if err != nil {
			continue
		}
		fits := node.Kind == jsontree.String
		if s.Form == ir.Float {
			f, err := strconv.ParseFloat(text, 64)
			fits = err == nil && !math.IsInf(f, 0)
		} else if s.Form != ir.String {
			_, err := strconv.ParseInt(text, 10, 64)
			fits = err == nil
		}
		if fits {
			values = append(values, node.Text)
		}
	}
	return values
}
