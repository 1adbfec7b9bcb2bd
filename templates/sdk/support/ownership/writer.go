package ownership

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crdgen/crdgen/templates/sdk/support/jsontree"
	"github.com/crdgen/crdgen/templates/sdk/support/validate"
)

// Program is the name that a program's default field managers start with. Apply uses
// it as it is. No other call does, since any other client of a program with that name
// writes under it too, and could not be told apart.
type Program string

// CreateManager returns the default manager of Create.
func (p Program) CreateManager() string { return string(p) + "-create" }

// UpdateManager returns the default manager of Update, whose fields a later Apply leaves in place.
func (p Program) UpdateManager() string { return string(p) + "-update" }

// PatchManager returns the default manager of a patch. An apply removes what its manager
// set before and now leaves out, and a manager for each set of fields never leaves any out.
func (p Program) PatchManager(fieldPaths []string) string {
	return fmt.Sprintf("%s-patch-%.6x", p, sha256.Sum256([]byte(strings.Join(fieldPaths, "\n"))))
}

var defaultSuffix = regexp.MustCompile(`^(-create|-update|-apply|-patch-[0-9a-f]{12}(-apply)?)$`)

// hasSuffixed reports whether a manager is one of the program's defaults that have a suffix.
func (p Program) hasSuffixed(manager string) bool {
	suffix, found := strings.CutPrefix(manager, string(p))
	return found && defaultSuffix.MatchString(suffix)
}

// Writer describes one Apply or Patch.
type Writer struct {
	Program Program
	Manager string
	// Whole is set for an Apply, whose configuration is the whole object.
	Whole bool
	Force bool
	// Schema is that of the kind's Input.
	Schema *validate.Schema
	// Rewriter is nil unless the kind has such a controller.
	Rewriter *Rewriter
}

// RewriteManager returns the manager for writing [Plan.Result]. The server records such
// a write apart from the applies, and the next plan takes the two records for one.
func (w Writer) RewriteManager() string {
	const suffix, longestManager = "-apply", 128
	return strings.ToValidUTF8(w.Manager[:min(len(w.Manager), longestManager-len(suffix))], "") + suffix
}

const clientSideApply = "kubectl-client-side-apply"

func (w Writer) usesDefaults() bool {
	return w.Manager == string(w.Program) || w.Program.hasSuffixed(w.Manager)
}

// claimsOn sorts the fields of a stored object by their standing. takesOver is set if some
// are adopted on grounds that will not last, so that the records have to change now.
func (w Writer) claimsOn(stored, configuration *jsontree.Node) (all claims, takesOver bool) {
	for _, r := range recordsOf(stored) {
		held := parseFields(r.Get("fieldsV1"))
		held.itself = false
		all = append(all, claim{r, outputOnly, held.takeOutputOnly(w.Schema)})
		standing := w.standingOf(r)
		switch {
		case w.Whole && w.Force && r.isUpdateBy(clientSideApply):
			standing, takesOver = adopted, true
		case w.usesDefaults() && w.createdUnderPlainName(r, held, stored):
			all = append(all, claim{r, foreign, w.takeOthersMetadata(r, held, stored, configuration)})
			standing = sibling
			if w.Whole {
				standing, takesOver = adopted, true
			}
		}
		all = append(all, claim{r, standing, held})
	}
	return w.Rewriter.markIn(all), takesOver
}

func (w Writer) standingOf(r record) standing {
	defaults := w.usesDefaults()
	switch {
	case r.isApplyBy(w.Manager):
		return applied
	case r.isUpdateBy(w.RewriteManager()):
		return adopted
	case defaults && w.Whole && r.isUpdateBy(w.Program.CreateManager()):
		return adopted
	case defaults && (r.isApplyBy(string(w.Program)) || w.Program.hasSuffixed(r.manager())):
		return sibling
	// A name that the caller chose stands for one writer, whatever the call.
	case !defaults && w.Whole && r.isUpdateBy(w.Manager):
		return adopted
	case !defaults && r.manager() == w.Manager:
		return sibling
	}
	return foreign
}

// createdUnderPlainName reports whether a record comes from a Create under the program's
// name alone: one that chose that name, or that was made before Create had a suffix.
func (w Writer) createdUnderPlainName(r record, held *fields, stored *jsontree.Node) bool {
	if !r.isUpdateBy(string(w.Program)) {
		return false
	}
	// The first Apply takes that record over, so one that stands beside it is another client's.
	if slices.ContainsFunc(recordsOf(stored), func(other record) bool {
		return other.isApplyBy(string(w.Program)) || other.isUpdateBy(w.Program.CreateManager())
	}) {
		return false
	}
	// Another client of that name adds to the same record. The generation shows that it
	// has written nothing but metadata.
	untouched := !writtenSinceCreation(r, stored) || stored.Get("metadata", "generation").Scalar() == "1"
	return (untouched || w.Force) && madeTheObject(held, stored)
}

// madeTheObject reports whether a record added the spec or, in a kind without one, any content.
func madeTheObject(held *fields, stored *jsontree.Node) bool {
	if stored.Get("spec") != nil {
		spec := held.child(memberStep + "spec")
		return spec != nil && spec.itself
	}
	for step := range held.children {
		if step != memberStep+"metadata" {
			return true
		}
	}
	return false
}

// takeOthersMetadata removes from the creator's record what another client may have added
// to it: the metadata that the configuration lacks, if there is a sign of such a client.
// Times are whole seconds and an operator adds its finalizer within one, so that is a sign too.
func (w Writer) takeOthersMetadata(r record, held *fields, stored, configuration *jsontree.Node) *fields {
	_, wanted := w.merge(new(Plan), nil, nil, configuration)
	metadata := held.take("metadata")
	unwanted := metadata.takeAllBut(wanted)
	held.addAll(metadata)
	finalizers := unwanted.child(memberStep + "metadata").child(memberStep + "finalizers")
	if writtenSinceCreation(r, stored) || !finalizers.empty() {
		return unwanted
	}
	held.addAll(unwanted)
	return new(fields)
}

// writtenSinceCreation compares as text, since the server writes every time in UTC.
func writtenSinceCreation(r record, stored *jsontree.Node) bool {
	return r.Get("time").Scalar() > stored.Get("metadata", "creationTimestamp").Scalar()
}
