// Command pruned applies values that "additionalProperties: true" keeps, and ones that it does not.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/crdgen/crdgen/scratch/sdk/crd"
	v1 "github.com/crdgen/crdgen/scratch/sdk/example.com/v1"
	"github.com/crdgen/crdgen/scratch/sdk/example.com/v1/client"
)

func main() {
	config, err := clientcmd.BuildConfigFromFlags("", os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	c, err := client.NewForConfig(config)
	if err != nil {
		log.Fatal(err)
	}
	for _, value := range []string{`{"b": 1}`, `1`, `{"b": 1}`} {
		in := &v1.BagInput{Metadata: crd.Meta{Name: "a"}, Spec: map[string]crd.JSON{"k": crd.JSON(value)}}
		_, err := c.Bags("default").Apply(context.Background(), in, metav1.ApplyOptions{})
		switch {
		case err == nil:
			fmt.Print("stored ")
		case strings.Contains(err.Error(), "spec.k.b"):
			fmt.Print("refused ")
		default:
			log.Fatal(err)
		}
	}
}
