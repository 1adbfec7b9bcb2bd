// Package argocd does Argo CD's everyday operations, through the Kubernetes API alone.
// Use it through the generated client.
//
// It reads the stored object rather than the generated types, so it also respects
// the fields of a cluster that is newer than the SDK.
//
// An Application has no observed generation, and its status outlives a change of spec. So
// every wait goes by one rule, in status.go: a status counts once Argo CD has nothing left to
// compare, and the comparison agrees with what the last operation did. Where the object
// cannot show that, the status has to stay as it is for a moment.
package argocd
