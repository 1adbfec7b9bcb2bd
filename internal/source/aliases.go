package source

import (
	"bytes"
	"fmt"
	"regexp"

	"go.yaml.in/yaml/v3"

	"github.com/crdgen/crdgen/templates/sdk/support/document"
)

// maxAliasGrowth is how many bytes aliases may add to a document. The YAML parser
// limits how many values they add, but not how long those are.
const maxAliasGrowth = 32 << 20

var anchorName = regexp.MustCompile(`^[\w-]+`)

// checkAliases refuses a document that its aliases would blow up.
func checkAliases(d document.Document) error {
	if d.IsJSON || !mayHaveAliases(d.Text) {
		return nil
	}
	var root yaml.Node
	if yaml.Unmarshal(d.Text, &root) != nil {
		return nil //nolint:nilerr // The parser proper reports syntax errors.
	}
	if limit := 2*len(d.Text) + maxAliasGrowth; expandedSize(&root, map[*yaml.Node]int{}, limit) > limit {
		return fmt.Errorf("line %d: YAML aliases add more than %d MiB to the document, which is crdgen's limit",
			d.Line, maxAliasGrowth>>20)
	}
	return nil
}

// mayHaveAliases spares most documents a second parse: it looks for one name
// after both "&" and "*".
func mayHaveAliases(text []byte) bool {
	anchors := namesAfter('&', text)
	if len(anchors) > 0 {
		for name := range namesAfter('*', text) {
			if anchors[name] {
				return true
			}
		}
	}
	return false
}

func namesAfter(sign byte, text []byte) map[string]bool {
	names := map[string]bool{}
	for i := bytes.IndexByte(text, sign); i >= 0; i = bytes.IndexByte(text, sign) {
		text = text[i+1:]
		if name := anchorName.Find(text); name != nil {
			names[string(name)] = true
		}
	}
	return names
}

// expandedSize stops counting once it is past limit.
func expandedSize(n *yaml.Node, anchored map[*yaml.Node]int, limit int) int {
	if n.Kind == yaml.AliasNode {
		return anchored[n.Alias]
	}
	size := len(n.Value) + 1
	for _, child := range n.Content {
		if size += expandedSize(child, anchored, limit); size > limit {
			break
		}
	}
	if n.Anchor != "" {
		anchored[n] = size
	}
	return size
}
