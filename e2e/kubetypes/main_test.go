package main

import (
	"testing"

	"github.com/crdgen/crdgen/internal/sdktest"
)

func TestTableIsCurrent(t *testing.T) {
	if table() != sdktest.ReadFile(t, sdktest.Repo("internal", "kubetypes", "types.txt")) {
		t.Error(`internal/kubetypes/types.txt is not that of this k8s.io/api; run "make golden"`)
	}
}
