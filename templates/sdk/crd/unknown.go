package crd

// Unknown holds, by JSON name, what a struct's fields cannot, so that encoding
// gives back what was decoded. Mostly that is the members which the CRD does
// not declare, or did not when the SDK was generated. Add entries to set such
// members.
//
// An entry may also carry the name of a field: for a null that the field cannot
// hold, for a number too precise for float64, or, with a nil value, for a
// required field that was absent. It has no effect once the field is changed.
type Unknown map[string]JSON
