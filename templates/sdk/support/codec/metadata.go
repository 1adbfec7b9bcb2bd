package codec

import (
	"encoding/json"
	"reflect"
	"strings"
	"sync"
	"time"
	"unsafe"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/document"
)

// This file treats Kubernetes' metadata as encoding/json would. It goes by the types' own fields and
// tags, so it loses nothing that a later apimachinery adds.

var metadataForms = map[reflect.Type]form{
	reflect.TypeFor[map[string]string](): labelsForm,
	reflect.TypeFor[metav1.Time]():       timeForm,
	reflect.TypeFor[metav1.FieldsV1]():   fieldSetForm,
}

func metadataShape(t reflect.Type) *shape {
	s := newShape(t)
	_, isUsual := formsByKind[t.Kind()]
	if form, isSpecial := metadataForms[t]; isSpecial {
		s.form = form
	} else if !isUsual || reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()) {
		s.form = externalForm
	}
	switch s.form {
	case pointerForm, listForm, mapForm:
		s.elem = metadataShape(t.Elem())
	case structForm:
		for declared := range t.Fields() {
			s.fields = append(s.fields, metadataField(declared))
		}
	}
	return s
}

func metadataField(declared reflect.StructField) field {
	key, options, _ := strings.Cut(declared.Tag.Get("json"), ",")
	f := newField(key, declared.Offset, metadataShape(declared.Type), whenEmpty)
	if options == "" {
		f.leftOut = never
	} else if f.form == pointerForm || options == "omitzero" && f.startsWithPointer() {
		f.leftOut = whenNil
	}
	return f
}

func typeFields(offset uintptr) []field {
	text := newShape(reflect.TypeFor[string]())
	return []field{
		newField("apiVersion", offset+unsafe.Offsetof(metav1.TypeMeta{}.APIVersion), text, whenEmpty),
		newField("kind", offset+unsafe.Offsetof(metav1.TypeMeta{}.Kind), text, whenEmpty),
	}
}

func (s *shape) isObject() bool { return s.hasMetadata(reflect.TypeFor[metav1.ObjectMeta]()) }

func (s *shape) isList() bool { return s.hasMetadata(reflect.TypeFor[metav1.ListMeta]()) }

// hasMetadata looks at the field after apiVersion and kind.
func (s *shape) hasMetadata(t reflect.Type) bool {
	return len(s.fields) > 2 && s.fields[2].goType == t && s.fields[2].leftOut == never
}

func (e *encoder) timestamp(t *metav1.Time) {
	if t.IsZero() {
		e.null()
		return
	}
	e.buf = append(t.UTC().AppendFormat(append(e.buf, '"'), time.RFC3339), '"')
}

func (d *decoder) timestamp(p *metav1.Time) {
	text := d.text()
	if d.sawNull || d.err != nil {
		return
	}
	t, err := time.Parse(time.RFC3339, string(text))
	if err != nil {
		d.failHere(err)
	}
	p.Time = t.Local()
}

// fieldSet trusts the text, as its own MarshalJSON does. Only a server writes it, decoding has
// checked it, and it can be a third of an object.
func (e *encoder) fieldSet(set *metav1.FieldsV1) {
	data, err := set.MarshalJSON()
	e.fail(err)
	if len(data) == 0 {
		e.null()
	}
	e.buf = append(e.buf, document.EscapeForYAML(data)...)
}

func (d *decoder) fieldSet(set *metav1.FieldsV1) {
	if err := set.UnmarshalJSON(d.skip()); err != nil {
		d.failHere(err)
	}
}

var objectMeta = sync.OnceValue(func() *shape { return metadataShape(reflect.TypeFor[metav1.ObjectMeta]()) })

// ObjectMeta decodes an object's metadata.
func ObjectMeta(data []byte) (meta metav1.ObjectMeta, _ error) {
	err := decode(data, func(d *decoder) { d.value(objectMeta(), unsafe.Pointer(&meta)) })
	return meta, err
}

// isReplyTo reports whether data is the stored object that m names.
func isReplyTo(data []byte, m *crd.Meta) bool {
	if m.Name == "" {
		return false
	}
	var stored metav1.PartialObjectMetadata
	return kjson.Unmarshal(data, &stored) == nil && stored.ResourceVersion != "" && stored.Name == m.Name
}
