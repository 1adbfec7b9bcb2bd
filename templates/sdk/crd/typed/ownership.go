package typed

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/csaupgrade"

	"github.com/crdgen/crdgen/templates/sdk/crd"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

func hasUpdateEntry(entries []metav1.ManagedFieldsEntry, manager string) bool {
	return slices.ContainsFunc(entries, func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Manager == manager && entry.Operation == metav1.ManagedFieldsOperationUpdate && entry.Subresource == ""
	})
}

// ownFields returns the manager's records for one operation: one for each API version that it used.
func (a application) ownFields(stored *jsontree.Node, operation metav1.ManagedFieldsOperationType) (records []*jsontree.Node) {
	for _, entry := range stored.Get("metadata", "managedFields").Items() {
		if entry.Get("manager").Scalar() == a.opts.FieldManager && entry.Get("operation").Scalar() == string(operation) && entry.Get("subresource") == nil {
			records = append(records, entry.Get("fieldsV1"))
		}
	}
	return records
}

// adoptUpdates makes the fields that the manager created or updated count as
// applied by it. Status is left out: an apply never holds it, and so would erase it.
func (a application) adoptUpdates(ctx context.Context) error {
	manager := a.opts.FieldManager
	_, err := a.rewrite(ctx, a.name, metav1.UpdateOptions{}, func(stored *jsontree.Node) error {
		entries := stored.Get("metadata", "managedFields")
		for _, fields := range a.ownFields(stored, metav1.ManagedFieldsOperationUpdate) {
			fields.Delete("f:status")
		}
		var object metav1.PartialObjectMetadata
		if err := crd.JSON(entries.JSON()).Decode(&object.ManagedFields); err != nil || entries == nil {
			return err
		}
		if err := csaupgrade.UpgradeManagedFields(&object, sets.New(manager), manager); err != nil {
			return err
		}
		upgraded, err := jsontree.Parse(crd.MustJSON(object.ManagedFields))
		if err == nil {
			stored.Get("metadata").Set("managedFields", upgraded)
		}
		return err
	})
	return err
}
