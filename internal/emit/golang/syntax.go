package golang

import (
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/crdgen/crdgen/internal/emit"
	"github.com/crdgen/crdgen/internal/graph"
	"github.com/crdgen/crdgen/internal/ir"
	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
)

// MetaV1 is the import path of metav1.
const MetaV1 = "k8s.io/apimachinery/pkg/apis/meta/v1"

// Syntax spells an SDK's types and values in Go.
type Syntax struct {
	// Root is the import path of the SDK's folder.
	Root string
	// Package is the import path of the declared types, or empty inside their own package.
	Package string
}

// NewFile starts a file that knows the names of the SDK's shared packages.
func (s Syntax) NewFile(packageName string) *jen.File {
	f := jen.NewFile(packageName)
	f.ImportAlias(MetaV1, "metav1")
	f.ImportName(s.Root+"/crd", "crd")
	for _, name := range []string{"clone", "codec", "validate"} {
		f.ImportName(s.Root+"/internal/"+name, name)
	}
	return f
}

// Render returns a file's formatted source.
func (s Syntax) Render(f *jen.File) ([]byte, error) {
	var source strings.Builder
	if err := f.Render(&source); err != nil {
		return nil, err
	}
	return joinFiles(s.Root, source.String())
}

// CRD returns an identifier of the SDK's crd package.
func (s Syntax) CRD(name string) *jen.Statement { return jen.Qual(s.Root+"/crd", name) }

func (s Syntax) internal(pkg, name string) *jen.Statement {
	return jen.Qual(s.Root+"/internal/"+pkg, name)
}

// Declared returns an identifier of the package that declares the types.
func (s Syntax) Declared(name string) *jen.Statement {
	if s.Package == "" {
		return jen.Id(name)
	}
	return jen.Qual(s.Package, name)
}

// Type returns a type expression.
func (s Syntax) Type(t *Type) *jen.Statement {
	switch {
	case t.Declared() != "":
		return s.Declared(t.Declared())
	case t.External != nil:
		return jen.Qual(t.External.ImportPath, t.External.Name)
	case t.Sort == FreeForm:
		return s.CRD("JSON")
	case t.Sort == Pointer:
		return jen.Op("*").Add(s.Type(t.Elem))
	case t.Sort == Slice:
		return jen.Index().Add(s.Type(t.Elem))
	case t.Sort == Map:
		return jen.Map(jen.String()).Add(s.Type(t.Elem))
	case t.Sort == Nullable:
		return s.CRD("Nullable").Types(s.Type(t.Elem))
	case sharedScalars[t.Form] != "":
		return s.CRD(sharedScalars[t.Form])
	}
	return jen.Id(builtinScalars[t.Form])
}

// Scalar returns a value of a scalar type, and reports whether the value fits. It is
// an untyped constant where it can be, and spelled by text if it is a string.
func (s Syntax) Scalar(
	t *Type,
	value *jsontree.Node,
	text func(string) *jen.Statement,
) (code *jen.Statement, typed, fits bool) {
	isString, isNumber := value.Is(jsontree.String), value.Is(jsontree.Number)
	if t.Enum != nil && (isString && t.Form == ir.String || isNumber && t.Form != ir.String) {
		for _, constant := range t.Enum.Constants {
			if isString && constant.Value == value.Text || isNumber && constant.Value == value.Key() {
				return s.Declared(constant.Name), true, true
			}
		}
	}
	switch t.Form {
	case ir.Bool:
		return verbatim(value.Scalar()), true, value.Is(jsontree.Bool)
	case ir.String, ir.Time, ir.Bytes:
		return text(value.Scalar()), t.Form == ir.String && t.Enum == nil, isString
	case ir.Float:
		_, err := strconv.ParseFloat(value.Scalar(), 64)
		return verbatim(value.Scalar()), false, isNumber && err == nil
	case ir.Int32:
		_, err := strconv.ParseInt(value.Key(), 10, 32)
		return verbatim(value.Key()), false, err == nil
	case ir.Quantity:
		if isString {
			return s.CRD("QuantityOf").Call(text(value.Text)), true, true
		}
		code, _, fits = s.Scalar(&Type{Form: ir.IntOrString}, value, text)
		return s.CRD("Quantity").Call(code), true, fits
	case ir.IntOrString:
		if isString {
			return s.CRD("FromString").Call(text(value.Text)), true, true
		}
		code, _, fits = s.Scalar(&Type{Form: ir.Int64}, value, text)
		return s.CRD("FromInt").Call(code), true, fits
	}
	_, err := strconv.ParseInt(value.Key(), 10, 64)
	return verbatim(value.Key()), false, err == nil && t.Form == ir.Int64
}

// Quoted returns a string literal on one line.
func Quoted(text string) *jen.Statement {
	if readsBetterRaw(text) {
		return Backquoted(text)
	}
	return jen.Lit(text)
}

func readsBetterRaw(text string) bool {
	return strings.ContainsAny(text, `"\`) && strconv.CanBackquote(text) && emit.Printable(text) == text
}

// Backquoted returns a raw string literal. The text must not hold a backquote.
func Backquoted(text string) *jen.Statement { return verbatim("`" + text + "`") }

// verbatim returns one literal in a spelling that jennifer would not choose, such as a number from JSON.
func verbatim(literal string) *jen.Statement { return jen.Op(literal) }

// Keyed returns an element of a struct literal.
func Keyed(field string, value jen.Code) *jen.Statement { return jen.Id(field).Op(":").Add(value) }

func quotedAll(texts []string) []jen.Code {
	codes := make([]jen.Code, len(texts))
	for i, text := range texts {
		codes[i] = Quoted(text)
	}
	return codes
}

// Lines returns the braces of a composite literal with one element to a line.
func Lines(elements ...jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, elements...)
}

// oneLine returns the body of a function that has one statement. gofmt keeps it on one line if it is short.
func oneLine(statement jen.Code) *jen.Statement { return jen.Values(statement) }

// method starts a method on a pointer to the struct.
func method(f *jen.File, receiver string, s *graph.Struct, name string) *jen.Statement {
	return f.Func().Params(jen.Id(receiver).Add(pointerTo(s))).Id(name)
}

// methodValue returns a method as a function whose first argument is the receiver.
func methodValue(typeName, name string) *jen.Statement {
	return jen.Parens(jen.Op("*").Id(typeName)).Dot(name)
}

func pointerTo(s *graph.Struct) *jen.Statement { return jen.Op("*").Id(s.Name) }

func member(variable, name string) *jen.Statement { return jen.Id(variable).Dot(name) }

func address(variable, field string) *jen.Statement { return jen.Op("&").Id(variable).Dot(field) }
