package vet

import (
	"go/ast"
	"go/types"
	"reflect"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
)

// embedding finds a struct whose JSON methods are those of an SDK's type in it, and so
// know nothing of its other fields.
func (c *checks) embedding(at inspector.Cursor, node *ast.StructType) {
	t := c.info.TypeOf(node)
	s, ok := t.(*types.Struct)
	if !ok {
		return
	}
	// A declared type may have methods of its own.
	if spec, ok := at.Parent().Node().(*ast.TypeSpec); ok {
		t = c.info.TypeOf(spec.Name)
	}
	for _, name := range []string{"MarshalJSON", "UnmarshalJSON"} {
		object, index, _ := types.LookupFieldOrMethod(t, true, nil, name)
		method, ok := object.(*types.Func)
		if !ok || len(index) == 1 {
			continue
		}
		if receiver := method.Signature().Recv().Type(); !isSDKStruct(receiver) && !isShared(pointee(receiver)) {
			continue
		}
		if lost := encodedFields(s, index[0]); len(lost) > 0 {
			embedded := s.Field(index[0]).Name()
			c.report(node, nil, "this struct takes %s from %s, which loses %s; give that field a name",
				name, embedded, strings.Join(lost, ", "))
			return
		}
	}
}

// encodedFields returns the names of the fields that JSON should have, but for one.
func encodedFields(s *types.Struct, except int) (names []string) {
	for i := range s.NumFields() {
		if i != except && s.Field(i).Exported() && reflect.StructTag(s.Tag(i)).Get("json") != "-" {
			names = append(names, s.Field(i).Name())
		}
	}
	return names
}
