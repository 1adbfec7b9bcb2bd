package gomod

import (
	"fmt"
	"strings"
	"testing"
)

func TestMissing(t *testing.T) {
	api := []string{"k8s.io/api/core/v1"}
	for _, c := range []struct {
		release string
		needs   Needs
		want    string
	}{
		{"v0.34.1", Needs{}, ""},
		{"v0.34.1", Needs{Client: true}, ""},
		{"v0.34.1", Needs{TestServer: true}, "apiextensions-apiserver@v0.34.1 apiserver@v0.34.1"},
		{"v0.34.1", Needs{Imports: api}, "api@v0.34.1"},
		{"v0.34.1", Needs{Imports: api, KubernetesTypes: true}, "api@v0.37.2 apimachinery@v0.37.2 client-go@v0.37.2"},
		{"v0.30.0", Needs{}, ""},
		{"v0.30.0", Needs{Client: true}, "apimachinery@v0.37.2 client-go@v0.37.2"},
	} {
		m := goModule{required: map[string]string{
			"github.com/go-json-experiment/json": jsonVersion, "sigs.k8s.io/yaml": yamlVersion, "go": "1.26",
			"k8s.io/apimachinery": c.release, "k8s.io/client-go": c.release,
		}}
		missing, _ := m.missing(c.needs)
		if got := strings.ReplaceAll(fmt.Sprint(missing), "k8s.io/", ""); got != "["+c.want+"]" {
			t.Errorf("%s with %+v lacks %s", c.release, c.needs, got)
		}
	}
}
