// Package kubetypes recognises copies of Kubernetes' own types in a schema.
//
// A CRD cannot refer to a type such as Container, so its author's tools copy the fields in. This
// package compares a schema's members with a table that was generated from k8s.io/api. It allows
// for a copy from an older release, which lacks some fields, and from a newer one, which has more.
//
// Many small types look alike. Those are recognised only inside a type that is known already,
// or where the property's name says which one it is. In doubt, a schema is not recognised.
package kubetypes
