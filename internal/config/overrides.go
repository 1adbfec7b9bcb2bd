package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/token"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/openapi"
	"github.com/crdgen/crdgen/internal/source"
)

// Override is an entry under "overrides".
type Override struct {
	Path       string          `json:"path,omitempty"`
	Type       string          `json:"type,omitempty"`
	Group      string          `json:"group,omitempty"`
	Version    string          `json:"version,omitempty"`
	Name       string          `json:"name,omitempty"`
	FieldName  string          `json:"fieldName,omitempty"`
	GoType     string          `json:"goType,omitempty"`
	OutputOnly *bool           `json:"outputOnly,omitempty"`
	OneShot    bool            `json:"oneShot,omitempty"`
	Values     []string        `json:"values,omitempty"`
	Shape      json.RawMessage `json:"shape,omitempty"`
}

// Overrides holds those by path, and those by type.
type Overrides struct {
	ByPath []ir.Override
	ByType []ir.TypeOverride
}

// ParsedOverrides checks the overrides, as far as that can be done without CRDs.
func (c *Config) ParsedOverrides() (Overrides, error) {
	return parseOverrides(c.Path, c.Overrides)
}

func parseOverrides(file string, overrides []Override) (parsed Overrides, _ error) {
	var faults []error
	for i, o := range overrides {
		if err := parsed.add(o); err != nil {
			faults = append(faults, fmt.Errorf("%s: overrides[%d]: %w", file, i, err))
		}
	}
	return parsed, errors.Join(faults...)
}

func (all *Overrides) add(o Override) error {
	for _, name := range []string{o.Type, o.Name, o.FieldName} {
		if name != "" && !isExported(name) {
			return fmt.Errorf("%q is not an exported Go name", name)
		}
	}
	switch {
	case (o.Path == "") == (o.Type == ""):
		return errors.New("it needs either a path or a type")
	case o.Type != "":
		parsed, err := o.parseByType()
		all.ByType = append(all.ByType, parsed)
		return err
	}
	parsed, err := o.parse()
	all.ByPath = append(all.ByPath, parsed)
	return err
}

func (o Override) parseByType() (parsed ir.TypeOverride, err error) {
	parsed = ir.TypeOverride{Group: o.Group, Version: o.Version, Type: o.Type, NewName: o.Name}
	needsPath := o.FieldName != "" || o.OutputOnly != nil || o.OneShot || len(o.Values) > 0 || o.Shape != nil
	if needsPath || (o.Name == "") == (o.GoType == "") {
		return parsed, errors.New("an override of a type takes either name or goType; the other keys need a path")
	}
	if o.GoType != "" {
		parsed.External, err = parseGoType(o.GoType)
	}
	return parsed, err
}

func (o Override) parse() (parsed ir.Override, err error) {
	parsed = ir.Override{
		Group: o.Group, Version: o.Version, TypeName: o.Name, FieldName: o.FieldName,
		OutputOnly: o.OutputOnly, OneShot: o.OneShot, Values: o.Values,
	}
	if parsed.Path, err = ir.ParsePath(o.Path); err != nil {
		return parsed, err
	}
	changesType := o.Name != "" || len(o.Values) > 0 || o.Shape != nil
	switch {
	case o.GoType != "" && changesType:
		return parsed, errors.New("goType cannot go with name, values or shape")
	case o.GoType != "":
		parsed.External, err = parseGoType(o.GoType)
	case o.Shape != nil:
		parsed.Shape, err = parseShape(o.Shape)
	case !changesType && o.FieldName == "" && o.OutputOnly == nil && !o.OneShot:
		err = fmt.Errorf("it says nothing about %s", o.Path)
	}
	return parsed, err
}

func isExported(name string) bool { return token.IsIdentifier(name) && token.IsExported(name) }

func parseShape(data []byte) (*ir.Schema, error) {
	schema, err := source.DecodeSchema(data)
	if err != nil {
		return nil, fmt.Errorf("shape is not an OpenAPI schema: %w", err)
	}
	return openapi.Shape(schema)
}
