package emit

import (
	"fmt"

	"github.com/crdgen/crdgen/internal/ir"
)

// GitAttributes returns the file that makes a pull request fold the machine-only files and show the
// others. Forges would fold those too, for their first line. It names each file, since the SDK's
// folder may hold the user's own code.
func GitAttributes(files []ir.File, isForPeople func(path string) bool) ir.File {
	content := []byte("# " + ir.Marker + "\n\n")
	for _, file := range files {
		content = fmt.Appendf(content, "/%s linguist-generated=%t\n", file.Path, !isForPeople(file.Path))
	}
	return ir.File{Path: ".gitattributes", Content: content, GivesWay: true}
}
