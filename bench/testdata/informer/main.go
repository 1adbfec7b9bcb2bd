// This program compares the SDK's informer with one of client-go's on hand-written types. Given a list, it
// fills a server, and then runs itself once for each first sync, so that the server's own work does not count.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	goruntime "runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"

	"github.com/crdgen/crdgen/internal/sdktest"
	argocd "github.com/crdgen/crdgen/scratch/sdk/argoproj.io/v1alpha1"
	"github.com/crdgen/crdgen/scratch/sdk/argoproj.io/v1alpha1/client"
	"github.com/crdgen/crdgen/scratch/sdk/crdtest"
)

func main() {
	klog.SetLogger(klog.Logger{})
	if len(os.Args) > 2 {
		check(json.NewEncoder(os.Stdout).Encode(firstSync(os.Args[1], os.Args[2], os.Args[3])))
		return
	}
	testing.Init()
	testing.Benchmark(func(b *testing.B) {
		config := crdtest.Start(b)
		fill(config, must(os.ReadFile(os.Args[1])))
		compare(sdktest.Kubeconfig(b, config))
	})
}

// fill puts a tenth of the objects into the namespace "tenth".
func fill(config *rest.Config, data []byte) {
	var list GeneratedList
	check(list.UnmarshalJSON(data))
	server := plainClient(config)
	var writers errgroup.Group
	writers.SetLimit(8)
	for i, app := range list.Items {
		if app.ResourceVersion = ""; i%10 == 0 {
			app.Namespace = "tenth"
		}
		writers.Go(func() error {
			request := server.Post().Namespace(app.Namespace).Resource("applications")
			return request.Body(must(app.MarshalJSON())).Do(context.Background()).Error()
		})
	}
	check(writers.Wait())
}

// cost holds the wall time, the CPU time and the heap in use afterwards, by those names.
type cost map[string]float64

func compare(kubeconfig string) {
	run := func(types, namespace string) (c cost) {
		child := exec.Command(os.Args[0], kubeconfig, types, namespace)
		child.Stderr = os.Stderr
		check(json.Unmarshal(must(child.Output()), &c))
		return c
	}
	figures := map[string][]float64{}
	for range 5 {
		plain, generated, tenth := run("plain", ""), run("generated", ""), run("generated", "tenth")
		for name, value := range generated {
			figures[name] = append(figures[name], value)
			figures["better-"+name] = append(figures["better-"+name], plain[name]/value)
			figures["tenfold-"+name] = append(figures["tenfold-"+name], value/tenth[name])
		}
	}
	for name, values := range figures {
		slices.Sort(values)
		fmt.Println(name, values[len(values)/2])
	}
}

func firstSync(kubeconfig, types, namespace string) cost {
	config := must(clientcmd.BuildConfigFromFlags("", kubeconfig))
	var informer cache.SharedIndexInformer
	informer = must(client.NewForConfig(config)).Applications(namespace).Informer(metav1.ListOptions{}, 0)
	if types == "plain" {
		source := cache.NewListWatchFromClient(plainClient(config), "applications", namespace, fields.Everything())
		indexers := cache.Indexers{cache.NamespaceIndex: cache.MetaNamespaceIndexFunc}
		informer = cache.NewSharedIndexInformer(source, new(Plain), 0, indexers)
	}
	heap, cpu, start := heapMiB(), cpuSeconds(), time.Now()
	go informer.RunWithContext(context.Background())
	for !informer.HasSynced() {
		time.Sleep(2 * time.Millisecond)
	}
	return cost{"wall-s": time.Since(start).Seconds(), "CPU-s": cpuSeconds() - cpu, "MiB": heapMiB() - heap}
}

// plainClient is what client-gen would set up.
func plainClient(config *rest.Config) *rest.RESTClient {
	version, scheme := argocd.SchemeGroupVersion, runtime.NewScheme()
	scheme.AddKnownTypes(version, new(Plain), new(PlainList))
	metav1.AddToGroupVersion(scheme, version)
	config = rest.CopyConfig(config)
	config.GroupVersion, config.APIPath, config.QPS = &version, "/apis", -1
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	return must(rest.RESTClientFor(config))
}

func heapMiB() float64 {
	var stats goruntime.MemStats
	goruntime.GC()
	goruntime.GC() // Pools take two rounds to empty.
	goruntime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

func cpuSeconds() float64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
