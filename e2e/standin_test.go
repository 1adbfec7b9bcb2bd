package e2e

import (
	"fmt"
	"sync"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/crdgen/crdgen/golden/argocd/crd"
)

// callEverythingHealthy lets the manual's programs run to their end without Argo CD, until
// the test is over. The tests in the folder argocd judge the waits, on the real controllers.
func callEverythingHealthy(t *testing.T, apps dynamic.ResourceInterface) {
	const status = `{"status": {"health": {"status": "Healthy"}, "sync": {"status": "Synced", "comparedTo": %s}}}`
	var running sync.WaitGroup
	running.Go(func() {
		for ; t.Context().Err() == nil; time.Sleep(50 * time.Millisecond) {
			list, err := apps.List(t.Context(), metav1.ListOptions{})
			for i := 0; err == nil && i < len(list.Items); i++ {
				// The server keeps only the parts of the spec that comparedTo has.
				patch := fmt.Appendf(nil, status, crd.MustJSON(list.Items[i].Object["spec"]))
				opts := metav1.PatchOptions{FieldManager: "stand-in", FieldValidation: metav1.FieldValidationIgnore}
				_, _ = apps.Patch(t.Context(), list.Items[i].GetName(), types.MergePatchType, patch, opts)
			}
		}
	})
	t.Cleanup(running.Wait)
}
