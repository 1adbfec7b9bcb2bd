package golden

import (
	"errors"
	"testing"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func TestSourceGettersGiveWhatArgoCDsDo(t *testing.T) {
	for spec, want := range map[string]string{
		`{"source": {"repoURL": "a"}}`:                                                  "{repoURL: a}",
		`{"source": {"repoURL": "a"}, "sources": [{"repoURL": "b"}]}`:                   "{repoURL: b}",
		`{"sources": [{"repoURL": "b"}], "sourceHydrator": ` + hydrator("") + `}`:       "{repoURL: dry, path: out, targetRevision: env}",
		`{"sourceHydrator": ` + hydrator(`"repoURL": "own",`) + `, "project": "plain"}`: "{repoURL: own, path: out, targetRevision: env}",
	} {
		decoded := crd.MustDecode[argocd.ApplicationSpec](crd.JSON(spec))
		assert.JSON(t, decoded.GetSource(), want)
		assert.JSON(t, decoded.GetSources(), "["+want+"]")
		if decoded.HasMultipleSources() != (want == "{repoURL: b}") {
			t.Errorf("%s: HasMultipleSources is wrong", spec)
		}
	}
	assert.JSON(t, new(argocd.ApplicationSpec).GetSource(), `{repoURL: ""}`)
}

func hydrator(syncSource string) string {
	return `{"drySource": {"repoURL": "dry", "path": "in", "targetRevision": "main"},
		"syncSource": {` + syncSource + ` "path": "out", "targetBranch": "env"}}`
}

func TestEditSources(t *testing.T) {
	mark := func(source *argocd.ApplicationSource) error {
		source.RepoURL += "!"
		return nil
	}
	spec := argocd.ApplicationSpec{Source: &argocd.ApplicationSource{RepoURL: "a"}}
	assert.OK(t, spec.EditSources(mark))
	spec.Sources = []argocd.ApplicationSource{{RepoURL: "b"}, {RepoURL: "c"}}
	assert.OK(t, spec.EditSources(mark))
	assert.JSON(t, append(spec.Sources, *spec.Source), `[{repoURL: "b!"}, {repoURL: "c!"}, {repoURL: "a!"}]`)
	assert.Error(t, spec.EditSources(func(*argocd.ApplicationSource) error { return errors.New("stop") }), "stop")
	spec.SourceHydrator = &argocd.SourceHydrator{}
	assert.Error(t, spec.EditSources(mark), "dry source")
}

func TestHelmEdits(t *testing.T) {
	var source argocd.ApplicationSource
	source.UnsetHelmParameter("a")
	assert.OK(t, source.UnsetHelmValue("a", "b"))
	assert.JSON(t, source.Helm, "null")

	source.Helm = &argocd.ApplicationSourceHelm{
		Parameters: []argocd.HelmParameter{{Name: new("a"), Value: new("1"), ForceString: new(true)}, {Name: new("b")}},
		Values:     new("# A comment.\nid: 9007199254740993\nimage: {name: web, tag: old}\n"),
	}
	copied := source
	source.SetHelmParameter("a", "2")
	source.SetHelmParameter("c", "3")
	source.UnsetHelmParameter("b")
	assert.OK(t, source.SetHelmValue("new", "image", "tag"))
	assert.OK(t, source.SetHelmValue(nil, "a.b", "c"))
	assert.OK(t, source.UnsetHelmValue("image", "name"))
	assert.Error(t, source.SetHelmValue(1, "id", "deeper"), `"id" is not a map`)
	assert.Error(t, source.SetHelmValue(1), "needs a path")
	assert.JSON(t, source.Helm, `{parameters: [{name: a, value: "2", forceString: true}, {name: c, value: "3"}],
		valuesObject: {id: 9007199254740993, image: {tag: new}, a.b: {c: null}}}`)
	assert.JSON(t, copied.Helm.Parameters, `[{name: a, value: "1", forceString: true}, {name: b}]`)
}

func TestKustomizeEdits(t *testing.T) {
	var source argocd.ApplicationSource
	for _, image := range []string{"host:5000/a:1", "host:5000/b:1", "c=d:1", "host:5000/a@sha256:00", "c:2", "e:1"} {
		source.SetKustomizeImage(image)
	}
	source.UnsetKustomizeImage("e")
	assert.JSON(t, source.GetKustomize().GetImages(), `["host:5000/a@sha256:00", "host:5000/b:1", "c:2"]`)
}
