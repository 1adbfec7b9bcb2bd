// Command release rolls a new image out through a Kustomize Application. It shows the
// progress, and goes back to the previous release if the new one does not become healthy:
//
//	release [flags] APPLICATION IMAGE
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
)

var (
	namespace = flag.String("namespace", "argocd", "the Application's namespace")
	commit    = flag.String("commit", "", "the commit to expect (default: the target revision, as it is now)")
	timeout   = flag.Duration("timeout", 10*time.Minute, "how long the release, and then a rollback, may take")
)

func main() {
	log.SetFlags(0)
	if flag.Parse(); flag.NArg() != 2 {
		log.Fatal("usage: release [flags] APPLICATION IMAGE")
	}
	config, err := clientcmd.BuildConfigFromKubeconfigGetter("", clientcmd.NewDefaultClientConfigLoadingRules().Load)
	if err != nil {
		log.Fatal(err)
	}
	c, err := client.NewForConfig(config)
	if err != nil {
		log.Fatal(err)
	}
	r := release{apps: c.Applications(*namespace), name: flag.Arg(0)}
	if err := r.run(context.Background(), flag.Arg(1)); err != nil {
		log.Fatal(err)
	}
}

type release struct {
	apps client.ApplicationInterface
	name string
}

func (r release) run(ctx context.Context, image string) error {
	before, err := r.apps.Get(ctx, r.name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if before.Spec.Source == nil || before.Spec.HasMultipleSources() {
		return errors.New("this works on an Application with one source")
	}
	if before.Operation != nil {
		return client.ErrOperationPending
	}
	stopProgress := r.showProgress(ctx)
	defer stopProgress()

	failure := r.deploy(ctx, before, image)
	if failure == nil {
		fmt.Println("released", image)
		return nil
	}
	fmt.Println("rolling back:", failure)
	if err := r.rollBack(ctx, before); err != nil {
		return fmt.Errorf("the release failed, and so did the rollback: %w", err)
	}
	return fmt.Errorf("rolled back from %s", image)
}

func (r release) deploy(ctx context.Context, before *argocd.Application, image string) error {
	ctx, cancel := context.WithTimeout(ctx, *timeout)
	defer cancel()
	setImage := func(source *argocd.ApplicationSource) { source.SetKustomizeImage(image) }
	if err := r.editSource(ctx, setImage); err != nil {
		return err
	}
	if !before.Spec.AutoSyncEnabled() {
		if _, err := r.apps.Sync(ctx, r.name, client.SyncOptions{}); err != nil {
			return err
		}
	}
	revision := cmp.Or(*commit, before.Spec.Source.GetTargetRevision(), "HEAD")
	_, err := r.apps.WaitRevision(ctx, r.name, revision)
	return err
}

func (r release) rollBack(ctx context.Context, before *argocd.Application) error {
	ctx, cancel := context.WithTimeout(ctx, *timeout)
	defer cancel()
	// The old image goes back into the spec, or the next sync would deploy the bad one again.
	err := r.editSource(ctx, func(source *argocd.ApplicationSource) { source.Kustomize = before.Spec.Source.Kustomize })
	if err != nil {
		return err
	}
	if err := r.endSyncOfOtherImages(ctx, before); err != nil {
		return err
	}
	if history := before.GetStatus().GetHistory(); !before.Spec.AutoSyncEnabled() && len(history) > 0 {
		if _, err := r.apps.Rollback(ctx, r.name, history[len(history)-1].ID, client.SyncOptions{}); err != nil {
			return err
		}
	}
	_, err = r.apps.WaitHealthy(ctx, r.name)
	return err
}

// endSyncOfOtherImages ends a sync that still waits for the bad release, and would hold the rollback up.
func (r release) endSyncOfOtherImages(ctx context.Context, before *argocd.Application) error {
	app, err := r.apps.Get(ctx, r.name, metav1.GetOptions{})
	if err != nil || app.Operation == nil {
		return err
	}
	syncing := app.GetStatus().GetOperationState().GetSyncResult().GetSource()
	if syncing == nil || slices.Equal(syncing.Kustomize.GetImages(), before.Spec.Source.Kustomize.GetImages()) {
		return nil
	}
	if _, err := r.apps.Terminate(ctx, r.name); err != nil && !errors.Is(err, client.ErrNoOperation) {
		return err
	}
	if _, err := r.apps.WaitOperation(ctx, r.name); !errors.Is(err, client.ErrOperationFailed) {
		return err
	}
	return nil
}

func (r release) editSource(ctx context.Context, edit func(*argocd.ApplicationSource)) error {
	_, err := r.apps.Update(ctx, r.name, func(in *argocd.ApplicationInput) error {
		return in.Spec.EditSources(func(source *argocd.ApplicationSource) error {
			edit(source)
			return nil
		})
	}, metav1.UpdateOptions{})
	return err
}

// showProgress prints each change of the Application's state, until it is stopped.
func (r release) showProgress(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var printing sync.WaitGroup
	printing.Go(func() {
		shown := ""
		_, _ = r.apps.WaitFor(ctx, r.name, func(app *argocd.Application) (bool, error) {
			status := app.GetStatus()
			line := fmt.Sprintf("  %s, %s", status.GetSync().GetStatus(), status.GetHealth().GetStatus())
			if app.Operation != nil {
				line += ", syncing"
			}
			if line != shown {
				fmt.Println(line)
				shown = line
			}
			return false, nil
		})
	})
	return func() {
		cancel()
		printing.Wait()
	}
}
