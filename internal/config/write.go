package config

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/crdgen/crdgen/internal/source"
)

const schemaURL = "https://raw.githubusercontent.com/crdgen/crdgen/main/crdgen.schema.json"

// Initial returns the text of a new config at c.Path, for the settings that flags can give.
func (c *Config) Initial() []byte {
	var text bytes.Buffer
	fmt.Fprintf(&text, "# yaml-language-server: $schema=%s\nversion: %d\n", schemaURL, formatVersion)
	list := func(key string, values []string, spell func(string) string) {
		if len(values) > 0 {
			text.WriteString(key + ":\n")
		}
		for _, value := range values {
			fmt.Fprintf(&text, "  - %s\n", scalar(spell(value)))
		}
	}
	var names []string
	for _, entry := range c.Sources {
		names = append(names, entry.Source)
	}
	list("sources", names, c.spell)
	fmt.Fprintf(&text, "output: %s\n", scalar(c.spellPath(c.Output)))
	if c.Language != "" {
		fmt.Fprintf(&text, "language: %s\n", c.Language)
	}
	if c.Module != "" {
		fmt.Fprintf(&text, "module: %s\n", scalar(c.Module))
	}
	list("groups", c.Groups, strings.TrimSpace)
	list("kinds", c.Kinds, strings.TrimSpace)
	list("versions", c.Versions, strings.TrimSpace)
	flag := func(key string, set bool) {
		if set {
			text.WriteString(key + ": true\n")
		}
	}
	flag("noClient", c.NoClient)
	flag("noPreset", c.NoPreset)
	flag("embedCRDs", c.EmbedCRDs)
	flag("testServer", c.TestServer)
	flag("kubernetesTypes", c.KubernetesTypes)
	return text.Bytes()
}

// scalar spells a string so that it reads back the same, in a block or a flow list.
func scalar(value string) string {
	plain, err := yaml.Marshal(value)
	if err != nil || string(plain) != value+"\n" || strings.ContainsAny(value, ",[]{}?") {
		return strconv.Quote(value)
	}
	return value
}

// WithSource returns the config file with one source replaced, and every comment
// and blank line as it was.
func (c *Config) WithSource(index int, replacement string) ([]byte, error) {
	file, err := source.ReadFile(c.Path)
	if err != nil {
		return nil, err
	}
	text, err := source.Text(file.Content)
	if err != nil {
		return nil, err
	}
	var parsed struct{ Sources []yaml.Node }
	if err := yaml.Unmarshal(text, &parsed); err != nil {
		return nil, fmt.Errorf("%s: %w", c.Path, err)
	}
	old, lines := parsed.Sources[index], bytes.SplitAfter(text, []byte("\n"))
	for i := 0; old.Kind == yaml.MappingNode && i+1 < len(old.Content); i += 2 {
		if old.Content[i].Value == "source" {
			old = *old.Content[i+1]
		}
	}
	spelling, respelled := old.Value, scalar(c.spell(replacement))
	switch old.Style {
	case yaml.DoubleQuotedStyle:
		spelling, respelled = strconv.Quote(old.Value), strconv.Quote(c.spell(replacement))
	case yaml.SingleQuotedStyle:
		spelling = "'" + strings.ReplaceAll(old.Value, "'", "''") + "'"
	}
	if old.Line <= len(lines) {
		line := []rune(string(lines[old.Line-1]))
		if rest, found := strings.CutPrefix(string(line[min(old.Column-1, len(line)):]), spelling); found {
			lines[old.Line-1] = []byte(string(line[:old.Column-1]) + respelled + rest)
			return slices.Concat(lines...), nil
		}
	}
	return nil, fmt.Errorf("%s: line %d: cannot rewrite this source; write it as a plain string on one line",
		c.Path, old.Line)
}
