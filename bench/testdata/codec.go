// This program times a generated list type against the same structs without their
// methods. The benchmark adds a file that declares the two as Generated and Plain.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	goruntime "runtime"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	kjson "sigs.k8s.io/json"
)

func main() {
	data, err := os.ReadFile(os.Args[1])
	check(err)
	generated, plain := new(Generated), new(Plain)
	check(generated.UnmarshalJSON(data))
	check(kjson.UnmarshalCaseSensitivePreserveInts(data, plain))
	throughSerializer := func(empty func() runtime.Object) func() {
		scheme := runtime.NewScheme()
		scheme.AddKnownTypeWithName(generated.GroupVersionKind(), empty())
		decoder := serializer.NewCodecFactory(scheme).UniversalDeserializer()
		return func() { check(runtime.DecodeInto(decoder, data, empty())) }
	}

	race("decode",
		func() { check(kjson.UnmarshalCaseSensitivePreserveInts(data, new(Plain))) },
		func() { check(new(Generated).UnmarshalJSON(data)) })
	race("serializer",
		throughSerializer(func() runtime.Object { return new(Plain) }),
		throughSerializer(func() runtime.Object { return new(Generated) }))
	// A client writes one object at a time.
	race("encode", func() {
		for i := range plain.Items {
			_, err := json.Marshal(&plain.Items[i])
			check(err)
		}
	}, func() {
		for i := range generated.Items {
			_, err := generated.Items[i].MarshalJSON()
			check(err)
		}
	})
	// Plain structs can be copied only after controller-gen has run on them.
	if plain.DeepCopyObject() != nil {
		race("copy", func() { plain.DeepCopyObject() }, func() { generated.DeepCopyObject() })
	}
}

// race prints how many times faster generated is than plain.
func race(name string, plain, generated func()) {
	var times [2][]time.Duration
	for range 31 {
		for i, run := range []func(){plain, generated} {
			goruntime.GC()
			start := time.Now()
			for range 3 {
				run()
			}
			times[i] = append(times[i], time.Since(start))
		}
	}
	slices.Sort(times[0])
	slices.Sort(times[1])
	fmt.Println(name, float64(times[0][15])/float64(times[1][15]))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
