package argocd

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
)

// BenchmarkLag reports how long after Argo CD has reached a state a wait returns.
func BenchmarkLag(b *testing.B) {
	flows := []struct {
		name string
		auto bool
		run  func(s *scene, tag string)
	}{
		{"apply", true, func(s *scene, tag string) {
			s.source.SetHelmParameter("tag", tag)
			s.deploy()
		}},
		{"push", true, func(s *scene, tag string) {
			must(s.apps.WaitRevision(s.ctx, s.name, s.push("app/values.yaml", "tag: "+tag)))(s.t)
		}},
		{"sync", false, func(s *scene, tag string) {
			s.push("app/values.yaml", "tag: "+tag)
			s.sync(client.SyncOptions{})
			must(s.operation())(s.t)
			must(s.healthy())(s.t)
		}},
		{"rollback", false, func(s *scene, tag string) {
			s.push("app/values.yaml", "tag: "+tag)
			history := s.deploy().GetStatus().GetHistory()
			must(s.apps.Rollback(s.ctx, s.name, history[len(history)-2].ID, client.SyncOptions{}))(s.t)
			must(s.healthy())(s.t)
		}},
		{"null value", true, func(s *scene, tag string) {
			check(s.t, s.source.SetHelmValue(nil, "resources"))
			check(s.t, s.source.SetHelmValue(tag, "tag"))
			s.deploy()
		}},
	}
	for _, flow := range flows {
		b.Run(flow.name, func(b *testing.B) {
			s := newScene(b, 10*time.Minute)
			s.pushChart()
			s.autoSync(argocd.SyncPolicyAutomated{Enabled: &flow.auto})
			s.deploy()
			reached := s.lastChangeOfState()
			var worst, total time.Duration
			for round := 0; b.Loop(); round++ {
				flow.run(s, fmt.Sprint("v", round))
				lag := time.Since(*reached.Load())
				worst, total = max(worst, lag), total+lag
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(total.Seconds()/float64(b.N), "mean-s")
			b.ReportMetric(worst.Seconds(), "worst-s")
		})
	}
}

// lastChangeOfState keeps the time at which the sync status, the health or the operation last changed.
func (s *scene) lastChangeOfState() *atomic.Pointer[time.Time] {
	var changed atomic.Pointer[time.Time]
	changed.Store(new(time.Now()))
	ctx, cancel := context.WithCancel(s.ctx)
	s.t.Cleanup(cancel)
	go func() {
		last := ""
		_, _ = s.apps.WaitFor(ctx, s.name, func(app *argocd.Application) (bool, error) {
			sync := app.GetStatus().GetSync()
			if state := fmt.Sprint(sync.GetStatus(), sync.GetRevision(), app.GetStatus().GetHealth().GetStatus(), app.Operation != nil); state != last {
				last = state
				changed.Store(new(time.Now()))
			}
			return false, nil
		})
	}()
	return &changed
}
