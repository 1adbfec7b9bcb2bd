package typescript

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"

	"github.com/crdgen/crdgen/golden/argocd/crdtest"
	"github.com/crdgen/crdgen/internal/generate"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/sdktest/random"
)

// TestRandomSchemas converts what a real server has stored, so all of it has to compile.
func TestRandomSchemas(t *testing.T) {
	for seed := range random.Rounds() {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := random.New(seed)
			var crds []*apiextensionsv1.CustomResourceDefinition
			for i := range 20 {
				crds = append(crds, r.CRD(random.Group(i)))
			}
			stored := storedObjects(t, r, crds)
			inBothLanguages(t, func(t *testing.T, p project) {
				c := p.settings(p.Write("crds.json", string(assert.Must(json.Marshal(crds))(t))))
				p.Generate("sdk", c)
				var files, wanted []string
				for i, object := range stored {
					file := p.Write(fmt.Sprintf("objects/%d.json", i), string(object))
					if _, err := p.Job("sdk", c).Convert(t.Context(), []string{file}, generate.Placement{}); err == nil {
						files, wanted = append(files, file), append(wanted, keyOf(object))
					} else if said := err.Error(); !strings.Contains(said, "cannot hold") && !strings.Contains(said, "cannot send") {
						t.Error(err)
					}
				}
				if len(files) < len(stored)/2 {
					t.Errorf("only %d of %d objects convert, so the test shows little", len(files), len(stored))
				}
				assert.OK(t, p.convert("sdk", c, files...))
				p.check("sdk/**/*.ts")
				p.evaluatesTo("sdk", wanted)
			})
		})
	}
}

func storedObjects(t *testing.T, r *random.Source, crds []*apiextensionsv1.CustomResourceDefinition) (stored [][]byte) {
	server := crdtest.NewServer(t, crdtest.Options{CRDs: crds, NoWatchCache: true})
	client := assert.Must(clientset.NewForConfig(server.Config))(t).ApiextensionsV1().RESTClient()
	for _, crd := range crds {
		for range 12 {
			request := client.Post().AbsPath("apis", crd.Spec.Group, crd.Spec.Versions[0].Name, crd.Spec.Names.Plural)
			if object, err := request.Param("dryRun", "All").Body(r.Object(crd).JSON()).DoRaw(t.Context()); err == nil {
				stored = append(stored, object)
			}
		}
	}
	return stored
}

const hostileText = `"*/ export const injected = 1; /* @deprecated a\n@ts-nocheck\n{@link b} @internal\n@see c a@example.com *"`

func TestNamesAndTextThatMeanSomething(t *testing.T) {
	crds := ""
	for kind := range strings.FieldsSeq("Object Record Promise Date Function Array String T Given Meta Header") {
		crds += sdktest.CRD(kind, `
    spec: {type: object, description: `+hostileText+`, properties: {
      toString: {type: string, description: `+hostileText+`, default: `+hostileText+`},
      constructor: {type: object, additionalProperties: {type: string, enum: [`+hostileText+`]}},
      __proto__: {type: object, properties: {valueOf: {type: integer}}}}},
    args: {type: object, properties: {`+kind+`: {type: string}}},
    id: {type: string}`)
	}
	inBothLanguages(t, func(t *testing.T, p project) {
		c := p.settings(p.Write("crds.yaml", crds))
		c.Header = "@ts-nocheck\n/// <reference path='missing' />\u2028export const injected = 1;"
		p.Generate("sdk", c)
		if warned := slices.ContainsFunc(p.Warnings, func(w string) bool { return strings.Contains(w, "Object.id") }); warned != (p.language == ir.Pulumi) {
			t.Errorf("it warns %q", p.Warnings)
		}
		spec := `{__proto__: {valueOf: 1}, toString: "${a}\n\\b\x60"}`
		if p.language == ir.Pulumi {
			// Pulumi's own runtime fails on an object with those two.
			spec = "{constructor: {}}"
		}
		manifest := "{apiVersion: example.com/v1, kind: Object, metadata: {name: a}, spec: " + spec + "}"
		assert.OK(t, p.convert("sdk", c, p.Write("object.yaml", manifest)))
		p.check("*.ts")
		p.evaluatesTo("sdk", []string{keyOf([]byte(manifest))})

		// These are the settings of Pulumi's own templates.
		p.Write("package.json", "{}")
		p.Write("tsconfig.json", `{"compilerOptions": {"strict": true, "target": "es2020", "module": "commonjs", "moduleResolution": "node",
  "declaration": true, "stripInternal": true, "skipLibCheck": true, "outDir": "out"}, "include": ["*.ts"]}`)
		sdktest.Run(t, p.tool("tsc"))
		p.evaluatesTo("sdk", []string{keyOf([]byte(manifest))})

		tags := strings.Fields(sdktest.Run(t, p.Command("node", compiled("e2e/typescript/testdata/tags.ts"), "sdk/example.com/v1.ts")))
		if tags = slices.Compact(tags); !slices.Equal(tags, []string{"default"}) {
			t.Errorf("the comments have the tags %q", tags)
		}
		if exports := sdktest.Run(t, p.Command("node", "-p", `Object.keys(require("./out/sdk/example.com/v1.js"))`)); strings.Contains(exports, "injected") || !strings.Contains(exports, "'Object'") {
			t.Errorf("the SDK exports %s", exports)
		}
	})
}
