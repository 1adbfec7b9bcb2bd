package sdktest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/generate"
	"github.com/crdgen/crdgen/internal/sdktest/exercise"
	"github.com/crdgen/crdgen/internal/vet"
)

// Exercise builds one program on all of the module's SDKs, and hands it the samples.
func (m *Module) Exercise(samples []exercise.Sample) []exercise.Result {
	m.t.Helper()
	var imports, entries strings.Builder
	count := 0
	for _, sdk := range slices.Sorted(maps.Keys(m.models)) {
		for _, pkg := range m.models[sdk].Packages {
			count++
			fmt.Fprintf(&imports, "\tp%d %q\n", count, m.models[sdk].Root+"/"+pkg.Dir)
			const members = "p%[2]d.SchemeGroupVersion, p%[2]d.AddToScheme, p%[2]d.ReadManifests, p%[2]d.WriteManifests"
			fmt.Fprintf(&entries, "\t\texercise.NewPackage(%[1]q, "+members+"),\n", sdk, count)
		}
	}
	m.Write("driver/main.go", fmt.Sprintf("package main\n\nimport (\n\t%q\n%s)\n\nfunc main() {\n\texercise.Main(\n%s\t)\n}\n",
		repoPath+"/internal/sdktest/exercise", &imports, &entries))
	input, err := json.Marshal(samples)
	if err != nil {
		m.t.Fatal(err)
	}
	cmd := m.Command("go", "run", "./driver")
	cmd.Stdin = bytes.NewReader(input)
	var results []exercise.Result
	if err := json.Unmarshal([]byte(Run(m.t, cmd)), &results); err != nil || len(results) != len(samples) {
		m.t.Fatalf("got %d results for %d samples: %v", len(results), len(samples), err)
	}
	return results
}

// Samples reads the manifests that a pattern matches, as samples for one SDK.
func (m *Module) Samples(sdk, pattern string) []exercise.Sample {
	m.t.Helper()
	var samples []exercise.Sample
	for _, file := range Glob(m.t, pattern) {
		samples = append(samples, exercise.Sample{SDK: sdk, Name: file, Manifest: ReadFile(m.t, file)})
	}
	return samples
}

// Accept checks that each sample is kept whole by every route, and found valid.
func (m *Module) Accept(samples []exercise.Sample) {
	m.t.Helper()
	for i, result := range m.Exercise(samples) {
		if len(result.Losses) > 0 || result.Refusal != "" {
			m.t.Errorf("%s: %s\n%s", samples[i].Name, result.Refusal, strings.Join(result.Losses, "\n"))
		}
	}
}

var convertedFunction = regexp.MustCompile(`(?m)^func (\w+\(\)) \*`)

// Converted converts files of one manifest each, runs the code, and returns the
// encoding of each Input that it builds.
func (m *Module) Converted(sdk string, c config.Config, files []string) []string {
	m.t.Helper()
	code, err := m.Job(sdk, c).Convert(m.t.Context(), files, generate.Placement{Package: "main"})
	if err != nil {
		m.t.Fatal(err)
	}
	m.Write("converted/manifests.go", string(code))
	program := "package main\n\nimport (\n\t\"encoding/json\"\n\t\"os\"\n)\n\n"
	program += "func main() {\n\tout := json.NewEncoder(os.Stdout)\n"
	for _, match := range convertedFunction.FindAllStringSubmatch(string(code), -1) {
		program += "\t_ = out.Encode(" + match[1] + ")\n"
	}
	m.Write("converted/main.go", program+"}\n")
	if findings, err := vet.Check(m.t.Context(), m.Dir, []string{"./converted"}); err != nil || len(findings) > 0 {
		m.t.Errorf("crdgen vet finds %v: %v", findings, err)
	}
	lines := slices.Collect(strings.Lines(m.Go("run", "./converted")))
	if len(lines) != len(files) {
		m.t.Fatalf("got %d objects from %d manifests", len(lines), len(files))
	}
	return lines
}
