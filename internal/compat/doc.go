// Package compat compares two releases of a set of CRDs, and says what each change breaks.
//
// It lays the two releases' schemas side by side, as a list of places, and goes over that
// twice. The first pass knows only schemas, and finds what breaks objects: what was valid may
// now be refused, pruned or read differently. The second knows the generated types, and finds what
// breaks source code. Last, the changes that one shared type shows at many paths become one finding.
package compat
