package source

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // It is the one auth-provider that kubectl still has.
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// A page of large CRDs runs to tens of megabytes.
const pageSize = "25"

// cluster returns each page of the cluster's CRDs as a file.
func (r *Reader) cluster(ctx context.Context, source string) ([]File, error) {
	_, contextName, _ := strings.Cut(source, ":")
	client, err := clusterClient(contextName)
	if err != nil {
		return nil, fmt.Errorf("%s: %s; check your kubeconfig", source, scrubbed(err.Error()))
	}
	r.report("listing the CRDs of " + source)
	var pages []File
	for next := ""; ; {
		request := client.Get().Resource("customresourcedefinitions")
		result := request.Param("limit", pageSize).Param("continue", next).Do(ctx)
		if err := result.Error(); err != nil {
			if failed, ok := errors.AsType[*url.Error](err); ok {
				err = fmt.Errorf("cannot reach %s: %w", shown(client.Get().URL()), failed.Err)
			}
			return nil, fmt.Errorf("%s: %s", source, scrubbed(err.Error()))
		}
		content, _ := result.Raw()
		var page struct {
			Metadata struct {
				Continue string `json:"continue"`
			} `json:"metadata"`
		}
		if err := json.Unmarshal(content, &page); err != nil {
			return nil, fmt.Errorf("%s: the reply is not a list of CRDs: %w", source, err)
		}
		pages = append(pages, File{Name: source, Content: content})
		if next = page.Metadata.Continue; next == "" {
			return pages, nil
		}
	}
}

var lineInMessage = regexp.MustCompile(`: line \d+`)

func clusterClient(contextName string) (*rest.RESTClient, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	for _, file := range rules.GetLoadingPrecedence() {
		// The parser's message quotes the file, tokens and all.
		if content, err := os.ReadFile(file); err == nil {
			if _, err := clientcmd.Load(content); err != nil {
				return nil, fmt.Errorf("%s is malformed%s", file, lineInMessage.FindString(err.Error()))
			}
		}
	}
	overrides := &clientcmd.ConfigOverrides{CurrentContext: contextName}
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("no cluster is configured")
	} else if err != nil {
		return nil, err
	}
	if config.Timeout, err = timeout(); err != nil {
		return nil, err
	}
	scheme := runtime.NewScheme()
	metav1.AddToGroupVersion(scheme, apiextensionsv1.SchemeGroupVersion)
	config.APIPath, config.GroupVersion, config.QPS = "/apis", &apiextensionsv1.SchemeGroupVersion, -1
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	config.UserAgent = "crdgen"
	return rest.RESTClientFor(config)
}
