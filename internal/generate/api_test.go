package generate_test

import (
	"go/types"
	"slices"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/crdgen/crdgen/internal/sdktest"
)

// exportedAPI lists every exported declaration and method of the SDK in the folder sdk.
func exportedAPI(t *testing.T, m *sdktest.Module) []string {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Dir: m.Dir, Mode: packages.NeedTypes}, "./sdk/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loading the SDK: %v", err)
	}
	var api []string
	for _, pkg := range loaded {
		for _, name := range pkg.Types.Scope().Names() {
			object := pkg.Types.Scope().Lookup(name)
			if !object.Exported() {
				continue
			}
			line := object.String()
			if constant, ok := object.(*types.Const); ok {
				line += " = " + constant.Val().ExactString()
			}
			api = append(api, line)
			if named, ok := object.Type().(*types.Named); ok && named.Obj() == object {
				for method := range named.Methods() {
					if method.Exported() {
						api = append(api, method.String())
					}
				}
			}
		}
	}
	slices.Sort(api)
	return api
}
