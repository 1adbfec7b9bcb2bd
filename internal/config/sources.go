package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/crdgen/crdgen/internal/source"
)

// Source is an entry under "sources": a string, or a mapping with settings for that source alone.
type Source struct {
	Source   string          `json:"source"`
	Groups   []string        `json:"groups,omitempty"`
	Kinds    []string        `json:"kinds,omitempty"`
	Versions []string        `json:"versions,omitempty"`
	Values   json.RawMessage `json:"values,omitempty"`
}

// Sources returns entries without settings.
func Sources(names ...string) []Source {
	sources := make([]Source, len(names))
	for i, name := range names {
		sources[i].Source = name
	}
	return sources
}

// UnmarshalJSON reads either form.
func (s *Source) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("{")) {
		if json.Unmarshal(data, &s.Source) != nil {
			return errors.New("each of the sources must be a string or a set of keys")
		}
		return nil
	}
	type mapping Source
	if err := unmarshalStrictly(data, (*mapping)(s), func(string) []string { return keysOf[Source]() }); err != nil {
		return fmt.Errorf("in sources: %w", err)
	}
	switch hasValues := s.Values != nil && string(s.Values) != "null"; {
	case s.Source == "":
		keys := strings.Join(keysOf[Source](), ", ")
		return fmt.Errorf(`one of the sources lacks the key "source"; the keys are %s`, keys)
	case hasValues && !source.IsChart(s.Source):
		return fmt.Errorf("%s has values, and is no Helm chart", source.Shown(s.Source))
	case hasValues && s.Values[0] != '{':
		return fmt.Errorf("the values of %s must be a set of keys", source.Shown(s.Source))
	case !hasValues:
		s.Values = nil
	}
	return nil
}
