//go:build linux

package bench

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/crdgen/crdgen/internal/sdktest"
	"github.com/crdgen/crdgen/internal/sdktest/exercise"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// objects is a kind, its CRDs in the corpus, and a pattern for manifests of it.
type objects struct{ apiVersion, kind, crds, manifests string }

func objectSets(b *testing.B) []objects {
	project := func(name, apiVersion, kind string) objects {
		dir := sdktest.Corpus(b, "projects", name)
		return objects{apiVersion, kind, dir + "/crds", dir + "/objects/*"}
	}
	return []objects{
		{"argoproj.io/v1alpha1", "Application", sdktest.Corpus(b, "argocd", "v3.5.1"), sdktest.Corpus(b, "live", "*")},
		project("argo-rollouts", "argoproj.io/v1alpha1", "Rollout"),
		project("gateway-api", "gateway.networking.k8s.io/v1", "HTTPRoute"),
	}
}

func (o objects) samples(b *testing.B) (samples []*jsontree.Node) {
	for _, file := range sdktest.Glob(b, o.manifests) {
		sample := exercise.Parse([]byte(sdktest.ReadFile(b, file)))
		if sample.Get("apiVersion").Scalar() == o.apiVersion && sample.Get("kind").Scalar() == o.kind {
			samples = append(samples, sample)
		}
	}
	return samples
}

var (
	commitOrUID = regexp.MustCompile(`[0-9a-f]{40}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	timestamp   = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`)
)

// list returns a list as a server would send it. The samples come in no order, and no two objects
// share a name, a UID, a commit or a time, so neither a cache nor a branch predictor is flattered.
func (o objects) list(b *testing.B, count int) string {
	samples, r := o.samples(b), rand.New(rand.NewPCG(1, 1))
	var items []string
	for i := range count {
		sample := samples[r.IntN(len(samples))]
		metadata := sample.Get("metadata")
		metadata.Set("uid", jsontree.NewString("00000000-0000-0000-0000-000000000000"))
		metadata.Set("creationTimestamp", jsontree.NewString("2026-01-01T00:00:00Z"))
		metadata.Set("resourceVersion", jsontree.NewString(fmt.Sprint(1000+i)))
		name := metadata.Get("name").Scalar()
		text := strings.ReplaceAll(sample.Key(), name+`"`, fmt.Sprintf(`%s-%d"`, name, i))
		digits, delay := strings.Split("0123456789abcdef", ""), time.Duration(r.IntN(1e7))*time.Second
		r.Shuffle(len(digits), func(a, b int) { digits[a], digits[b] = digits[b], digits[a] })
		text = commitOrUID.ReplaceAllStringFunc(text, func(old string) string {
			return strings.Join(digits[:8], "") + old[8:len(old)-8] + strings.Join(digits[8:], "")
		})
		items = append(items, timestamp.ReplaceAllStringFunc(text, func(old string) string {
			instant, _ := time.Parse(time.RFC3339, old)
			return instant.Add(delay).Format(time.RFC3339)
		}))
	}
	const list = `{"apiVersion":%q,"items":[%s],"kind":"%sList","metadata":{"resourceVersion":"1"}}`
	return fmt.Sprintf(list, o.apiVersion, strings.Join(items, ","), o.kind)
}
