package clone

import (
	"maps"
	"unsafe"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdgen/crdgen/templates/sdk/crd"
)

// Room hands out memory for the strings of one object, a batch at a time. Allocation is the
// largest cost of copying, and most optional fields are strings.
//
// The functions that take a field of a shallow copy give that field a value of its own.
type Room struct {
	free []string
	// batch is the size of the last allocation. It starts small, for the sake of small objects.
	batch int
}

// take returns memory for some strings.
func (r *Room) take(count int) []string {
	const smallest, largest = 4, 16
	if len(r.free) < count {
		r.batch = min(2*r.batch+smallest, largest)
		r.free = make([]string, max(count, r.batch))
	}
	taken := r.free[:count:count]
	r.free = r.free[count:]
	return taken
}

// String copies an optional string.
func (r *Room) String(field **string) {
	if *field != nil {
		r.move(field)
	}
}

// move stays out of line, since thousands of fields inline its caller and each would have to compile it.
//
//go:noinline
func (r *Room) move(field **string) {
	cell := &r.take(1)[0]
	*cell = **field
	*field = cell
}

// Text is [Room.String] for a type that is declared as a string.
func Text[T ~string](r *Room, field **T) { r.String((**string)(unsafe.Pointer(field))) }

// Bool copies an optional boolean.
func (*Room) Bool(field **bool) {
	if *field != nil {
		*field = new(**field)
	}
}

// Int32 copies an optional integer.
func (*Room) Int32(field **int32) {
	if *field != nil {
		*field = new(**field)
	}
}

// Int64 copies an optional integer.
func (*Room) Int64(field **int64) {
	if *field != nil {
		*field = new(**field)
	}
}

// Strings copies a list of strings.
func (r *Room) Strings(field *[]string) {
	if *field != nil {
		r.moveAll(field)
	}
}

//go:noinline
func (r *Room) moveAll(field *[]string) {
	copied := []string{}
	if len(*field) > 0 {
		copied = r.take(len(*field))
		copy(copied, *field)
	}
	*field = copied
}

// Items makes a shallow copy of a list.
func Items[T any](field *[]T) {
	if in := *field; in != nil {
		out := make([]T, len(in))
		copy(out, in)
		*field = out
	}
}

// StringMap copies a map of strings.
func (*Room) StringMap(field *map[string]string) {
	if *field != nil {
		*field = maps.Clone(*field)
	}
}

// JSON copies a free-form value.
func (*Room) JSON(field *crd.JSON) { Items((*[]byte)(field)) }

// Unknown copies a struct's unknown members.
func (*Room) Unknown(field *crd.Unknown) {
	if *field != nil {
		*field = Unknown(*field)
	}
}

// ObjectMeta copies an object's metadata. It takes a quicker way for the fields that most
// objects have, and leaves the rest to apimachinery.
func (r *Room) ObjectMeta(field *metav1.ObjectMeta) {
	in, rest := *field, *field
	rest.Labels, rest.Annotations, rest.Finalizers, rest.ManagedFields = nil, nil, nil, nil
	rest.DeepCopyInto(field)
	field.Labels, field.Annotations = maps.Clone(in.Labels), maps.Clone(in.Annotations)
	field.Finalizers, field.ManagedFields = in.Finalizers, managedFields(in.ManagedFields)
	r.Strings(&field.Finalizers)
}

func managedFields(in []metav1.ManagedFieldsEntry) []metav1.ManagedFieldsEntry {
	if in == nil {
		return nil
	}
	out := make([]metav1.ManagedFieldsEntry, len(in))
	targets := make([]struct {
		time   metav1.Time
		fields metav1.FieldsV1
	}, len(in))
	for i, rest := range in {
		rest.Time, rest.FieldsV1 = nil, nil
		rest.DeepCopyInto(&out[i])
		if in[i].Time != nil {
			out[i].Time = &targets[i].time
			in[i].Time.DeepCopyInto(out[i].Time)
		}
		if in[i].FieldsV1 != nil {
			out[i].FieldsV1 = &targets[i].fields
			in[i].FieldsV1.DeepCopyInto(out[i].FieldsV1)
		}
	}
	return out
}
