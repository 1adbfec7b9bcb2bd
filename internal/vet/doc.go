// Package vet finds code that compiles against an SDK and then goes wrong. Such code mostly comes
// from types that held optional fields by value, where an SDK has pointers.
//
// [Analyzer] looks for a pointer that is compared or printed in place of its value, a read through
// a field that may be nil, and a struct that loses its fields to the JSON methods of one that it embeds.
// It knows an SDK's types by their form, so it needs no config.
package vet
