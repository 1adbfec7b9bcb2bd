package codec

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdgen/crdgen/templates/sdk/crd"
)

// form says how a Go type is built.
type form uint8

const (
	stringForm form = iota
	boolForm
	int32Form
	int64Form
	floatForm
	intOrStringForm
	freeForm
	externalForm
	structForm

	// These have an element.
	pointerForm
	nullableForm
	listForm
	mapForm
	// textMapForm is map[string]string, which is common enough to be worth a way around reflect.
	textMapForm

	// These are only in metadata.
	labelsForm
	timeForm
	fieldSetForm
)

// shape is what the codec knows of a Go type.
type shape struct {
	form   form
	goType reflect.Type
	size   uintptr
	elem   *shape
	note   Note

	// The rest is for structs.
	fields []field
	// constants is the JSON for the apiVersion and the kind of a type that has no fields for them.
	constants string
	// required counts the fields that are left out whenNoted.
	required int
	// keepsUnknown is false for Kubernetes' metadata. Otherwise unknown is the offset of the crd.Unknown.
	keepsUnknown bool
	unknown      uintptr
}

// field is a field of a struct.
type field struct {
	offset  uintptr
	leftOut leftOut
	isLoose bool
	// number tells the struct's required fields apart.
	number int32
	// prefix is the JSON that goes before the value, from the comma to the colon.
	prefix string
	key    string
	*shape
}

// leftOut says when a field is not sent.
type leftOut uint8

const (
	// whenNil is for a type that starts with a pointer.
	whenNil leftOut = iota
	never
	// whenNoted is for a required field that still is what decoding left of an absent or null member.
	whenNoted
	whenEmpty
)

var fixedForms = map[reflect.Type]form{
	reflect.TypeFor[crd.IntOrString]():   intOrStringForm,
	reflect.TypeFor[crd.Quantity]():      intOrStringForm,
	reflect.TypeFor[crd.JSON]():          freeForm,
	reflect.TypeFor[map[string]string](): textMapForm,
}

var formsByKind = map[reflect.Kind]form{
	reflect.String:  stringForm,
	reflect.Bool:    boolForm,
	reflect.Int32:   int32Form,
	reflect.Int64:   int64Form,
	reflect.Float64: floatForm,
	reflect.Struct:  structForm,
	reflect.Pointer: pointerForm,
	reflect.Slice:   listForm,
	reflect.Map:     mapForm,
}

// nullable has the layout of every crd.Nullable.
type nullable struct {
	value unsafe.Pointer
	null  bool
}

func (c *Codec) shapeOf(t reflect.Type) *shape {
	if known := c.shapes[t]; known != nil {
		return known
	}
	s := newShape(t)
	isFor := func(note Note) bool { return reflect.TypeOf(note.Of).Elem() == t }
	if i := slices.IndexFunc(c.notes, isFor); i >= 0 {
		s.note = c.notes[i]
	}
	switch {
	case s.note.IsExternal:
		s.form = externalForm
	case s.form == structForm && t.PkgPath() == reflect.TypeFor[crd.JSON]().PkgPath():
		s.form, s.elem = nullableForm, c.shapeOf(t.Field(0).Type.Elem())
	case s.form == structForm:
		c.addFields(s)
	case s.form >= pointerForm:
		s.elem = c.shapeOf(t.Elem())
	}
	c.shapes[t] = s
	return s
}

// newShape returns a shape that still lacks its element or its fields.
func newShape(t reflect.Type) *shape {
	form, isFixed := fixedForms[t]
	if !isFixed {
		form = formsByKind[t.Kind()]
	}
	return &shape{form: form, goType: t, size: t.Size()}
}

// addFields puts apiVersion, kind and metadata first, and the other fields in the order of their keys.
func (c *Codec) addFields(s *shape) {
	var header []field
	for declared := range s.goType.Fields() {
		key, _, _ := strings.Cut(declared.Tag.Get("json"), ",")
		if odd, found := s.note.Keys[declared.Name]; found {
			key = odd
		}
		switch {
		case declared.Type == reflect.TypeFor[crd.Unknown]():
			s.keepsUnknown, s.unknown = true, declared.Offset
		case declared.Anonymous && declared.Type == reflect.TypeFor[metav1.TypeMeta]():
			header = typeFields(declared.Offset)
		case declared.Anonymous || s.note.Kind.Kind != "" && key == "metadata":
			header = append(header, newField(key, declared.Offset, metadataShape(declared.Type), never))
		default:
			s.fields = append(s.fields, s.ownField(key, declared.Offset, c.shapeOf(declared.Type)))
		}
	}
	slices.SortFunc(s.fields, func(a, b field) int { return cmp.Compare(a.key, b.key) })
	s.fields = append(header, s.fields...)
	if kind := s.note.Kind; kind.Kind != "" {
		s.constants = fmt.Sprintf(`,"apiVersion":%q,"kind":%q`, kind.GroupVersion(), kind.Kind)
	}
	if s.isList() {
		s.field("items").leftOut = never
	}
}

func (s *shape) ownField(key string, offset uintptr, value *shape) field {
	f := newField(key, offset, value, whenNil)
	f.isLoose = slices.Contains(s.note.Loose, key)
	switch {
	case value.form == freeForm || value.form == nullableForm:
		f.leftOut = whenEmpty
	case !value.startsWithPointer():
		f.leftOut, f.number = whenNoted, int32(s.required)
		s.required++
	}
	return f
}

func (s *shape) startsWithPointer() bool {
	kind := s.goType.Kind()
	return kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map
}

func newField(key string, offset uintptr, value *shape, leftOut leftOut) field {
	var prefix encoder
	prefix.key(key)
	return field{key: key, prefix: string(prefix.buf), offset: offset, shape: value, leftOut: leftOut}
}

// field returns the field for a JSON member, or nil.
func (s *shape) field(key string) *field {
	if i := slices.IndexFunc(s.fields, func(f field) bool { return f.key == key }); i >= 0 {
		return &s.fields[i]
	}
	return nil
}

func (s *shape) valueAt(at unsafe.Pointer) reflect.Value { return reflect.NewAt(s.goType, at).Elem() }

func (s *shape) allocate() unsafe.Pointer {
	if s.form == stringForm {
		return unsafe.Pointer(new(string)) // Most optional fields are strings, and reflect takes longer.
	}
	return reflect.New(s.goType).UnsafePointer()
}

// item returns one of the values that lie side by side from first on.
func (s *shape) item(first unsafe.Pointer, index int) unsafe.Pointer {
	return unsafe.Add(first, uintptr(index)*s.size)
}

// slice has the layout of every slice.
type slice struct {
	first            unsafe.Pointer
	length, capacity int
}
