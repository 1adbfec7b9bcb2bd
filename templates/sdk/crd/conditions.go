package crd

import (
	"cmp"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crdgen/crdgen/templates/sdk/support/parts"
)

// Conditions returns a copy of an object's status.conditions, whatever their Go type, for
// functions such as meta.FindStatusCondition. It also takes a status alone.
//
// A condition without an observed generation gets that of the status. Where the type of the
// conditions has no status at all, being listed means True.
func Conditions(object any) []metav1.Condition {
	tree, err := parts.MeantTree(object)
	if err != nil {
		return nil
	}
	status, path := tree.Get("status"), []string{"status", "conditions"}
	if status.Get("conditions") == nil && tree.Get("metadata") == nil {
		status, path = tree, path[1:]
	}
	unstated := metav1.ConditionUnknown
	if parts.ItemsLack(object, path, "status") {
		unstated = metav1.ConditionTrue
	}

	var conditions []metav1.Condition
	for _, c := range status.Get("conditions").Items() {
		// Some CRDs have a string here, and some a boolean for the status.
		observed := cmp.Or(c.Get("observedGeneration"), status.Get("observedGeneration"))
		generation, err := strconv.ParseInt(observed.Scalar(), 10, 64)
		if err != nil {
			generation = 0
		}
		stated := metav1.ConditionStatus(c.Get("status").Scalar())
		since, _ := Time(c.Get("lastTransitionTime").Scalar()).Time()
		conditions = append(conditions, metav1.Condition{
			Type:               c.Get("type").Scalar(),
			Status:             cmp.Or(usualStatuses[strings.ToLower(string(stated))], stated, unstated),
			ObservedGeneration: generation,
			LastTransitionTime: metav1.NewTime(since),
			Reason:             c.Get("reason").Scalar(),
			Message:            c.Get("message").Scalar(),
		})
	}
	return conditions
}

var usualStatuses = map[string]metav1.ConditionStatus{"true": metav1.ConditionTrue, "false": metav1.ConditionFalse}
