package words

import (
	"strings"
	"testing"
)

func TestPhrases(t *testing.T) {
	for _, c := range [][2]string{
		{strings.Join(Split("HTTPRouteURLsV2CA"), " "), "HTTP Route URLs V2 CA"},
		{Join("PodTemplate", "TemplateSpec"), "PodTemplateSpec"},
		{Join("Pod", "Podium"), "PodPodium"},
		{Join("", "Spec"), "Spec"},
		{Common([]string{"HTTPRoute", "GRPCRoute"}), "Route"},
		{Common([]string{"KafkaConnect", "KafkaBridge"}), "Kafka"},
		{Common([]string{"Gateway", "Gate"}), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
	if StartsWith("Podium", "Pod") || !StartsWith("PodSpec", "Pod") {
		t.Error("StartsWith does not go by whole words")
	}
}
