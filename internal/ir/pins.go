package ir

// Pins are the names that an SDK has given out: by API version, then by type name.
type Pins map[string]map[string]*Pin

// Pin records one type.
type Pin struct {
	// Path is the type's first path, which keeps the name if the type splits.
	Path string `json:"path"`
	// Derived holds the names made for the type, such as its Patch's, by role.
	Derived map[string]string `json:"derived,omitempty"`
	// Fields holds, by JSON name, the Go name and then, after a space, the name of
	// the declared type that the field uses, if any.
	Fields map[string]string `json:"fields,omitempty"`
	// Constants holds an enum's constants, by value.
	Constants map[string]string `json:"constants,omitempty"`
}
