package e2e

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/golden/argocd/crd"
)

// BenchmarkWrites times the client's own work on an object with many labels, so every
// request is answered from memory.
func BenchmarkWrites(b *testing.B) {
	for _, keys := range []int{20, 2000, 20000} {
		in, held := newApp("a"), map[string]struct{}{}
		in.Metadata.Labels = map[string]string{}
		for i := range keys {
			in.Metadata.Labels[fmt.Sprint("key", i)], held[fmt.Sprint("f:key", i)] = "value", struct{}{}
		}
		stored := in.Object()
		record := metav1.ManagedFieldsEntry{Manager: program, Operation: metav1.ManagedFieldsOperationApply, FieldsV1: new(metav1.FieldsV1)}
		check(b, record.FieldsV1.UnmarshalJSON(fmt.Appendf(nil, `{"f:metadata": {"f:labels": %s}}`, crd.MustJSON(held))))
		stored.ManagedFields = append(stored.ManagedFields, record)
		reply := must(stored.MarshalJSON())(b)
		server := roundTripper(func(*http.Request) (*http.Response, error) {
			return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(reply))}, nil
		})
		apps := must(client.NewForConfig(&rest.Config{Host: "localhost", Transport: server}))(b).Applications("default")
		b.Run(fmt.Sprint("Update/", keys), func(b *testing.B) {
			for b.Loop() {
				must(apps.Update(b.Context(), "a", func(in *argocd.ApplicationInput) error {
					in.Metadata.Labels["new"] = "value"
					return nil
				}, update))(b)
			}
		})
		b.Run(fmt.Sprint("Apply/", keys), func(b *testing.B) {
			for b.Loop() {
				must(apps.Apply(b.Context(), in, apply))(b)
			}
		})
	}
}
