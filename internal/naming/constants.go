package naming

import "github.com/crdgen/crdgen/internal/graph"

func (n *namer) nameConstants(enum *graph.Enum) {
	t := n.types[enum.Decl]
	t.pin.Constants = make(map[string]string, len(enum.Constants))
	for i := range enum.Constants {
		constant := &enum.Constants[i]
		if own := n.ownPin(t); own != nil {
			constant.Name = own.Constants[constant.Value]
		}
		if constant.Name == "" {
			constant.Name = n.scope.claim(constantName(t.name, constant.Value))
		}
		t.pin.Constants[constant.Value] = constant.Name
	}
}

func constantName(enum, value string) string {
	const longest = 60 // A value can be a whole sentence.
	name := []rune(valueName(value))
	return enum + string(name[:min(len(name), longest)])
}
