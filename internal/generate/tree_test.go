package generate_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/crdgen/crdgen/internal/sdktest"
)

func TestSmallSDKHasFewFiles(t *testing.T) {
	t.Parallel()
	m := sdktest.NewModule(t)
	m.Generate("sdk", from(m.Write("crd.yaml", sdktest.CRD("Widget", "size: {type: string, enum: [a], format: uuid}"))))
	m.Lint()
	files := sdktest.Snapshot(t, m.Path("sdk"))
	if len(files) > 25 {
		t.Errorf("the SDK has %d files: %q", len(files), slices.Sorted(maps.Keys(files)))
	}
	checks := files["internal/validate/validate.go"]
	if !strings.Contains(checks, "isUUID") || strings.Contains(checks, "isISBN") {
		t.Error("the SDK does not have the checks of only its own formats")
	}
	for _, line := range []string{
		"/example.com/v1/json.go linguist-generated=true\n",
		"/example.com/v1/types.go linguist-generated=false\n",
	} {
		if !strings.Contains(files[".gitattributes"], line) {
			t.Errorf(".gitattributes lacks %q", line)
		}
	}
}

func TestUsersGitAttributesStay(t *testing.T) {
	t.Parallel()
	m := sdktest.NewModule(t)
	settings := from(m.Write("crd.yaml", sdktest.CRD("Widget", "")))
	m.Generate("sdk", settings)
	own := m.Write("sdk/.gitattributes", "* text=auto\n")
	m.Generate("sdk", settings)
	if got := sdktest.ReadFile(t, own); got != "* text=auto\n" {
		t.Errorf("the user's file now holds %q", got)
	}
}
