package baseline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/openapi"
)

// maxPlaces keeps a damaged lock from standing for more schemas than any source could hold.
const maxPlaces = 20_000_000

// Read is the inverse of [Write]. Equal shapes share their memory.
func Read(text []byte) ([]*ir.Resource, error) {
	var spelled struct {
		Kinds  map[string]kind  `json:"kinds"`
		Shapes map[string]props `json:"shapes"`
	}
	if err := json.Unmarshal(text, &spelled); err != nil {
		return nil, err
	}
	r := reader{spelled: spelled.Shapes, shapes: map[string]*ir.Schema{}, places: map[string]int{}}
	var resources []*ir.Resource
	for _, key := range slices.Sorted(maps.Keys(spelled.Kinds)) {
		resource, err := r.resource(key, spelled.Kinds[key])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		resources = append(resources, resource)
	}
	return resources, nil
}

type reader struct {
	spelled map[string]props
	// shapes holds nil for one that is being read.
	shapes map[string]*ir.Schema
	// places counts the schemas that each shape stands for, and total those of all that was read.
	places map[string]int
	total  int
}

func (r *reader) resource(key string, k kind) (_ *ir.Resource, err error) {
	apiVersion, kindName, _ := strings.Cut(key, " ")
	group, versionName, _ := strings.Cut(apiVersion, "/")
	if slices.Contains([]string{group, versionName, kindName, k.Plural, k.ListKind}, "") {
		return nil, errors.New("one of its names is missing")
	}
	paths := cmp.Or(k.Scale, &scale{})
	resource := &ir.Resource{
		Group:               group,
		Version:             versionName,
		Kind:                kindName,
		ListKind:            k.ListKind,
		Plural:              k.Plural,
		Namespaced:          k.Namespaced,
		Deprecated:          k.Deprecated,
		StatusSubresource:   k.Status,
		ScaleReplicas:       paths.SpecReplicas,
		ScaleStatusReplicas: paths.StatusReplicas,
		ScaleSelector:       paths.Selector,
		SelectableFields:    k.Selectable,
		Other:               k.Other,
		Definition:          &ir.Definition{Webhook: k.Webhook},
	}
	if resource.Schema, err = r.root(&k.Schema); err != nil {
		return nil, err
	}
	for _, v := range k.Versions {
		read := ir.Version{Name: v.Name, Served: v.Served, Storage: v.Storage}
		if v.Name == versionName {
			read.Schema = resource.Schema
		} else if v.Schema != nil {
			if read.Schema, err = r.root(v.Schema); err != nil {
				return nil, err
			}
		}
		resource.Definition.Versions = append(resource.Definition.Versions, read)
	}
	return resource, nil
}

func (r *reader) root(p *props) (*ir.Schema, error) {
	s, err := openapi.Unspell(p, r.shape)
	s.Form = ir.Object
	return s, err
}

func (r *reader) shape(name string) (*ir.Schema, error) {
	p, found := r.spelled[name]
	s, started := r.shapes[name]
	switch {
	case !found:
		return nil, fmt.Errorf("the shape %q is missing", name)
	case started && s == nil:
		return nil, fmt.Errorf("the shape %q holds itself", name)
	case started:
		if r.total += r.places[name]; r.total > maxPlaces {
			return nil, errors.New("the shapes stand for too many schemas")
		}
		return s, nil
	}
	before := r.total
	r.shapes[name], r.total = nil, r.total+1+len(p.Properties)
	s, err := openapi.Unspell(&p, r.shape)
	r.shapes[name], r.places[name] = s, r.total-before
	return s, err
}
