// Command usualtypes prints the table of the types that an override can name in short, which internal/config embeds.
// It is in this module so that crdgen itself need not depend on k8s.io/api.
package main

import (
	"fmt"
	"go/types"
	"log"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

var usualImports = map[string]string{
	"appsv1":       "k8s.io/api/apps/v1",
	"batchv1":      "k8s.io/api/batch/v1",
	"corev1":       "k8s.io/api/core/v1",
	"intstr":       "k8s.io/apimachinery/pkg/util/intstr",
	"metav1":       "k8s.io/apimachinery/pkg/apis/meta/v1",
	"networkingv1": "k8s.io/api/networking/v1",
	"rbacv1":       "k8s.io/api/rbac/v1",
	"resource":     "k8s.io/apimachinery/pkg/api/resource",
	"runtime":      "k8s.io/apimachinery/pkg/runtime",
}

func main() {
	fmt.Println(`# Generated from k8s.io/api and k8s.io/apimachinery by "make golden". DO NOT EDIT.`)
	for _, name := range slices.Sorted(maps.Keys(usualImports)) {
		loaded, err := packages.Load(&packages.Config{Mode: packages.NeedTypes}, usualImports[name])
		if err != nil || packages.PrintErrors(loaded) > 0 {
			log.Fatalf("loading %s: %v", usualImports[name], err)
		}
		scope := loaded[0].Types.Scope()
		exported := slices.DeleteFunc(scope.Names(), func(name string) bool {
			_, isType := scope.Lookup(name).(*types.TypeName)
			return !isType || !scope.Lookup(name).Exported()
		})
		fmt.Println(name, usualImports[name], strings.Join(exported, " "))
	}
}
