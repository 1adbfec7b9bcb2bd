package validate

import (
	"cmp"
	"slices"
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crdgen/crdgen/templates/sdk/support/codec"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// Metadata is the schema of an object's metadata, which CRDs leave out.
var Metadata = Schema{Type: Object, Properties: []Property{
	{Name: "annotations", Schema: &TextMap},
	{Name: "creationTimestamp", OutputOnly: true},
	{Name: "deletionGracePeriodSeconds", OutputOnly: true},
	{Name: "deletionTimestamp", OutputOnly: true},
	{Name: "finalizers", Schema: &Texts},
	{Name: "generateName", Schema: &Text},
	{Name: "generation", OutputOnly: true},
	{Name: "labels", Schema: &TextMap},
	{Name: "managedFields", OutputOnly: true},
	{Name: "name", Schema: &Text},
	{Name: "namespace", Schema: &Text},
	{Name: "ownerReferences", Schema: &Schema{Type: Array, Elem: &Schema{Type: Object, Properties: []Property{
		{Name: "apiVersion", Schema: &Text},
		{Name: "blockOwnerDeletion", Schema: &Flag},
		{Name: "controller", Schema: &Flag},
		{Name: "kind", Schema: &Text},
		{Name: "name", Schema: &Text},
		{Name: "uid", Schema: &Text},
	}}}},
	{Name: "resourceVersion", OutputOnly: true},
	{Name: "selfLink", OutputOnly: true},
	{Name: "uid", OutputOnly: true},
}}

func (c *checker) rootMetadata(root *jsontree.Node, partial bool) {
	if root.Get("metadata") == nil {
		root.Ensure("metadata")
	}
	meta, ok := c.readMetadata(root.Get("metadata"))
	if !ok {
		return
	}
	if partial && meta.Name == "" {
		c.add(field.Required(field.NewPath("metadata", "name"), "a patch must name its object"))
		meta.Name = "unnamed"
	}
	if meta.Name == "" && meta.GenerateName != "" {
		// The server shortens the prefix and appends five characters.
		meta.Name = meta.GenerateName[:min(len(meta.GenerateName), 58)] + "xxxxx"
	}
	c.objectMeta(&meta, apivalidation.NameIsDNSSubdomain)
}

// readMetadata checks the types in the current object's metadata, and decodes it.
func (c *checker) readMetadata(n *jsontree.Node) (meta metav1.ObjectMeta, ok bool) {
	writable := *n
	writable.Children = slices.Clone(n.Children)
	prune(&writable, &Metadata)
	before := len(c.faults)
	c.descend(step{"metadata", -1}, &writable, &Metadata, false)
	meta, err := codec.ObjectMeta(writable.JSON())
	if err != nil && len(c.faults) == before {
		c.addMisfit(field.Invalid(c.here().Child("metadata"), field.OmitValueType{}, err.Error()))
	}
	return meta, err == nil
}

// objectMeta does not ask for a namespace, because the client may supply it.
func (c *checker) objectMeta(meta *metav1.ObjectMeta, name apivalidation.ValidateNameFunc) {
	c.add(apivalidation.ValidateObjectMeta(meta, meta.Namespace != "", name, c.here().Child("metadata"))...)
}

func (c *checker) embeddedResource(n *jsontree.Node) {
	for _, name := range []string{"apiVersion", "kind"} {
		value, path := n.Get(name), c.here().Child(name)
		switch {
		case value == nil:
			c.addMisfit(field.Required(path, ""))
		case value.Kind != jsontree.String || value.Text == "":
			c.add(field.Invalid(path, shown(value), "must be a string that is not empty"))
		case name == "apiVersion" && !parses(schema.ParseGroupVersion(value.Text)):
			c.add(field.Invalid(path, value.Text, "must be a version, or a group and a version"))
		case name == "kind" && len(validation.IsDNS1035Label(strings.ToLower(value.Text))) > 0:
			c.add(field.Invalid(path, value.Text, "must be a DNS label, apart from its case"))
		}
	}
	if value := n.Get("metadata"); value != nil && value.Kind != jsontree.Null {
		if meta, ok := c.readMetadata(value); ok {
			meta.Name = cmp.Or(meta.Name, "unnamed")
			c.objectMeta(&meta, pathSegment)
		}
	}
}

func pathSegment(name string, isPrefix bool) []string {
	if strings.ContainsAny(name, "/%") || !isPrefix && (name == "." || name == "..") {
		return []string{"must be usable as a segment of a URL path"}
	}
	return nil
}
