package e2e

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-logr/logr"
	etcd "go.etcd.io/etcd/client/v3"
	"go.etcd.io/etcd/server/v3/embed"
	"go.uber.org/zap"
	authorizationv1 "k8s.io/api/authorization/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	"k8s.io/apiextensions-apiserver/test/integration/fixtures"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/storage/etcd3/testserver"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/klog/v2"

	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/source"
)

func TestMain(m *testing.M) {
	klog.SetLogger(logr.Discard())
	os.Exit(m.Run())
}

// cluster is an API server for CRDs, with its etcd.
type cluster struct {
	config  *rest.Config
	dynamic *dynamic.DynamicClient
	etcd    *etcd.Client
	rest    rest.Interface

	flags []string
	stop  func()
	// allows says which verbs a user who is not an administrator has. Nil gives none.
	allows atomic.Pointer[func(verb string) bool]
}

type quietLogger struct{ *testing.T }

func (quietLogger) Logf(string, ...any) {}

func startCluster(t *testing.T, crds []*apiextensionsv1.CustomResourceDefinition, flags ...string) *cluster {
	t.Helper()
	settings := testserver.NewTestConfig(t)
	settings.ZapLoggerBuilder = embed.NewZapLoggerBuilder(zap.NewNop())
	store := testserver.RunEtcd(t, settings)
	t.Setenv("KUBE_INTEGRATION_ETCD_URL", store.Endpoints()[0])

	c := &cluster{etcd: store.Client}

	// The server expects a main API server to ask about users and services.
	stub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/subjectaccessreviews") {
			c.review(w, r)
			return
		}
		if r.URL.Query().Has("watch") && !r.URL.Query().Has("sendInitialEvents") {
			<-r.Context().Done()
			return
		}
		w.Header().Set("Content-Type", "application/json")
		if r.URL.Query().Has("watch") {
			w.WriteHeader(http.StatusBadRequest)
		}
		_, _ = io.WriteString(w, `{"apiVersion":"v1","kind":"ServiceList","metadata":{"resourceVersion":"1"},"items":[]}`)
	}))
	t.Cleanup(func() {
		stub.CloseClientConnections()
		stub.Close()
	})
	delegate := writeKubeconfig(t, &rest.Config{Host: stub.URL})
	c.flags = append(flags,
		"--etcd-prefix=/registry",
		"--kubeconfig="+delegate,
		"--authentication-kubeconfig="+delegate,
		"--authorization-kubeconfig="+delegate,
		"--authorization-webhook-cache-authorized-ttl=1ns",
		"--authorization-webhook-cache-unauthorized-ttl=1ns",
	)
	c.start(t)
	t.Cleanup(func() { c.stop() })

	extensions := must(clientset.NewForConfig(c.unlimited()))(t).ApiextensionsV1()
	for _, crd := range crds {
		must(extensions.CustomResourceDefinitions().Create(t.Context(), crd, metav1.CreateOptions{}))(t)
	}
	for _, crd := range crds {
		resource := c.dynamic.Resource(schema.GroupVersionResource{Group: crd.Spec.Group, Version: crd.Spec.Versions[0].Name, Resource: crd.Spec.Names.Plural})
		eventually(t, crd.Name+" is served", func() bool { return failure(resource.List(t.Context(), metav1.ListOptions{})) == nil })
	}
	return c
}

// start starts the server. A later start finds the same objects, at another address.
func (c *cluster) start(t *testing.T) {
	t.Helper()
	stop, config, _, err := fixtures.StartDefaultServer(quietLogger{t}, c.flags...)
	if err != nil {
		t.Fatal(err)
	}
	c.stop = stop
	// As a user's config is: with no rate limit of its own.
	c.config = &rest.Config{Host: config.Host, BearerToken: config.BearerToken, TLSClientConfig: config.TLSClientConfig}
	c.dynamic = must(dynamic.NewForConfig(c.unlimited()))(t)
	c.rest = must(clientset.NewForConfig(c.unlimited()))(t).ApiextensionsV1().RESTClient()
}

func (c *cluster) unlimited() *rest.Config {
	config := rest.CopyConfig(c.config)
	config.QPS = -1
	return config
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

func (c *cluster) review(w http.ResponseWriter, r *http.Request) {
	var review authorizationv1.SubjectAccessReview
	body, _ := io.ReadAll(r.Body)
	if _, _, err := scheme.Codecs.UniversalDeserializer().Decode(body, nil, &review); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	allows, resource := c.allows.Load(), review.Spec.ResourceAttributes
	review.Status.Allowed = allows != nil && resource != nil && (*allows)(resource.Verb)
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(review)
}

func writeKubeconfig(t *testing.T, config *rest.Config) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "kubeconfig")
	check(t, clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"test": {Server: config.Host, CertificateAuthorityData: config.CAData, TLSServerName: config.ServerName}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"test": {Token: config.BearerToken}},
		Contexts:       map[string]*clientcmdapi.Context{"test": {Cluster: "test", AuthInfo: "test"}},
		CurrentContext: "test",
	}, path))
	return path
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
