// Package codec encodes and decodes the generated structs.
//
// The first time that it meets a type, it works out by reflection where the type's parts lie in memory,
// and keeps that as a shape. From then on it walks the shape, and reaches each part by its offset. This
// is as fast as methods that are generated field by field, and leaves far less code to compile.
//
// Every unsafe.Pointer here travels with a shape or a field, and points to a value of that one's Go type.
// New values always come from reflect or from new, so the garbage collector knows their types.
package codec
