// This program times generated types against hand-written ones, on each route that objects take.
// The benchmark adds a file that names the types. The arguments are a list, and then the routes if not all.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	goruntime "runtime"
	"slices"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/runtime"
	serializer "k8s.io/apimachinery/pkg/runtime/serializer/json"
	"sigs.k8s.io/yaml"

	"github.com/crdgen/crdgen/scratch/sdk/crd"
)

func main() {
	data := must(os.ReadFile(os.Args[1]))
	generated, plain := new(GeneratedList), new(PlainList)
	check(generated.UnmarshalJSON(data))
	check(json.Unmarshal(data, plain))
	fmt.Println("memory", held[PlainList](data)/held[GeneratedList](data))

	// This is the serializer that client-go and controller-runtime use.
	serializerOf := func(list runtime.Object) runtime.Serializer {
		scheme := runtime.NewScheme()
		scheme.AddKnownTypeWithName(generated.GroupVersionKind(), list)
		return serializer.NewSerializerWithOptions(serializer.DefaultMetaFactory, scheme, scheme, serializer.SerializerOptions{})
	}
	forGenerated, forPlain := serializerOf(new(GeneratedList)), serializerOf(new(PlainList))
	decodePlain := func() { must(runtime.Decode(forPlain, data)) }
	race("client-decode", decodePlain, func() { check(new(GeneratedList).UnmarshalJSON(data)) })
	race("serializer", decodePlain, func() { must(runtime.Decode(forGenerated, data)) })

	// The other routes take one object at a time.
	each := func(name string, ofPlain func(*Plain), ofGenerated func(*Generated)) {
		race(name, forEach(plain.Items, ofPlain), forEach(generated.Items, ofGenerated))
	}
	each("client-encode", func(x *Plain) { must(runtime.Encode(forPlain, x)) }, func(x *Generated) { must(x.MarshalJSON()) })
	each("json.Marshal", func(x *Plain) { must(json.Marshal(x)) }, func(x *Generated) { must(json.Marshal(x)) })
	each("DeepCopy", func(x *Plain) { copied = x.DeepCopy() }, func(x *Generated) { copied = x.DeepCopy() })
	converter := runtime.DefaultUnstructuredConverter
	each("ToUnstructured", func(x *Plain) { must(converter.ToUnstructured(x)) }, func(x *Generated) { must(converter.ToUnstructured(x)) })
	var loose []map[string]any
	for i := range generated.Items {
		loose = append(loose, must(converter.ToUnstructured(&generated.Items[i])))
	}
	race("FromUnstructured",
		forEach(loose, func(x *map[string]any) { check(converter.FromUnstructured(*x, new(Plain))) }),
		forEach(loose, func(x *map[string]any) { check(converter.FromUnstructured(*x, new(Generated))) }))

	// The SDK's helpers race with what a program on hand-written types would call.
	each("Convert",
		func(x *Plain) { check(json.Unmarshal(must(json.Marshal(x)), new(Plain))) },
		func(x *Generated) { must(crd.Convert[Generated](x)) })
	race("Convert-foreign",
		forEach(plain.Items, func(x *Plain) { check(json.Unmarshal(must(json.Marshal(x)), new(Plain))) }),
		forEach(plain.Items, func(x *Plain) { must(crd.Convert[Generated](x)) }))
	each("Equal",
		func(x *Plain) { equality.Semantic.DeepEqual(x, x.DeepCopy()) },
		func(x *Generated) { crd.Equal(x, x.DeepCopy()) })
	each("Equal-differs",
		func(x *Plain) { equality.Semantic.DeepEqual(x, &plain.Items[0]) },
		func(x *Generated) { crd.Equal(x, &generated.Items[0]) })
	var inputs []crd.Input
	var written []Plain
	var manifests bytes.Buffer
	for i := range 200 {
		inputs, written = append(inputs, generated.Items[i].Input()), append(written, Plain{})
		check(json.Unmarshal(must(inputs[i].MarshalJSON()), &written[i]))
	}
	check(writeManifests(&manifests, inputs...))
	race("WriteManifests",
		forEach(written, func(x *Plain) { must(yaml.Marshal(x)) }),
		func() { check(writeManifests(io.Discard, inputs...)) })
	race("ReadManifests",
		forEach(bytes.Split(manifests.Bytes(), []byte("\n---\n")), func(x *[]byte) { check(yaml.UnmarshalStrict(*x, new(Plain))) }),
		func() { must(readManifests(bytes.NewReader(manifests.Bytes()))) })
}

// copied keeps the compiler from putting a copy on the stack.
var copied runtime.Object

func forEach[T any](items []T, use func(*T)) func() {
	return func() {
		for i := range items {
			use(&items[i])
		}
	}
}

// held returns how many bytes a decoded list keeps in use.
func held[List any](data []byte) float64 {
	inUse := func() float64 {
		var stats goruntime.MemStats
		goruntime.GC()
		goruntime.GC() // Pools take two rounds to empty.
		goruntime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before, list := inUse(), new(List)
	defer goruntime.KeepAlive(list)
	check(json.Unmarshal(data, list))
	return inUse() - before
}

// race prints how many times faster generated is than plain, in wall time and in CPU time. Each turn
// lasts long enough to pay for collecting its own garbage.
func race(name string, plain, generated func()) {
	if len(os.Args) > 2 && !slices.Contains(os.Args[2:], name) {
		return
	}
	const turns, length = 11, 200 * time.Millisecond
	var wallRatios, cpuRatios []float64
	for range turns {
		var wall, cpu [2]float64
		for i, run := range []func(){plain, generated} {
			goruntime.GC()
			start, cpuAtStart, runs := time.Now(), cpuTime(), 0.0
			for ; time.Since(start) < length; runs++ {
				run()
			}
			wall[i], cpu[i] = time.Since(start).Seconds()/runs, (cpuTime()-cpuAtStart).Seconds()/runs
		}
		wallRatios, cpuRatios = append(wallRatios, wall[0]/wall[1]), append(cpuRatios, cpu[0]/cpu[1])
	}
	slices.Sort(wallRatios)
	slices.Sort(cpuRatios)
	fmt.Println(name, wallRatios[turns/2])
	fmt.Println(name+"-CPU", cpuRatios[turns/2])
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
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
