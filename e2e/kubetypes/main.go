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
	metav1.Condition
	metav1.LabelSelector

	corev1.Affinity
	corev1.Capabilities
	corev1.ConfigMapKeySelector
	corev1.ConfigMapVolumeSource
	corev1.Container
	corev1.ContainerPort
	corev1.EmptyDirVolumeSource
	corev1.EnvFromSource
	corev1.EnvVar
	corev1.EnvVarSource
	corev1.EphemeralVolumeSource
	corev1.HTTPGetAction
	corev1.HostAlias
	corev1.HostPathVolumeSource
	corev1.Lifecycle
	corev1.LocalObjectReference
	corev1.NodeAffinity
	corev1.NodeSelector
	corev1.NodeSelectorTerm
	corev1.ObjectReference
	corev1.PersistentVolumeClaim
	corev1.PersistentVolumeClaimSpec
	corev1.PersistentVolumeClaimVolumeSource
	corev1.PodAffinity
	corev1.PodAffinityTerm
	corev1.PodAntiAffinity
	corev1.PodDNSConfig
	corev1.PodSecurityContext
	corev1.PodSpec
	corev1.PodTemplateSpec
	corev1.Probe
	corev1.ResourceRequirements
	corev1.SeccompProfile
	corev1.SecretKeySelector
	corev1.SecretReference
	corev1.SecretVolumeSource
	corev1.SecurityContext
	corev1.ServicePort
	corev1.ServiceSpec
	corev1.Taint
	corev1.Toleration
	corev1.TopologySpreadConstraint
	corev1.TypedLocalObjectReference
	corev1.Volume
	corev1.VolumeDevice
	corev1.VolumeMount
	corev1.VolumeSource

	appsv1.DaemonSetUpdateStrategy
	appsv1.DeploymentSpec
	appsv1.DeploymentStrategy
	appsv1.StatefulSetSpec
	appsv1.StatefulSetUpdateStrategy
	autoscalingv2.HorizontalPodAutoscalerBehavior
	autoscalingv2.MetricSpec
	batchv1.JobSpec
	batchv1.JobTemplateSpec
	networkingv1.NetworkPolicyPeer
	rbacv1.PolicyRule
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

// spell returns a type as the table writes it, which is nothing for a scalar.
func (l lines) spell(t reflect.Type) string {
	switch {
	case t.Implements(reflect.TypeFor[json.Marshaler]()):
	case t.Kind() == reflect.Pointer:
		return l.spell(t.Elem())
	case t.Kind() == reflect.Slice:
		return "[]" + l.spell(t.Elem())
	case t.Kind() == reflect.Map:
		return "{}" + l.spell(t.Elem())
	case t.Kind() == reflect.Struct:
		if _, met := l[t]; !met {
			l[t] = ""
			l[t] = strings.Join(slices.Sorted(maps.Values(l.fields(t))), " ")
		}
		return t.Name()
	}
	return ""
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
