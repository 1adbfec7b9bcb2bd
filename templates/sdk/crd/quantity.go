package crd

import "k8s.io/apimachinery/pkg/api/resource"

// Quantity is an amount of a resource, as it was spelled: the integer 2, "0.5"
// and "1024Mi" all stay as they are.
// +kubebuilder:validation:XIntOrString
// +kubebuilder:validation:Pattern=`^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$`
type Quantity IntOrString

// QuantityOf returns the Quantity with the given spelling, such as "500m".
func QuantityOf(spelling string) Quantity { return Quantity(FromString(spelling)) }

// NewQuantity converts from apimachinery's type.
func NewQuantity(q resource.Quantity) Quantity { return QuantityOf(q.String()) }

// Quantity converts to apimachinery's type, for comparing and arithmetic.
func (q Quantity) Quantity() (resource.Quantity, error) { return resource.ParseQuantity(q.String()) }

// String returns the spelling.
func (q Quantity) String() string { return IntOrString(q).String() }

// MarshalJSON implements json.Marshaler.
func (q Quantity) MarshalJSON() ([]byte, error) { return IntOrString(q).MarshalJSON() }

// UnmarshalJSON implements json.Unmarshaler.
func (q *Quantity) UnmarshalJSON(data []byte) error { return (*IntOrString)(q).UnmarshalJSON(data) }
