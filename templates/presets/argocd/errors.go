package argocd

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

var (
	// ErrOperationPending refuses a sync while another operation is requested or running.
	ErrOperationPending = errors.New("another operation is in progress")
	// ErrOperationFailed ends a wait on an operation that failed.
	ErrOperationFailed = errors.New("the operation failed")
	// ErrNoOperation says that there is no operation to wait for, or to terminate.
	ErrNoOperation = errors.New("no operation was requested")
	// ErrDeleting ends a sync of, or a wait on, an object that is being deleted.
	ErrDeleting = errors.New("it is being deleted")
	// ErrBlocked ends a wait when nothing more will happen without a person.
	ErrBlocked = errors.New("blocked")
	// ErrDegraded ends a wait for health when the Application stays Degraded.
	ErrDegraded = errors.New("degraded")
	// ErrGenerated follows the deletion of an Application that an ApplicationSet makes.
	ErrGenerated = errors.New("it belongs to an ApplicationSet")
)

func blocked(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrBlocked, fmt.Sprintf(format, args...))
}

// oneLine makes text from the cluster safe to print. It may hold a chart's own output.
func oneLine(n *jsontree.Node) string {
	words := strings.FieldsFunc(n.Scalar(), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return strings.Join(words, " ")
}

// listed names some resources, such as "Deployment web, Service web and 3 more".
func listed(resources []*jsontree.Node) string {
	const most = 8
	var names []string
	for _, resource := range resources[:min(len(resources), most)] {
		name := oneLine(resource.Get("kind")) + " " + oneLine(resource.Get("name"))
		if message := oneLine(resource.Get("health", "message")); message != "" {
			name += " (" + message + ")"
		}
		names = append(names, name)
	}
	text := strings.Join(names, ", ")
	if len(resources) > most {
		text += fmt.Sprintf(" and %d more", len(resources)-most)
	}
	return text
}
