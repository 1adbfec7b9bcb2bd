// Package golden holds the SDKs that the fixtures are expected to give, and runs them.
package golden

import (
	"testing"

	"github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/generate"
	"github.com/crdgen/crdgen/internal/report"
	"github.com/crdgen/crdgen/internal/sdktest"
)

func TestGoldenFilesAreCurrent(t *testing.T) {
	for _, path := range sdktest.Glob(t, "*/crdgen.yaml") {
		c, err := config.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		_, plan := sdktest.Plan(t, &generate.Job{Config: c, Warn: func(warning string) { t.Error(warning) }})
		if len(plan.Changes) > 0 {
			t.Error(report.Drift{Plan: plan, Mend: "make golden"}.Render(report.Text))
		}
	}
}
