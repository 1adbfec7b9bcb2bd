package decode

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/crdgen/crdgen/templates/sdk/crd"
)

// ObjectMeta reads an object's metadata. The fields that most objects have are
// read here, for speed; apimachinery's own rules apply to the rest.
func ObjectMeta(m *metav1.ObjectMeta, d *Decoder) {
	// Starting afresh with each object keeps one from holding a whole list in memory.
	d.cells = nil
	var rest crd.Unknown
	for d.Object(&rest); d.Next(); {
		switch string(d.Name()) {
		case "name":
			String(&m.Name, d)
		case "namespace":
			String(&m.Namespace, d)
		case "uid":
			String(&m.UID, d)
		case "resourceVersion":
			String(&m.ResourceVersion, d)
		case "generation":
			Int(&m.Generation, d)
		case "creationTimestamp":
			timestamp(&m.CreationTimestamp, d)
		case "labels":
			Map(&m.Labels, d, labelValue)
		case "annotations":
			Map(&m.Annotations, d, labelValue)
		case "finalizers":
			Slice(&m.Finalizers, d, String)
		case "ownerReferences":
			External(&m.OwnerReferences, d)
		case "managedFields":
			Slice(&m.ManagedFields, d, managedFields)
		default:
			d.Keep()
		}
	}
	decodeRest(m, d, rest)
}

// labelValue reads a null as an empty string, as the server does in metadata.
func labelValue(p *string, d *Decoder) {
	*p = d.string()
	d.sawNull = false
}

func managedFields(e *metav1.ManagedFieldsEntry, d *Decoder) {
	var rest crd.Unknown
	for d.Object(&rest); d.Next(); {
		switch string(d.Name()) {
		case "manager":
			String(&e.Manager, d)
		case "operation":
			String(&e.Operation, d)
		case "apiVersion":
			String(&e.APIVersion, d)
		case "time":
			Ptr(&e.Time, d, timestamp)
		case "fieldsType":
			String(&e.FieldsType, d)
		case "subresource":
			String(&e.Subresource, d)
		case "fieldsV1":
			e.FieldsV1 = new(metav1.FieldsV1)
			if err := e.FieldsV1.UnmarshalJSON(d.value()); err != nil {
				d.failHere(err)
			}
		default:
			d.Keep()
		}
	}
	decodeRest(e, d, rest)
}

func decodeRest[T any](p *T, d *Decoder, rest crd.Unknown) {
	if len(rest) == 0 || d.err != nil {
		return
	}
	if err := kjson.Unmarshal(crd.MustJSON(rest), p); err != nil {
		d.failHere(err)
	}
}

func timestamp(p *metav1.Time, d *Decoder) {
	text := d.string()
	if d.sawNull {
		return
	}
	t, err := time.Parse(time.RFC3339, text)
	if err != nil {
		d.failHere(err)
	}
	p.Time = t.Local()
}

// Meta reads the writable part of an object's metadata, and drops the rest.
func Meta(m *crd.Meta, d *Decoder) {
	var all metav1.ObjectMeta
	ObjectMeta(&all, d)
	*m = crd.MetaOf(&all)
}

// IsReplyTo reports whether data is the stored object that m names.
func IsReplyTo(data []byte, m *crd.Meta) bool {
	if m.Name == "" {
		return false
	}
	var stored metav1.PartialObjectMetadata
	return kjson.Unmarshal(data, &stored) == nil && stored.ResourceVersion != "" && stored.Name == m.Name
}
