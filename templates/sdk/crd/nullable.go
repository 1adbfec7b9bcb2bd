package crd

// Nullable is a field that tells null from absent. The zero value is absent.
type Nullable[T any] struct {
	// Value is nil when the field is absent or null.
	Value *T
	// Null makes a field without a Value null.
	Null bool
}

// Some returns a Nullable that holds value.
func Some[T any](value T) Nullable[T] { return Nullable[T]{Value: &value} }

// Null returns a Nullable that is null.
func Null[T any]() Nullable[T] { return Nullable[T]{Null: true} }

// IsZero reports whether the field is absent.
func (n Nullable[T]) IsZero() bool { return n.Value == nil && !n.Null }

// Or returns the value: fallback if the field is absent, and zero if it is null.
func (n Nullable[T]) Or(fallback T) T {
	switch {
	case n.Value != nil:
		return *n.Value
	case n.Null:
		var zero T
		return zero
	}
	return fallback
}

// MarshalJSON implements json.Marshaler.
func (n Nullable[T]) MarshalJSON() ([]byte, error) { return NewJSON(n.Value) }

// UnmarshalJSON implements json.Unmarshaler.
func (n *Nullable[T]) UnmarshalJSON(data []byte) error {
	*n = Nullable[T]{}
	err := JSON(data).Decode(&n.Value)
	n.Null = n.Value == nil
	return err
}
