// Package golang spells the named type graph in Go.
//
// The graph says that a field is an optional object; this package says that it is a pointer
// to a struct. [NewPackage] makes all such choices, and the result also serves the stages that
// reason about users' Go code.
//
// [SDK] then renders the files, from three sources. Code that goes field by field is built with
// jennifer. Code that varies only by kind comes from text templates. Code that does not vary
// is copied from ordinary Go packages in the templates folder.
package golang
