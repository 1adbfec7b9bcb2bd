// Package v1 holds the operator's own kind.
//
// +groupName=platform.example.com
// +kubebuilder:object:generate=true
package v1
