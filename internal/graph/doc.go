// Package graph decides which schemas are one type, for every language alike.
//
// A CRD spells a shape out again at each path: a large one can hold sixty copies. [Build]
// walks the kinds, shallow paths first and status last, and gives each field the first type
// that applies:
//
//  1. the one that a user's override names;
//  2. the one that the lock has for the field;
//  3. the one that a preset names;
//  4. that of an equal copy of the same type of Kubernetes' own;
//  5. that of an equal schema under the same property name, in the singular;
//  6. a new one.
//
// A name from an override or the lock serves here only to tell which paths belong together.
// The graph records it, along with every use of each type, and the naming stage decides.
//
// From the types that the server returns, Build then derives two variants: the Input, which
// lacks what is output-only, and the Patch, in which what merges is optional.
//
// Once the types have names, [UseExisting] can put types from outside the SDK in their place.
package graph
