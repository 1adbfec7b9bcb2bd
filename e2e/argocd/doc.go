// Package argocd tests the SDK's operations against Argo CD's own controllers. Run it
// with "make test-argocd", which starts them by cluster.sh.
package argocd
