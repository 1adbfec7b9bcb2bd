// Command kubetypes prints the table of Kubernetes' own types that internal/kubetypes embeds.
// It is in this module so that crdgen itself need not depend on k8s.io/api.
package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// standalone has a field for each type that projects put into their own. The types inside these
// are in the table too, but many are so plain that only their place can tell what they are.
type standalone struct {
	_ metav1.Condition
	_ metav1.LabelSelector

	_ corev1.Affinity
	_ corev1.Capabilities
	_ corev1.ConfigMapKeySelector
	_ corev1.ConfigMapVolumeSource
	_ corev1.Container
	_ corev1.ContainerPort
	_ corev1.EmptyDirVolumeSource
	_ corev1.EnvFromSource
	_ corev1.EnvVar
	_ corev1.EnvVarSource
	_ corev1.EphemeralVolumeSource
	_ corev1.HTTPGetAction
	_ corev1.HostAlias
	_ corev1.HostPathVolumeSource
	_ corev1.Lifecycle
	_ corev1.LocalObjectReference
	_ corev1.NodeAffinity
	_ corev1.NodeSelector
	_ corev1.NodeSelectorTerm
	_ corev1.ObjectReference
	_ corev1.PersistentVolumeClaim
	_ corev1.PersistentVolumeClaimSpec
	_ corev1.PersistentVolumeClaimVolumeSource
	_ corev1.PodAffinity
	_ corev1.PodAffinityTerm
	_ corev1.PodAntiAffinity
	_ corev1.PodDNSConfig
	_ corev1.PodSecurityContext
	_ corev1.PodSpec
	_ corev1.PodTemplateSpec
	_ corev1.Probe
	_ corev1.ResourceRequirements
	_ corev1.SeccompProfile
	_ corev1.SecretKeySelector
	_ corev1.SecretReference
	_ corev1.SecretVolumeSource
	_ corev1.SecurityContext
	_ corev1.ServicePort
	_ corev1.ServiceSpec
	_ corev1.Taint
	_ corev1.Toleration
	_ corev1.TopologySpreadConstraint
	_ corev1.TypedLocalObjectReference
	_ corev1.Volume
	_ corev1.VolumeDevice
	_ corev1.VolumeMount
	_ corev1.VolumeSource

	_ appsv1.DaemonSetUpdateStrategy
	_ appsv1.DeploymentSpec
	_ appsv1.DeploymentStrategy
	_ appsv1.StatefulSetSpec
	_ appsv1.StatefulSetUpdateStrategy
	_ autoscalingv2.HorizontalPodAutoscalerBehavior
	_ autoscalingv2.MetricSpec
	_ batchv1.JobSpec
	_ batchv1.JobTemplateSpec
	_ networkingv1.NetworkPolicyPeer
	_ rbacv1.PolicyRule
}

func main() { fmt.Print(table()) }

func table() string {
	l := lines{}
	alone := map[reflect.Type]bool{}
	for field := range reflect.TypeFor[standalone]().Fields() {
		alone[field.Type] = true
		l.spell(field.Type)
	}
	var rows []string
	for t, fields := range l {
		place := map[bool]string{true: "standalone", false: "nested"}[alone[t]]
		rows = append(rows, fmt.Sprintln(t.Name(), t.PkgPath(), place, fields))
	}
	slices.Sort(rows)
	return "# Generated from k8s.io/api by \"make golden\". DO NOT EDIT.\n" + strings.Join(rows, "")
}

// lines holds the fields of each struct that has been met.
type lines map[reflect.Type]string

// spell returns a type as the table writes it. A scalar is in lower case, and only a pointer to one is marked.
func (l lines) spell(t reflect.Type) string {
	switch {
	case t.Kind() == reflect.Pointer && isScalar(t.Elem()):
		return "*" + l.spell(t.Elem())
	case t.Kind() == reflect.Pointer:
		return l.spell(t.Elem())
	case t.Kind() == reflect.Slice:
		return "[]" + l.spell(t.Elem())
	case t.Kind() == reflect.Map:
		return "{}" + l.spell(t.Elem())
	case t.Kind() != reflect.Struct:
		return t.Kind().String()
	case isScalar(t):
		return strings.ToLower(t.Name())
	}
	if _, met := l[t]; !met {
		l[t] = ""
		l[t] = strings.Join(slices.Sorted(maps.Values(l.fields(t))), " ")
	}
	return t.Name()
}

func isScalar(t reflect.Type) bool {
	return t.Kind() != reflect.Struct || t.Implements(reflect.TypeFor[json.Marshaler]())
}

func (l lines) fields(t reflect.Type) map[string]string {
	fields := map[string]string{}
	for field := range t.Fields() {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "" {
			maps.Copy(fields, l.fields(field.Type))
			continue
		}
		required := map[bool]string{true: "!"}[options == ""]
		fields[key] = key + required + ":" + l.spell(field.Type)
	}
	return fields
}
