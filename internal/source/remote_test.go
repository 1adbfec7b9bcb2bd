package source_test

import (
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
		"EOF":                 func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		t.Setenv("CRDGEN_TIMEOUT", "3s")
		url, _ := serve(t, handler)
		_, err := new(source.Reader).Read(t.Context(), strings.Replace(url, "//", "//user:hunter2@", 1)+"/crd.yaml?token=hunter2#hunter2")
		if assert.Error(t, err, url+"/crd.yaml: ", want); strings.Contains(fmt.Sprint(err), "hunter2") {
			t.Errorf("the message has a credential: %v", err)
		}
	}
	_, err := new(source.Reader).Read(t.Context(), "ftp://user:hunter2@127.0.0.1/crd.yaml")
	assert.Error(t, err, "ftp://127.0.0.1/crd.yaml: use https")
}

func TestPinnedContent(t *testing.T) {
	url, requests := serve(t, body("first"), body("first"), body("second"))
	reader := source.Reader{Pinned: pins(assert.Must(new(source.Reader).Read(t.Context(), url+"?ref=a&token=1"))(t))}
	// A token may change, and the content is still the pinned one.
	if assert.Must(reader.Read(t.Context(), url+"?ref=a&token=2"))(t); requests.Load() != 1 {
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

func kubeconfig(t *testing.T, server string) {
	path := filepath.Join(t.TempDir(), "kubeconfig")
	assert.OK(t, os.WriteFile(path, []byte(`{current-context: a, contexts: [{name: a, context: {cluster: a}}], clusters: [{name: a, cluster: {server: "`+server+`"}}]}`), 0o600))
	t.Setenv("KUBECONFIG", path)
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
