package compat_test

import (
	"reflect"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// judged lists, for each of the CRD's Go types, the fields that a comparison goes by.
var judged = map[string]string{
	"CustomResourceDefinition":        "Spec Status",
	"CustomResourceDefinitionStatus":  "StoredVersions",
	"CustomResourceDefinitionSpec":    "Group Names Scope Versions Conversion PreserveUnknownFields",
	"CustomResourceDefinitionNames":   "Plural Singular ShortNames Kind ListKind Categories",
	"CustomResourceDefinitionVersion": "Name Served Storage Deprecated Schema Subresources AdditionalPrinterColumns SelectableFields",
	"CustomResourceConversion":        "Strategy",
	"CustomResourceValidation":        "OpenAPIV3Schema",
	"CustomResourceSubresources":      "Status Scale",
	"CustomResourceSubresourceScale":  "SpecReplicasPath StatusReplicasPath LabelSelectorPath",
	"CustomResourceColumnDefinition":  "Name Type JSONPath",
	"SelectableField":                 "JSONPath",
	"JSONSchemaProps": `Ref Description Type Format Default Maximum ExclusiveMaximum Minimum ExclusiveMinimum MaxLength MinLength Pattern
		MaxItems MinItems UniqueItems MultipleOf Enum MaxProperties MinProperties Required Items AllOf OneOf AnyOf Not Properties
		AdditionalProperties PatternProperties Dependencies AdditionalItems Definitions Nullable
		XPreserveUnknownFields XEmbeddedResource XIntOrString XListMapKeys XListType XMapType XValidations`,
	"JSONSchemaPropsOrArray":       "Schema",
	"JSONSchemaPropsOrBool":        "Allows Schema",
	"JSONSchemaPropsOrStringArray": "Schema Property",
	"JSON":                         "Raw",
	"ValidationRule":               "Rule OptionalOldSelf",
}

// ignored gives the reason for each of the others.
var ignored = map[string]string{
	"CustomResourceDefinition.TypeMeta CustomResourceDefinition.ObjectMeta":                                                                    "no object depends on them",
	"CustomResourceDefinitionStatus.Conditions CustomResourceDefinitionStatus.AcceptedNames CustomResourceDefinitionStatus.ObservedGeneration": "the server derives them",
	"CustomResourceDefinitionVersion.DeprecationWarning":                                                                                       "it only words a warning",
	"CustomResourceConversion.Webhook":                                                                                                         "it is each cluster's own address, and does not say what the webhook does",
	"CustomResourceColumnDefinition.Format CustomResourceColumnDefinition.Description CustomResourceColumnDefinition.Priority":                 "they only style kubectl's table",
	"JSONSchemaProps.ID JSONSchemaProps.Schema JSONSchemaPropsOrArray.JSONSchemas":                                                             "a server refuses a CRD that has one",
	"JSONSchemaProps.Title JSONSchemaProps.Example JSONSchemaProps.ExternalDocs":                                                               "they are documentation",
	"ValidationRule.Message ValidationRule.MessageExpression ValidationRule.Reason ValidationRule.FieldPath":                                   "they only word a refusal",
}

// TestEveryFieldOfACRDIsAccountedFor fails when a new release of Kubernetes adds one.
func TestEveryFieldOfACRDIsAccountedFor(t *testing.T) {
	isJudged := map[string]bool{}
	for fields := range ignored {
		for field := range strings.FieldsSeq(fields) {
			isJudged[field] = false
		}
	}
	for holder, fields := range judged {
		for field := range strings.FieldsSeq(fields) {
			isJudged[holder+"."+field] = true
		}
	}
	seen := map[reflect.Type]bool{}
	var visit func(reflect.Type)
	visit = func(holder reflect.Type) {
		for holder.Kind() == reflect.Pointer || holder.Kind() == reflect.Slice || holder.Kind() == reflect.Map {
			holder = holder.Elem()
		}
		if holder.Kind() != reflect.Struct || seen[holder] {
			return
		}
		seen[holder] = true
		for field := range holder.Fields() {
			if goesBy, listed := isJudged[holder.Name()+"."+field.Name]; !listed {
				t.Errorf("%s.%s is neither judged nor ignored", holder.Name(), field.Name)
			} else if goesBy {
				visit(field.Type)
			}
		}
	}
	visit(reflect.TypeFor[apiextensionsv1.CustomResourceDefinition]())
}
