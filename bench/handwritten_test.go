//go:build linux

package bench

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// handWritten declares a package's types as projects write them: with omitempty, optional scalars by
// value, and Kubernetes' own types for times, quantities and free-form values. An optional struct is
// held by value unless some sample lacks it, which is what makes Argo CD's own types quick to copy.
type handWritten struct {
	strings.Builder
	// present says of each field in the samples whether every one of its structs has it.
	present map[*graph.Field]bool
}

// writeHandWritten writes the package "plain", and lets controller-gen add its deep copies.
func (o objects) writeHandWritten(b *testing.B, m *sdktest.Module, packages []*graph.Package, controllerGen string) {
	pkg := packages[slices.IndexFunc(packages, func(p *graph.Package) bool { return p.APIVersion() == o.apiVersion })]
	h := &handWritten{present: map[*graph.Field]bool{}}
	fmt.Fprintf(h, `// +kubebuilder:object:generate=true
// +k8s:deepcopy-gen=package
// +groupName=%s
package plain

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
)

var _, _, _ = resource.Quantity{}, runtime.RawExtension{}, intstr.IntOrString{}
`, pkg.Group)
	const root = "\n// +kubebuilder:object:root=true\ntype %s struct {\nmetav1.TypeMeta `json:\",inline\"`\nmetav1.%s `json:\"metadata,omitempty\"`\n"
	for _, k := range pkg.Kinds {
		if k.Kind == o.kind {
			for _, sample := range o.samples(b) {
				h.notePresence(&graph.Type{Struct: k.Object}, sample)
			}
		}
	}
	for _, k := range pkg.Kinds {
		fmt.Fprintf(h, root+"Items []%s `json:\"items\"`\n}\n", k.List.Name, "ListMeta", k.Object.Name)
		fmt.Fprintf(h, "\n// +genclient"+root, k.Object.Name, "ObjectMeta")
		h.fields(k.Object)
	}
	for _, s := range pkg.Structs {
		fmt.Fprintf(h, "\ntype %s struct {\n", s.Name)
		h.fields(s)
	}
	m.Write("plain/types.go", h.String())
	sdktest.Run(b, m.Command(controllerGen, "object", "paths=./plain"))
}

func (h *handWritten) notePresence(t *graph.Type, n *jsontree.Node) {
	if t.Elem != nil {
		for _, child := range n.Children {
			h.notePresence(t.Elem, child)
		}
	} else if t.Struct != nil {
		for _, field := range t.Struct.Fields {
			always, seen := h.present[field]
			h.present[field] = (always || !seen) && n.Get(field.Key) != nil
			if n.Get(field.Key) != nil {
				h.notePresence(field.Type, n.Get(field.Key))
			}
		}
	}
}

func (h *handWritten) fields(s *graph.Struct) {
	for _, field := range s.Fields {
		goType, tag := plainType(field.Type), field.Key
		if !field.Required {
			tag += ",omitempty"
			if isStruct := field.Type.Struct != nil || strings.Contains(goType, "."); isStruct && field.Type.Elem == nil && !h.present[field] {
				goType = "*" + goType
			}
		}
		fmt.Fprintf(h, "%s %s `json:%q`\n", field.Name, goType, tag)
	}
	h.WriteString("}\n")
}

var plainScalars = map[ir.Form]string{
	ir.FreeForm: "runtime.RawExtension", ir.Bool: "bool", ir.Int32: "int32", ir.Int64: "int64", ir.Float: "float64", ir.String: "string",
	ir.Time: "metav1.Time", ir.Bytes: "[]byte", ir.IntOrString: "intstr.IntOrString", ir.Quantity: "resource.Quantity",
}

func plainType(t *graph.Type) string {
	switch t.Form {
	case ir.List:
		return "[]" + plainType(t.Elem)
	case ir.Map:
		return "map[string]" + plainType(t.Elem)
	case ir.Object:
		return t.Struct.Name
	}
	return plainScalars[t.Form]
}
