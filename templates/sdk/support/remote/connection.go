// Package remote makes the client's requests, on encoded objects. The typed client and
// a preset's operations are both built on it.
package remote

import (
	"cmp"
	"net/http"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/rest"

	"github.com/crdgen/crdgen/templates/sdk/support/ownership"
)

// Connection reaches one version of one API group.
type Connection struct {
	rest  rest.Interface
	group string
	// program gives the field managers for writes that name none.
	program ownership.Program
	// rewriter is nil unless the resource has a controller that respells what users write.
	rewriter *ownership.Rewriter
}

// Group returns the API group.
func (c *Connection) Group() string { return c.group }

// Program returns the name of the program that makes the requests.
func (c *Connection) Program() ownership.Program { return c.program }

// WithRewriter returns a copy whose applies allow for the given controller.
func (c *Connection) WithRewriter(rewriter *ownership.Rewriter) *Connection {
	copied := *c
	copied.rewriter = rewriter
	return &copied
}

// Connect prepares a connection, without a request. A nil httpClient is made from the config.
func Connect(config *rest.Config, httpClient *http.Client, version schema.GroupVersion) (*Connection, error) {
	config = rest.CopyConfig(config)
	// The scheme is only for errors. Objects decode themselves.
	scheme := runtime.NewScheme()
	metav1.AddToGroupVersion(scheme, version)
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	config.APIPath, config.GroupVersion = "/apis", &version
	config.ContentType, config.AcceptContentTypes = runtime.ContentTypeJSON, runtime.ContentTypeJSON
	config.UserAgent = cmp.Or(config.UserAgent, rest.DefaultKubernetesUserAgent())
	if config.QPS == 0 && config.Burst == 0 {
		config.QPS = -1
	}
	if httpClient == nil {
		var err error
		if httpClient, err = rest.HTTPClientFor(config); err != nil {
			return nil, err
		}
	}
	client, err := rest.RESTClientForConfigAndClient(config, httpClient)
	if err != nil {
		return nil, err
	}
	// The server allows 128 bytes, and suffixes are added to this.
	program, _, _ := strings.Cut(config.UserAgent, "/")
	program = strings.ToValidUTF8(program[:min(len(program), 96)], "")
	return &Connection{rest: client, group: version.Group, program: ownership.Program(cmp.Or(program, "client"))}, nil
}
