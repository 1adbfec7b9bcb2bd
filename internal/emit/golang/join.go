package golang

import (
	"bytes"
	"cmp"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// importSpec is one import. Its path has its quotes.
type importSpec struct{ name, path string }

// joinFiles makes one file of the formatted files of a package, and groups its imports: the standard
// library's, other modules', and those of the SDK whose import path is root. It parses only the top
// of each file, since formatting takes most of the generator's time.
func joinFiles(root string, sources ...string) ([]byte, error) {
	var head string
	var imports []importSpec
	var body bytes.Buffer
	for _, source := range sources {
		file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		// The longest head has the package's comment.
		end := int(file.Name.End() - file.FileStart)
		if end > len(head) {
			head = source[:end]
		}
		for _, spec := range file.Imports {
			imported := importSpec{path: spec.Path.Value}
			if spec.Name != nil {
				imported.name = spec.Name.Name + " "
			}
			imports = append(imports, imported)
		}
		if len(file.Decls) > 0 {
			end = int(file.Decls[len(file.Decls)-1].End() - file.FileStart)
		}
		body.WriteString(strings.TrimPrefix(source[end:], "\n"))
	}
	return slices.Concat([]byte(head+"\n"+importBlock(root, imports)), body.Bytes()), nil
}

func importBlock(root string, imports []importSpec) string {
	group := func(spec importSpec) int {
		host, _, _ := strings.Cut(spec.path, "/")
		switch {
		case strings.HasPrefix(spec.path, `"`+root+"/"):
			return 2
		case strings.Contains(host, "."):
			return 1
		}
		return 0
	}
	slices.SortFunc(imports, func(a, b importSpec) int {
		byPath := cmp.Compare(strings.Trim(a.path, `"`), strings.Trim(b.path, `"`))
		return cmp.Or(group(a)-group(b), byPath, cmp.Compare(a.name, b.name))
	})
	imports = slices.Compact(imports)
	switch len(imports) {
	case 0:
		return ""
	case 1:
		return "\nimport " + imports[0].name + imports[0].path + "\n"
	}
	block := "\nimport (\n"
	for i, spec := range imports {
		if i > 0 && group(spec) != group(imports[i-1]) {
			block += "\n"
		}
		block += "\t" + spec.name + spec.path + "\n"
	}
	return block + ")\n"
}
