package e2e

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"

	argocd "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1"
	argocdclient "github.com/crdgen/crdgen/golden/argocd/argoproj.io/v1alpha1/client"
	v1 "github.com/crdgen/crdgen/golden/features/example.com/v1"
	v1client "github.com/crdgen/crdgen/golden/features/example.com/v1/client"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// modelKind is a kind that the model test writes.
type modelKind struct {
	kind     schema.GroupVersionKind
	resource string
	// menu is YAML in the shape of the object. A member whose name ends in "!" is required.
	// A list holds the choices for a value or, after "+", the items that a merging list may have.
	menu string
	// call makes one call of the SDK.
	call func(ctx context.Context, config *rest.Config, c modelCall) error
}

const (
	metadataMenu = `metadata!: {labels: {a: [p, q], b: [p]}, finalizers+: [example.com/a, example.com/b]}`
	specMenu     = `{project!: [p, q], destination!: {name: [p, q]}, revisionHistoryLimit: [0, 1],
		syncPolicy: {automated: {prune: [true, false], enabled: [true, false]}, syncOptions: [[], [p]]},
		source: {repoURL!: [p, q], path: [p, q], helm: {valuesObject: {a: {b: [1, null], c: [1]}, d: [1, {e: 1}]}}}}`
)

var modelKinds = []modelKind{
	{
		argocd.SchemeGroupVersion.WithKind("Application"), "applications",
		"{" + metadataMenu + ", spec!: " + specMenu + "}",
		func(ctx context.Context, config *rest.Config, c modelCall) error {
			sdk, _ := argocdclient.NewForConfig(config)
			return callOn(ctx, sdk.Applications(modelNamespace), c)
		},
	},
	{
		argocd.SchemeGroupVersion.WithKind("AppProject"), "appprojects",
		"{" + metadataMenu + `, spec!: {description: [p, q], sourceRepos: [[], [p], [p, q]],
			orphanedResources: {warn: [true, false], ignore: [[], [{name: p}]]}}}`,
		func(ctx context.Context, config *rest.Config, c modelCall) error {
			sdk, _ := argocdclient.NewForConfig(config)
			return callOn(ctx, sdk.AppProjects(modelNamespace), c)
		},
	},
	{
		argocd.SchemeGroupVersion.WithKind("ApplicationSet"), "applicationsets",
		"{" + metadataMenu + `, spec!: {generators!: [[], [{clusters: {}}]],
			template!: {metadata!: {labels: {a: [p, q]}}, spec!: ` + specMenu + "}}}",
		func(ctx context.Context, config *rest.Config, c modelCall) error {
			sdk, _ := argocdclient.NewForConfig(config)
			return callOn(ctx, sdk.ApplicationSets(modelNamespace), c)
		},
	},
	{
		v1.SchemeGroupVersion.WithKind("Worker"), "workers",
		"{" + metadataMenu + `, spec!: {image!: [p, q], mode: [Fast, safe-mode], replicas: [0, 2], zones+: [east, west],
			selector: [{app: p}, {app: q}],
			ports+: [{name!: [a], number!: [1, 2], tls: {secret: [p, q]}}, {name!: [b], number!: [1], tls: {secret: [p]}}]}}`,
		func(ctx context.Context, config *rest.Config, c modelCall) error {
			sdk, _ := v1client.NewForConfig(config)
			return callOn(ctx, sdk.Workers(modelNamespace), c)
		},
	},
}

// writer is the part of a kind's client that the model test calls.
type writer[T any, I, P json.Unmarshaler] interface {
	Create(context.Context, I, metav1.CreateOptions) (T, error)
	Apply(context.Context, I, metav1.ApplyOptions) (T, error)
	Patch(context.Context, P, metav1.ApplyOptions) (T, error)
	Update(context.Context, string, func(I) error, metav1.UpdateOptions) (T, error)
}

func decodedAs[T json.Unmarshaler](body *jsontree.Node) T {
	value := reflect.New(reflect.TypeFor[T]().Elem()).Interface().(T)
	if err := value.UnmarshalJSON(body.JSON()); err != nil {
		panic(err)
	}
	return value
}

func callOn[T any, I, P json.Unmarshaler](ctx context.Context, client writer[T, I, P], c modelCall) error {
	opts := metav1.ApplyOptions{Force: c.force}
	switch c.verb {
	case "Create":
		return failure(client.Create(ctx, decodedAs[I](c.body), create))
	case "Apply":
		return failure(client.Apply(ctx, decodedAs[I](c.body), opts))
	case "Patch":
		return failure(client.Patch(ctx, decodedAs[P](c.body), opts))
	}
	// This update depends on what it finds, so that a lost write would show.
	return failure(client.Update(ctx, c.body.Get("metadata", "name").Scalar(), func(in I) error {
		stored, err := jsontree.From(any(in).(json.Marshaler))
		if err != nil {
			return err
		}
		for _, member := range c.body.Get("spec").Children {
			stored.Get("spec").Set(member.Name, member)
		}
		return in.UnmarshalJSON(stored.JSON())
	}, update))
}

// randomObject picks a valid object from the menu. Each optional member has the given chance.
func (k modelKind) randomObject(r *rand.Rand, chance float64) *jsontree.Node {
	data, err := yaml.YAMLToJSON([]byte(k.menu))
	if err != nil {
		panic(err)
	}
	menu, _ := jsontree.Parse(data)
	object := pickFrom(r, menu, chance)
	object.Set("apiVersion", jsontree.NewString(k.kind.GroupVersion().String()))
	object.Set("kind", jsontree.NewString(k.kind.Kind))
	return object
}

func pickFrom(r *rand.Rand, menu *jsontree.Node, chance float64) *jsontree.Node {
	merges := strings.HasSuffix(menu.Name, "+")
	if menu.Kind == jsontree.Array && !merges {
		return menu.Children[r.IntN(len(menu.Children))]
	}
	picked := &jsontree.Node{Kind: menu.Kind, Text: menu.Text}
	for _, child := range menu.Children {
		if strings.HasSuffix(child.Name, "!") || r.Float64() < chance {
			value := *pickFrom(r, child, chance)
			value.Name = strings.TrimRight(child.Name, "!+")
			picked.Children = append(picked.Children, &value)
		}
	}
	if merges {
		r.Shuffle(len(picked.Children), func(i, j int) {
			picked.Children[i], picked.Children[j] = picked.Children[j], picked.Children[i]
		})
	}
	return picked
}

// leaves holds an object's content, path by path. A value that merges is there as a container.
type leaves map[string]string

const container = "container"

func leavesOf(object *jsontree.Node) leaves {
	all := leaves{}
	all.add("spec", object.Get("spec"))
	// The server keeps no empty metadata, so only the entries count.
	for _, name := range []string{"labels", "finalizers"} {
		all.add(name, object.Get("metadata", name))
		delete(all, name)
	}
	return all
}

func (all leaves) add(path string, n *jsontree.Node) {
	switch {
	case n == nil:
	case n.Kind == jsontree.Object && n.Name != "selector":
		all[path] = container
		for _, member := range n.Children {
			all.add(path+"."+member.Name, member)
		}
	case n.Name == "ports" || n.Name == "zones" || n.Name == "finalizers":
		all[path] = container
		for _, item := range n.Children {
			all.add(path+"["+item.Text+item.Get("name").Scalar()+"]", item)
		}
	default:
		all[path] = n.Key()
	}
}
