package e2e

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/pprof"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/golden/argocd/crd"
	"github.com/crdgen/crdgen/golden/argocd/crdtest"
	features "github.com/crdgen/crdgen/golden/features/example.com/v1"
	featuresclient "github.com/crdgen/crdgen/golden/features/example.com/v1/client"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
)

func TestServersRunInParallel(t *testing.T) {
	for i := range 4 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			apps := must(client.NewForConfig(crdtest.Start(t)))(t).Applications("default")
			// One name in all servers would be a conflict if they shared anything.
			must(apps.Create(t.Context(), newApp("a"), create))(t)
		})
	}
}

func TestServerIsReal(t *testing.T) {
	config := crdtest.Start(t)
	crdtest.Install(t, config, sdktest.Repo("testdata", "crds", "features"))
	workers := must(featuresclient.NewForConfig(config))(t).Workers("default")
	in := &features.WorkerInput{Spec: features.WorkerSpecInput{ContainerImage: "none"}}
	in.Metadata.Name = "a"
	wantError(t, failure(workers.Create(t.Context(), in, create)), apierrors.IsInvalid, "an image is needed")
	in.Spec.ContainerImage = "some"
	assert.JSON(t, must(workers.Create(t.Context(), in, create))(t).Spec.Replicas, "1")

	// One of these kinds has the status subresource, and the other does not.
	crdtest.SetStatus(t, config, features.WorkerGroupVersionResource, "default", "a", features.WorkerStatus{Replicas: new(int32(2))})
	assert.JSON(t, must(workers.Get(t.Context(), "a", get))(t).Status, "{replicas: 2}")
	apps := must(client.NewForConfig(config))(t).Applications("default")
	must(apps.Create(t.Context(), newApp("a"), create))(t)
	crdtest.SetStatus(t, config, argocd.ApplicationGroupVersionResource, "default", "a", map[string]string{"sourceType": "Helm"})
	assert.JSON(t, must(apps.Get(t.Context(), "a", get))(t).Status, "{sourceType: Helm}")

	preferred := must(discovery.NewDiscoveryClientForConfigOrDie(config).ServerPreferredResources())(t)
	if found := string(crd.MustJSON(preferred)); !strings.Contains(found, `"applicationsets"`) || !strings.Contains(found, `"workers"`) {
		t.Errorf("discovery found %s", found)
	}
	stranger := must(client.NewForConfig(rest.AnonymousClientConfig(config)))(t).Applications("default")
	wantError(t, failure(stranger.Get(t.Context(), "a", get)), apierrors.IsUnauthorized, "")
}

func TestServerPlaysArgoCD(t *testing.T) {
	config := crdtest.Start(t)
	apps := must(client.NewForConfig(config))(t).Applications("default")
	for name, spec := range map[string]string{
		"single":   `{"source": {"repoURL": "r", "targetRevision": "v1"}, "syncPolicy": {"automated": {}, "managedNamespaceMetadata": {"labels": {"a": "b"}}}}`,
		"several":  `{"sources": [{"repoURL": "r", "helm": {"valuesObject": {"a": "&"}}}, {"repoURL": "s", "ref": "values"}], "ignoreDifferences": [{"kind": "K"}]}`,
		"hydrated": `{"sourceHydrator": {"drySource": {"repoURL": "r", "path": "p", "targetRevision": "main"}, "syncSource": {"path": "q", "targetBranch": "env"}}}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			in := newApp(name)
			in.Spec = crd.MustDecode[argocd.ApplicationSpec](crd.JSON(spec))
			in.Spec.Project, in.Spec.Destination = "default", argocd.ApplicationDestination{Name: new("in-cluster")}
			must(apps.Create(ctx, in, create))(t)
			must(apps.Refresh(ctx, name, client.RefreshOptions{}))(t)
			crdtest.MarkHealthy(t, config, "default", name)
			must(apps.WaitHealthy(ctx, name))(t)
			must(apps.WaitSynced(ctx, name))(t)

			must(apps.Sync(ctx, name, client.SyncOptions{}))(t)
			crdtest.MarkFailed(t, config, "default", name, "no such chart")
			for _, err := range []error{failure(apps.WaitOperation(ctx, name)), failure(apps.WaitHealthy(ctx, name))} {
				wantError(t, err, func(err error) bool { return errors.Is(err, client.ErrOperationFailed) }, "no such chart")
			}
			must(apps.Sync(ctx, name, client.SyncOptions{}))(t)
			crdtest.MarkHealthy(t, config, "default", name)
			must(apps.WaitOperation(ctx, name))(t)
		})
	}
}

// TestServerLeavesNothing runs in a process of its own, since it counts that process's sockets and goroutines.
func TestServerLeavesNothing(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this reads /proc")
	}
	if os.Getenv("CRDGEN_ALONE") == "" {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		cmd.Dir = t.TempDir()
		cmd.Env = append(os.Environ(), "CRDGEN_ALONE=1", "TMPDIR="+cmd.Dir, "HOME="+cmd.Dir)
		t.Log(sdktest.Run(t, cmd))
		if left := must(os.ReadDir(cmd.Dir))(t); len(left) > 0 {
			t.Errorf("these files are left: %v", left)
		}
		return
	}
	use := func(t *testing.T) {
		apps := must(client.NewForConfig(crdtest.Start(t)))(t).Applications("default")
		must(apps.Create(t.Context(), newApp("a"), create))(t)
		addresses := listeningOn(t)
		for _, address := range addresses {
			if !strings.HasPrefix(address, "0100007F:") {
				t.Errorf("it listens on %s, which is not 127.0.0.1", address)
			}
		}
		if len(addresses) != 2 {
			t.Errorf("it listens on %q, and not just for the API and etcd", addresses)
		}
	}
	// Kubernetes' libraries start a few goroutines once, for the whole process.
	t.Run("first", use)
	time.Sleep(time.Second)
	before := runtime.NumGoroutine()
	t.Run("second", use)
	if addresses := listeningOn(t); len(addresses) > 0 {
		t.Errorf("it still listens on %q", addresses)
	}
	for deadline := time.Now().Add(20 * time.Second); runtime.NumGoroutine() > before; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			_ = pprof.Lookup("goroutine").WriteTo(os.Stdout, 1)
			t.Fatalf("there are %d goroutines, and were %d", runtime.NumGoroutine(), before)
		}
	}
}

var listeningSocket = regexp.MustCompile(`(?m)^ *\d+: (\S+) \S+ 0A(?: +\S+){5} +(\d+)`)

// listeningOn returns the addresses of this process's listening sockets, as the kernel spells them.
func listeningOn(t *testing.T) (addresses []string) {
	own := map[string]bool{}
	for _, descriptor := range sdktest.Glob(t, "/proc/self/fd/*") {
		target, _ := os.Readlink(descriptor)
		own[target] = true
	}
	for _, table := range must(filepath.Glob("/proc/self/net/tcp*"))(t) {
		for _, socket := range listeningSocket.FindAllStringSubmatch(sdktest.ReadFile(t, table), -1) {
			if own["socket:["+socket[2]+"]"] {
				addresses = append(addresses, socket[1])
			}
		}
	}
	return addresses
}

func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		crdtest.Start(b)
	}
}
