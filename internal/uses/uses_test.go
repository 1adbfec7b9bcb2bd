package uses_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/uses"
)

const program = `package app

import v1 "` + sdktest.ModulePath + `/sdk/example.com/v1"

var tcp v1.TCPRouteSpec
var udp v1.UDPRouteSpec
var _ = tcp.Host
var _ = tcp.Port
var _ = udp.GetNote()
`

func TestFindSeesThroughAliases(t *testing.T) {
	m := sdktest.NewModule(t)
	routes := func(properties string) config.Config {
		spec := "spec: {type: object, properties: {host: {type: string}, " + properties + "}}"
		crds := m.Write("crds.yaml", sdktest.CRD("TCPRoute", spec)+sdktest.CRD("UDPRoute", spec))
		return config.Config{Sources: config.Sources(crds), NoClient: true}
	}
	m.Generate("sdk", routes("port: {type: integer}, note: {type: string}"))
	m.Write("app/app.go", program)
	next := assert.Must(m.Job("sdk", routes("port: {type: string}")).Model(t.Context()))(t)

	found, problems, err := uses.Find(t.Context(), m.Dir, uses.Upgrade{Root: next.Root, Packages: next.Packages})
	assert.OK(t, err)
	got := problems
	for _, use := range found {
		got = append(got, fmt.Sprint(use.Line, ": ", use.Message))
	}
	want := []string{"8: RouteSpec.Port changes type from *int64 to *string", "9: RouteSpec.GetNote is removed"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
