package argocd

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	crdgenconfig "github.com/crdgen/crdgen/internal/config"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

// Programs are compiled before a test becomes parallel, so that this does not starve the others.

func TestDeployExample(t *testing.T) {
	deploy := sdktest.Build(t, "examples", "deploy")
	s := parallel(t)
	s.publishChart("shop", "1.0.0")
	s.publishChart("shop", "2.0.0")
	s.push("shop.yaml", "{}")
	flags := []string{"-name=" + s.name, "-repo=" + os.Getenv("ARGOCD_HELM_URL")}
	assert.JSON(t, s.run(deploy, append(flags, "apply")...), s.name+" is Healthy and Synced")
	s.wantImage("1.0.0")
	flags = append(flags, "-version=2.0.0", "-cluster=in-cluster", "-values-repo=file://"+s.dir)
	s.run(deploy, append(flags, "apply")...)
	s.wantImage("2.0.0")
	s.run(deploy, append(flags, "delete")...)
	if _, err := kube.AppsV1().Deployments(s.name).Get(s.ctx, "web", get); !apierrors.IsNotFound(err) {
		t.Errorf("the Deployment is still there: %v", err)
	}
}

func TestReleaseExample(t *testing.T) {
	release := sdktest.Build(t, "examples", "release")
	t.Parallel()
	for _, name := range []string{"manual", "automatic", "manual with waves", "automatic with waves"} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			s.push("app/web.yaml", deployment("1"), "app/kustomization.yaml", "resources: [web.yaml]")
			bad, timeout := broken, "-timeout=1m"
			if strings.HasSuffix(name, "waves") {
				s.push("app/a.yaml", secondWave, "app/kustomization.yaml", "resources: [web.yaml, a.yaml]")
				bad, timeout = stuck, "-timeout=25s"
			}
			if strings.HasPrefix(name, "automatic") {
				s.autoSync(argocd.SyncPolicyAutomated{})
			}
			s.deploy()
			if printed := s.run(release, s.name, "web:2"); !strings.Contains(printed, ", syncing\n") || !strings.Contains(printed, "released web:2") {
				t.Errorf("it printed:\n%s", printed)
			}
			s.wantImage("2")
			printed, err := exec.CommandContext(s.ctx, release, timeout, s.name, "web:"+bad).CombinedOutput()
			if t.Logf("%s", printed); err == nil || !strings.HasSuffix(string(printed), "rolled back from web:"+bad+"\n") {
				t.Errorf("it ended with %v", err)
			}
			s.wantImage("2")
			assert.JSON(t, s.get().Spec.Source.GetKustomize().GetImages(), `["web:2"]`)
		})
	}
}

// clusterAndPlacement is what the generators of the examples look for in the cluster.
const clusterAndPlacement = `
apiVersion: v1
kind: Secret
metadata: {name: in-cluster, labels: {argocd.argoproj.io/secret-type: cluster, stage: production, busy: "true"}}
stringData: {name: in-cluster, server: "https://kubernetes.default.svc"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: placement}
data: {apiVersion: example.com/v1, kind: placements, statusListKey: decisions, matchKey: clusterName}
---
{apiVersion: v1, kind: Namespace, metadata: {name: apps}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: placements.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Placement, plural: placements}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
`

// TestApplicationSetExamples is not parallel: it registers a cluster, which makes Argo CD start its cache again.
func TestApplicationSetExamples(t *testing.T) {
	program := sdktest.Build(t, "examples", "applicationsets")
	s, sets := newScene(t, 5*time.Minute), sdk.ApplicationSets("argocd")
	const inCluster = "https://kubernetes.default.svc"
	s.push(
		"shop/README", "Empty.",
		"shop/large/a.yaml", configMap("large", "1"),
		"addons/logging/a.yaml", configMap("logging", "1"),
		"clusters/one/config.json", `{"cluster": {"name": "one", "address": "`+inCluster+`"}}`,
		"setup.yaml", clusterAndPlacement,
		"placement.yaml", "{apiVersion: example.com/v1, kind: Placement, metadata: {name: shop}, status: {decisions: [{clusterName: in-cluster}]}}",
	)
	s.run("kubectl", "apply", "-f", "setup.yaml")
	s.run("kubectl", "wait", "--for=condition=Established", "crd/placements.example.com")
	s.run("kubectl", "apply", "-f", "placement.yaml")
	local := strings.NewReplacer(
		"https://git.example.com/platform/apps.git", "file://"+s.dir,
		"https://east.example.com", inCluster,
		"https://west.example.com", inCluster,
	)
	want := map[string][]string{
		"cluster-selector": {"shop-in-cluster"},
		"cluster-decision": {"shop-in-cluster"},
		"git-directories":  {"logging"},
		"git-files":        {"shop-one"},
		"list":             {"shop-east", "shop-west"},
		"matrix":           {"logging-in-cluster"},
		"merge":            {"shop-in-cluster"},
		"rolling-sync":     {"shop-in-cluster"},
	}
	inputs := must(argocd.ReadManifests(strings.NewReader(local.Replace(s.run(program)))))(t)
	for _, set := range crd.OfType[*argocd.ApplicationSetInput](inputs) {
		name := set.Metadata.Name
		if want[name] == nil {
			// Its generator would call a Git host, so the controller must not see it.
			must(sets.Apply(s.ctx, set, metav1.ApplyOptions{DryRun: []string{metav1.DryRunAll}}))(t)
			continue
		}
		must(sets.Apply(s.ctx, set, apply))(t)
		for _, app := range want[name] {
			s.eventually(name+" has made "+app, func() bool { return failure(s.apps.Sync(s.ctx, app, client.SyncOptions{})) == nil })
		}
		var names []string
		for _, app := range must(sets.WaitHealthy(s.ctx, name))(t) {
			names = append(names, app.Name)
		}
		if !slices.Equal(names, want[name]) {
			t.Errorf("%s made %q, want %q", name, names, want[name])
		}
		check(t, sets.Delete(s.ctx, name, metav1.DeleteOptions{}))
		for _, app := range names {
			check(t, s.apps.WaitDeleted(s.ctx, app))
		}
		delete(want, name)
	}
	assert.JSON(t, []int{len(inputs), len(want)}, "[10, 0]")
}

// TestCorpusSDKs runs the ordinary flows on the SDKs of an old release and a new one.
func TestCorpusSDKs(t *testing.T) {
	programs := map[string]string{}
	for _, release := range []string{"v2.8.0", "v3.5.1"} {
		m := sdktest.NewModule(t)
		m.Generate("sdk", crdgenconfig.Config{Sources: crdgenconfig.Sources(sdktest.Corpus(t, "argocd", release))})
		m.Write("main.go", sdktest.ReadFile(t, sdktest.Repo("e2e", "argocd", "testdata", "flows", "main.go")))
		m.Go("build", "-o", "flows", ".")
		programs[release] = m.Path("flows")
	}
	t.Parallel()
	for release, program := range programs {
		t.Run(release, func(t *testing.T) {
			s := parallel(t)
			commit := s.pushChart()
			got := s.run(program, s.name, "file://"+s.dir, commit)
			assert.JSON(t, strings.Fields(got), `["web:one", "web:two", "web:one", "web:three", gone, "web:three"]`)
		})
	}
}
