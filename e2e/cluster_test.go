package e2e

import (
	"net/http"
	"os"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/go-logr/logr"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/crdgen/crdgen/golden/argocd/crdtest"
	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/source"
)

func TestMain(m *testing.M) {
	klog.SetLogger(logr.Discard())
	ctrllog.SetLogger(logr.Discard())
	os.Exit(m.Run())
}

// cluster is the SDK's test server, with the clients that these tests need.
type cluster struct {
	*crdtest.Server
	config  *rest.Config
	dynamic *dynamic.DynamicClient
	rest    rest.Interface

	// allows says which verbs a user who is not an administrator has. Nil gives none.
	allows atomic.Pointer[func(verb string) bool]
}

// startCluster installs the CRDs or, if there are none, those of the Argo CD fixture.
func startCluster(t *testing.T, crds []*apiextensionsv1.CustomResourceDefinition) *cluster {
	t.Helper()
	return startClusterWith(t, crdtest.Options{CRDs: crds})
}

func startClusterWith(t *testing.T, options crdtest.Options) *cluster {
	t.Helper()
	c := new(cluster)
	options.Allows = func(_, verb, _ string) bool {
		allows := c.allows.Load()
		return allows != nil && (*allows)(verb)
	}
	c.Server = crdtest.NewServer(t, options)
	c.dynamic = must(dynamic.NewForConfig(c.Config))(t)
	c.rest = must(clientset.NewForConfig(c.Config))(t).ApiextensionsV1().RESTClient()
	// As a user's config is: with no word on a rate limit.
	c.config = rest.CopyConfig(c.Config)
	c.config.QPS = 0
	return c
}

// asUser returns the config of a user who has the given verbs. All such users share them.
func (c *cluster) asUser(verbs ...string) *rest.Config {
	c.allow(verbs...)
	config := rest.CopyConfig(c.config)
	config.Impersonate.UserName = "user"
	return config
}

func (c *cluster) allow(verbs ...string) {
	c.allows.Store(new(func(verb string) bool { return slices.Contains(verbs, verb) }))
}

func readCRDs(t testing.TB, path string) (crds []*apiextensionsv1.CustomResourceDefinition) {
	t.Helper()
	for _, file := range must(new(source.Reader).Read(t.Context(), path))(t) {
		for _, document := range must(file.Documents())(t) {
			for _, crd := range must(document.CRDs())(t) {
				crds = append(crds, crd.CustomResourceDefinition)
			}
		}
	}
	return crds
}

var argoCDFixture = sdktest.Repo("testdata", "crds", "argocd")

// raw reaches Argo CD's objects without the SDK.
func (c *cluster) raw(plural, namespace string) dynamic.ResourceInterface {
	return c.dynamic.Resource(schema.GroupVersionResource{Group: "argoproj.io", Version: "v1alpha1", Resource: plural}).Namespace(namespace)
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// intercepted returns a config whose requests pass through intercept.
func (c *cluster) intercepted(intercept func(*http.Request, http.RoundTripper) (*http.Response, error)) *rest.Config {
	config := rest.CopyConfig(c.config)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return roundTripper(func(r *http.Request) (*http.Response, error) { return intercept(r, next) })
	})
	return config
}
