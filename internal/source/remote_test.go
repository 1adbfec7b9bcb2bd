package source_test

import (
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/assert"
	"github.com/crdgen/crdgen/internal/source"
)

// serve answers each request with the next handler, and the rest with the last.
func serve(t *testing.T, handlers ...http.HandlerFunc) (url string, requests *atomic.Int32) {
	t.Setenv("CRDGEN_CACHE", t.TempDir())
	requests = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handlers[min(int(requests.Add(1)), len(handlers))-1](w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL, requests
}

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

func body(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }
}

func announcing(length int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", fmt.Sprint(length))
		body("cut")(w, r)
	}
}

func pins(files []source.File) map[string]string {
	pinned := map[string]string{}
	for _, file := range files {
		pinned[file.Pin] = file.Digest
	}
	return pinned
}

func TestDownloadsRecover(t *testing.T) {
	url, _ := serve(t, status(http.StatusBadGateway), status(http.StatusTooManyRequests), announcing(100), body("whole"))
	assert.JSON(t, string(assert.Must(new(source.Reader).Read(t.Context(), url))(t)[0].Content), "whole")
}

func TestDownloadsFailClearly(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"404 Not Found":    status(http.StatusNotFound),
		"401 Unauthorized": status(http.StatusUnauthorized),
		"500 Internal Server Error, after 4 attempts": status(http.StatusInternalServerError),
		"cut short":           announcing(100),
		"larger than 256 MiB": announcing(source.MaxSize + 1),
		"timed out after 3s":  func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"redirects to a malformed URL": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "http://user:hunter2@127.0.0.1/%zz?token=hunter2")
			w.WriteHeader(http.StatusFound)
		},
		"EOF": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		t.Setenv("CRDGEN_TIMEOUT", "3s")
		url, _ := serve(t, handler)
		_, err := new(source.Reader).Read(t.Context(), strings.Replace(url, "//", "//user:hunter2@", 1)+"/crd.yaml?token=hunter2#hunter2")
		if assert.Error(t, err, url+"/crd.yaml: ", want); strings.Contains(fmt.Sprint(err), "hunter2") {
			t.Errorf("the message has a credential: %v", err)
		}
	}
	_, err := new(source.Reader).Read(t.Context(), "ftp://user:hunter2@127.0.0.1/crd.yaml")
	assert.Error(t, err, "ftp://127.0.0.1: use https")
}

func TestPinnedContent(t *testing.T) {
	url, requests := serve(t, body("first"), body("first"), body("second"))
	reader := source.Reader{Pinned: pins(assert.Must(new(source.Reader).Read(t.Context(), url+"?ref=a"))(t))}
	if assert.Must(reader.Read(t.Context(), url+"?ref=a"))(t); requests.Load() != 1 {
		t.Error("a warm read made a request")
	}
	entry := sdktest.Glob(t, filepath.Join(os.Getenv("CRDGEN_CACHE"), "*"))[0]
	assert.OK(t, os.WriteFile(entry, []byte("damaged"), 0o600))
	assert.JSON(t, string(assert.Must(reader.Read(t.Context(), url+"?ref=a"))(t)[0].Content), "first")
	assert.JSON(t, string(assert.Must(reader.Read(t.Context(), url+"?ref=b"))(t)[0].Content), "second")
	assert.OK(t, os.Remove(entry))
	_, err := reader.Read(t.Context(), url+"?ref=a")
	assert.Error(t, err, "the content has changed", "--refresh")
}

func TestQueriesThatLookSecret(t *testing.T) {
	url, requests := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body(r.FormValue("key")+r.FormValue("author")+r.FormValue("design"))(w, r)
	})
	read := func(reader source.Reader, query string) source.File {
		return assert.Must(reader.Read(t.Context(), url+"/crd.yaml?"+query))(t)[0]
	}
	for _, name := range []string{"key", "author", "design"} {
		first := read(source.Reader{}, name+"=first")
		second := read(source.Reader{Pinned: pins([]source.File{first})}, name+"=second")
		if string(second.Content) != "second" || second.Pin == first.Pin || strings.Contains(first.Pin, "first") {
			t.Errorf("%s gives %q under %s, after %s", name, second.Content, second.Pin, first.Pin)
		}
	}

	// A new token for the same content changes nothing in the lock, and costs one download.
	first := read(source.Reader{}, "key=a&token=1")
	reader, before := source.Reader{Pinned: pins([]source.File{first})}, requests.Load()
	for range 2 {
		if again := read(reader, "key=a&token=2"); again.Pin != first.Pin || requests.Load() != before+1 {
			t.Errorf("the pin is %s after %d requests", again.Pin, requests.Load()-before)
		}
	}

	// In a lock of format 1 the two have one pin, whose content must not pass for the other's.
	shared := source.Reader{Pinned: map[string]string{url + "/crd.yaml": first.Digest}, PinsAreShared: true}
	assert.JSON(t, read(shared, "key=a&token=1").Pin == first.Pin, "true")
	_, err := shared.Read(t.Context(), url+"/crd.yaml?key=b")
	assert.Error(t, err, "the content has changed")
}

func TestWithoutSecrets(t *testing.T) {
	for given, want := range map[string]string{
		"https://bot:pw@host/a.yaml?key=crd&access_token=t&author=me": "https://bot:${CRDGEN_PASSWORD}@host/a.yaml?key=crd&access_token=${CRDGEN_ACCESS_TOKEN}&author=me",
		"https://host/a.yaml?key=0123456789abcdefg&design=b&sig=s":    "https://host/a.yaml?key=${CRDGEN_KEY}&design=b&sig=${CRDGEN_SIG}",
		"git+https://token@host/repo//crd@v1":                         "git+https://${CRDGEN_USER}@host/repo//crd@v1",
		"git+ssh://git@host/repo//crd@v1":                             "git+ssh://git@host/repo//crd@v1",
		"helm+https://bot:p@ss@host/chart@1.0.0":                      "helm+https://bot:${CRDGEN_PASSWORD}@host/chart@1.0.0",
		"https://bot:${MINE}@host/a.yaml":                             "https://bot:${MINE}@host/a.yaml",
		"crds/a@b?token=c":                                            "crds/a@b?token=c",
	} {
		if got, _ := source.WithoutSecrets(given, ""); got != want {
			t.Errorf("%s gives %s", given, got)
		}
	}
}

func TestNoPartOfASourceIsAnOption(t *testing.T) {
	// Without a PATH, a source that got as far as a program would say that it lacks one.
	t.Setenv("PATH", "")
	for given, want := range map[string]string{
		"git+file:///repo//crd@--upload-pack=x":  "is not a tag",
		"git+file:///repo//crd@a:refs/heads/b":   "is not a tag",
		"git+file:///repo//../crd@v1":            "not a path inside",
		"git+file:///repo//crd":                  "write git+URL//PATH@REF",
		"git+ext::true//crd@v1":                  "write git+URL//PATH@REF",
		"git+ext://localhost/repo//crd@v1":       "use https",
		"git+ssh://-oProxyCommand=x/repo//a@v1":  "malformed",
		"git+ssh://-ox@localhost/repo//a@v1":     "malformed",
		"git+http://example.invalid/repo//a@v1":  "use https",
		"helm+http://example.invalid/chart@1.0":  "use https",
		"helm+http://localhost/--verify@1.0":     "write helm+https",
		"helm+http://localhost/chart@--devel":    "write helm+https",
		"helm+http://localhost/chart":            "write helm+https",
		"helm+--post-renderer=x":                 "no such file or folder",
		"go+-modfile=x//crd":                     "write go+MODULE//PATH",
		"go+example.com/m//crd@-x":               "is not a tag",
		"http://localhost/${HOME}/crd.yaml":      "only in a URL's credentials or query",
		"git+file:///repo//crd@v1":               "needs git, which is not on the PATH",
		"helm+oci://localhost/charts/crds@1.0.0": "needs helm, which is not on the PATH",
		"go+example.com/m//crd@v1.0.0":           "needs go, which is not on the PATH",
	} {
		_, err := new(source.Reader).Read(t.Context(), given)
		assert.Error(t, err, want)
	}
}

func TestKubeconfigsKeepTheirSecrets(t *testing.T) {
	for _, text := range []string{
		"users: [{name: a, user: {token: hunter2}}, {name: a, user: {token: hunter2}}]",
		"users: [{name: a, user: {token: *hunter2}}]",
		"users: {name: a, user: {token: hunter2}}",
		`{current-context: a, contexts: [{name: a, context: {cluster: a}}], clusters: [{name: a, cluster: {server: "https://127.0.0.1:1", proxy-url: "ftp://a:hunter2@127.0.0.1:1"}}]}`,
	} {
		useKubeconfig(t, text)
		_, err := new(source.Reader).Read(t.Context(), "cluster")
		if assert.Error(t, err, "check your kubeconfig"); strings.Contains(fmt.Sprint(err), "hunter2") {
			t.Errorf("the message has a credential: %v", err)
		}
	}
}

func TestOIDCProvider(t *testing.T) {
	// The provider reads only when the token expires, and sends it as it is until then.
	token := "e30." + base64.RawURLEncoding.EncodeToString([]byte(`{"exp": 9999999999}`)) + ".c2ln"
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.JSON(t, r.Header.Get("Authorization"), "Bearer "+token)
		body(`{"items": []}`)(w, r)
	}))
	defer server.Close()
	useKubeconfig(t, `{current-context: a, contexts: [{name: a, context: {cluster: a, user: a}}],
		clusters: [{name: a, cluster: {server: "`+server.URL+`", insecure-skip-tls-verify: true}}],
		users: [{name: a, user: {auth-provider: {name: oidc, config: {client-id: a, idp-issuer-url: "`+server.URL+`", id-token: `+token+`}}}}]}`)
	assert.Must(new(source.Reader).Read(t.Context(), "cluster"))(t)
}

func TestOnlyOldReleasesLackApplicationSet(t *testing.T) {
	url, requests := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/manifests/crds/applicationset-crd.yaml") {
			w.WriteHeader(http.StatusNotFound)
		}
		body(r.URL.Path)(w, r)
	})
	t.Setenv("CRDGEN_ARGOCD_URL", url+"/mirror/")
	files := assert.Must(new(source.Reader).Read(t.Context(), "argocd@2.0.0"))(t)
	assert.JSON(t, []string{files[1].Pin, string(files[1].Content)}, "[argocd@v2.0.0/appproject-crd.yaml, /mirror/v2.0.0/manifests/crds/appproject-crd.yaml]")
	if assert.Must((&source.Reader{Pinned: pins(files)}).Read(t.Context(), "argocd@v2.0.0"))(t); requests.Load() != 3 || len(files) != 2 {
		t.Errorf("%d requests for %d files", requests.Load(), len(files))
	}
	_, err := new(source.Reader).Read(t.Context(), "argocd@v3.0.0")
	assert.Error(t, err, "404")
	_, err = new(source.Reader).Read(t.Context(), "argocd@../other")
	assert.Error(t, err, "does not name a release")
}

func useKubeconfig(t *testing.T, text string) {
	path := filepath.Join(t.TempDir(), "kubeconfig")
	assert.OK(t, os.WriteFile(path, []byte("# A kubeconfig\n"+text), 0o600))
	t.Setenv("KUBECONFIG", path)
}

func kubeconfig(t *testing.T, server string) {
	useKubeconfig(t, `{current-context: a, contexts: [{name: a, context: {cluster: a}}], clusters: [{name: a, cluster: {server: "`+server+`"}}]}`)
}

func TestCluster(t *testing.T) {
	url, _ := serve(t, body(`{"metadata": {"continue": "next"}, "items": []}`), func(w http.ResponseWriter, r *http.Request) {
		assert.JSON(t, r.URL.Query(), `{continue: [next], limit: ["25"], timeout: [1m0s]}`)
		body(`{"items": []}`)(w, r)
	})
	kubeconfig(t, url)
	assert.JSON(t, len(assert.Must(new(source.Reader).Read(t.Context(), "cluster"))(t)), "2")
	_, err := new(source.Reader).Read(t.Context(), "cluster:missing")
	assert.Error(t, err, "missing", "check your kubeconfig")

	stopped := httptest.NewServer(nil)
	stopped.Close()
	kubeconfig(t, stopped.URL)
	_, err = new(source.Reader).Read(t.Context(), "cluster")
	assert.Error(t, err, "cluster: cannot reach "+stopped.URL)
}
