//go:build linux

package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

// install builds a tool that it downloads, and returns its path.
func install(b *testing.B, command, version string) string {
	m := sdktest.NewModule(b)
	build := m.Command("go", "install", command+"@"+version)
	build.Env = append(build.Environ(), "GOBIN="+m.Dir)
	sdktest.Run(b, build)
	return m.Path(filepath.Base(command))
}

func installControllerGen(b *testing.B) string {
	return install(b, "sigs.k8s.io/controller-tools/cmd/controller-gen", "v0.23.0")
}

// program writes a module with the SDK, the hand-written types, and one of the programs in testdata.
// To that it adds a file with the names Generated and Plain for the two types, and for their lists.
func (o objects) program(b *testing.B, m *sdktest.Module, name string, c config.Config, controllerGen string) {
	c.Sources = config.Sources(o.crds)
	o.writeHandWritten(b, m, m.Generate("sdk", c).Packages, controllerGen)
	assert.OK(b, os.CopyFS(m.Path(name), os.DirFS("testdata/"+name)))
	m.Write(name+"/types.go", fmt.Sprintf(`package main

import (
	"%[1]s/plain"
	sdk "%[1]s/sdk/%[2]s"
)

type (
	Generated     = sdk.%[3]s
	GeneratedList = sdk.%[3]sList
	Plain         = plain.%[3]s
	PlainList     = plain.%[3]sList
)

var readManifests, writeManifests = sdk.ReadManifests, sdk.WriteManifests
`, sdktest.ModulePath, o.apiVersion, o.kind))
}

// report passes on the figures that a program prints, each as its unit and its value.
func report(b *testing.B, printed string) {
	b.ReportMetric(0, "ns/op")
	for line := range strings.Lines(printed) {
		unit, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		b.ReportMetric(assert.Must(strconv.ParseFloat(value, 64))(b), unit)
	}
}

// BenchmarkCodec repeats inside the program that it builds, so run it once.
func BenchmarkCodec(b *testing.B) {
	controllerGen := installControllerGen(b)
	for _, o := range objectSets(b) {
		b.Run(o.kind, func(b *testing.B) {
			m := sdktest.NewModule(b)
			o.program(b, m, "race", config.Config{NoClient: true}, controllerGen)
			report(b, m.Go("run", "./race", m.Write("list.json", o.list(b, 2000))))
		})
	}
}

// BenchmarkInformer fills a real API server with Applications, which takes minutes, so run it once.
func BenchmarkInformer(b *testing.B) {
	m, o := sdktest.NewModuleLike(b, "e2e"), objectSets(b)[0]
	o.program(b, m, "informer", config.Config{TestServer: true}, installControllerGen(b))
	report(b, m.Go("run", "./informer", m.Write("list.json", o.list(b, 10000))))
}
