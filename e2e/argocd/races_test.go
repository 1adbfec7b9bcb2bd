package argocd

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"testing"
	"time"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
)

// These cases depend on timing, so each is repeated. CRDGEN_RACE_ROUNDS says how often.
func raceScene(t *testing.T) (*scene, int) {
	t.Parallel()
	rounds, _ := strconv.Atoi(os.Getenv("CRDGEN_RACE_ROUNDS"))
	rounds = max(rounds, 4)
	t.Logf("%d rounds", rounds)
	return newScene(t, time.Duration(rounds)*time.Minute), rounds
}

func TestRaceManualSync(t *testing.T) {
	s, rounds := raceScene(t)
	s.pushImage("good")
	s.deploy()
	for round := range rounds {
		// In every other round, a comparison of the new commit runs beside the sync.
		s.pushImage(fmt.Sprint(stuck, round))
		if round%2 == 0 {
			s.refresh()
		}
		s.sync(client.SyncOptions{})
		if round%4 < 2 {
			if health := must(s.operation())(t).GetStatus().GetHealth().GetStatus(); health != argocd.HealthStatusCodeProgressing {
				t.Errorf("round %d: the operation ended with the health %s", round, health)
			}
		}
		s.neverSucceeds(s.apps.WaitHealthy, func(app *argocd.Application) bool {
			return app.Operation == nil && app.GetStatus().GetHealth().GetStatus() == argocd.HealthStatusCodeProgressing
		})
		s.pushImage("good")
		s.sync(client.SyncOptions{})
		must(s.healthy())(t)
		s.wantImage("good")
	}
}

// neverSucceeds runs a wait until Argo CD shows the state that must keep it from returning.
func (s *scene) neverSucceeds(wait func(context.Context, string) (*argocd.Application, error), shown func(*argocd.Application) bool) {
	s.t.Helper()
	ctx, cancel := context.WithCancel(s.ctx)
	result := make(chan error, 1)
	go func() { result <- failure(wait(ctx, s.name)) }()
	s.until(shown)
	time.Sleep(200 * time.Millisecond)
	cancel()
	s.wantError(<-result, context.Canceled)
}

func TestRaceRollback(t *testing.T) {
	s, rounds := raceScene(t)
	s.in.Spec.RevisionHistoryLimit = new(int64(1000))
	s.pushImage(stuck)
	s.apply()
	s.sync(client.SyncOptions{})
	must(s.operation())(t)
	s.pushImage("good")
	for range rounds {
		s.deploy()
		must(s.apps.Rollback(s.ctx, s.name, 0, client.SyncOptions{}))(t)
		s.neverSucceeds(s.apps.WaitHealthy, func(app *argocd.Application) bool {
			return app.Operation == nil && app.GetStatus().GetHealth().GetStatus() == argocd.HealthStatusCodeProgressing
		})
	}
}

func TestRaceSecondRefresh(t *testing.T) {
	s, rounds := raceScene(t)
	const slow = "{{ range until 2500 }}{{ range until 2500 }}{{ end }}{{ end }}"
	pushTag := func(tag string) string { return s.push("app/templates/web.yaml", slow+deployment(tag)) }
	s.pushChart()
	s.autoSync(argocd.SyncPolicyAutomated{})
	s.deploy()
	for round := range rounds {
		if round == rounds/2 {
			s.in.Spec.SetSources(*s.in.Spec.Source, argocd.ApplicationSource{RepoURL: s.in.Spec.Source.RepoURL, Ref: new("values")})
			s.deploy()
		}
		// Every third round has a third push.
		var tag, commit string
		for push := range 2 + round%3/2 {
			time.Sleep(time.Duration(push*(50+round%5*50)) * time.Millisecond)
			tag = fmt.Sprint(round, "-", push)
			commit = pushTag(tag)
			s.refresh()
		}
		sync := must(s.healthy())(t).GetStatus().GetSync()
		if sync.GetRevision() != commit && (len(sync.GetRevisions()) == 0 || sync.Revisions[0] != commit) {
			t.Errorf("round %d: the wait ended at an older commit", round)
		}
		s.wantImage(tag)
	}
}

func TestRaceApplicationSetUpdate(t *testing.T) {
	s, rounds := raceScene(t)
	s.pushChart()
	s.autoSync(argocd.SyncPolicyAutomated{})
	set := s.newSet("-a")
	source := set.Spec.Template.Spec.GetSource()
	for round := range rounds {
		// The controller is still at work on the first spec when the second comes.
		source.SetHelmParameter("tag", fmt.Sprint("early", round))
		must(sdk.ApplicationSets("argocd").Apply(s.ctx, set, apply))(t)
		time.Sleep(time.Duration(round%4*10) * time.Millisecond)
		source.SetHelmParameter("tag", fmt.Sprint("late", round))
		if apps := must(s.deploySet(set))(t); len(apps) != 1 {
			t.Errorf("round %d: got %d Applications", round, len(apps))
		}
		s.wantImage(fmt.Sprint("late", round))
	}
}
