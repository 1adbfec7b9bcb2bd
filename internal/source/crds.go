package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crdgen/crdgen/templates/sdk/support/document"
)

const crdKind = "CustomResourceDefinition"

// CRD is a definition, converted to v1 if need be.
type CRD struct {
	*apiextensionsv1.CustomResourceDefinition
	// Origin names the file and the CRD, for messages.
	Origin   string
	Warnings []string
}

// IsPatch reports whether the object only amends a CRD, as the patches in kubebuilder's config/crd do.
func (c CRD) IsPatch() bool { return c.Name != "" && c.Spec.Group == "" && c.Spec.Names.Kind == "" }

// IsComposite reports whether the document may hold Crossplane's definition of a kind, which only looks like a CRD.
func (d Document) IsComposite() bool { return compositeKind.Match(d.Text) }

var compositeKind = regexp.MustCompile(`(?m)(^|[{,] *|^ *")kind"?: *["']?CompositeResourceDefinition\b`)

// CRDs returns the definitions in the document, and skips other kinds of object.
func (d Document) CRDs() ([]CRD, error) {
	data, repeats, err := d.JSON()
	if err != nil {
		return nil, err
	}
	crds, err := d.find(data)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", d.File, d.Line, err)
	}
	if len(crds) > 0 {
		for _, repeat := range repeats {
			crds[0].Warnings = append(crds[0].Warnings, repeat+"; the last value counts, as on a cluster")
		}
	}
	return crds, nil
}

func (d Document) find(data []byte) ([]CRD, error) {
	items, err := document.Flatten(data)
	if err != nil {
		return nil, err
	}
	var crds []CRD
	for _, item := range items {
		if item.Kind == "" && strings.HasPrefix(item.APIVersion, apiextensionsv1.GroupName+"/") {
			return nil, errors.New("the object has no kind")
		}
		if item.Kind != crdKind {
			continue
		}
		found, err := d.decode(item.JSON, item.APIVersion)
		if err != nil {
			return nil, err
		}
		crds = append(crds, found...)
	}
	return crds, nil
}

func (d Document) decode(data []byte, apiVersion string) ([]CRD, error) {
	var crd CRD
	var err error
	switch apiVersion {
	case "apiextensions.k8s.io/v1":
		crd.CustomResourceDefinition, crd.Warnings, err = decodeV1(data)
	case "apiextensions.k8s.io/v1beta1":
		crd.CustomResourceDefinition, crd.Warnings, err = decodeV1beta1(data)
	default:
		if apiVersion != "" && !strings.HasPrefix(apiVersion, "apiextensions.") &&
			!bytes.Contains(data, []byte(`"names"`)) {
			return nil, nil // another project's kind of the same name
		}
		err = fmt.Errorf("a CRD's apiVersion must be apiextensions.k8s.io/v1 or v1beta1, not %q", apiVersion)
	}
	if err != nil {
		return nil, err
	}
	crd.Origin = fmt.Sprintf("%s:%d: CRD %s", d.File, d.Line, strconv.Quote(cmp.Or(crd.Name, crd.Spec.Names.Kind)))
	return []CRD{crd}, nil
}
