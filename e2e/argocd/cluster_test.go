package argocd

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
)

// The cluster that all tests share.
var (
	config *rest.Config
	kube   *kubernetes.Clientset
	sdk    *client.Client
)

func TestMain(m *testing.M) {
	kubeconfig := os.Getenv("ARGOCD_THROWAWAY")
	if kubeconfig == "" {
		fmt.Println(`skipped: "make test-argocd" runs these tests`)
		return
	}
	var err error
	if config, err = clientcmd.BuildConfigFromFlags("", kubeconfig); err != nil {
		log.Fatal(err)
	}
	config.QPS = -1
	kube = kubernetes.NewForConfigOrDie(config)
	if sdk, err = client.NewForConfig(config); err != nil {
		log.Fatal(err)
	}
	rollOutDeployments()
	m.Run()
}

// An image whose tag starts with one of these never becomes ready. Any other does at once.
const (
	stuck  = "stuck"  // It stays Progressing.
	broken = "broken" // It runs into its deadline, which makes it Degraded.
)

// rollOutDeployments writes the status of Deployments, since the cluster has no nodes.
func rollOutDeployments() {
	rollOut := func(object any) {
		deployment := object.(*appsv1.Deployment).DeepCopy()
		if deployment.Status.ObservedGeneration == deployment.Generation {
			return
		}
		status := appsv1.DeploymentStatus{ObservedGeneration: deployment.Generation, Replicas: 1}
		switch _, tag, _ := strings.Cut(deployment.Spec.Template.Spec.Containers[0].Image, ":"); {
		case strings.HasPrefix(tag, stuck):
		case strings.HasPrefix(tag, broken):
			status.Conditions = []appsv1.DeploymentCondition{
				{Type: appsv1.DeploymentProgressing, Status: "False", Reason: "ProgressDeadlineExceeded"},
			}
		default:
			status.UpdatedReplicas, status.ReadyReplicas, status.AvailableReplicas = 1, 1, 1
		}
		deployment.Status = status
		// After a conflict, the next event tries again.
		_, _ = kube.AppsV1().Deployments(deployment.Namespace).UpdateStatus(context.Background(), deployment, metav1.UpdateOptions{})
	}
	factory := informers.NewSharedInformerFactory(kube, time.Second)
	_, _ = factory.Apps().V1().Deployments().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    rollOut,
		UpdateFunc: func(_, object any) { rollOut(object) },
	})
	factory.Start(nil)
}
