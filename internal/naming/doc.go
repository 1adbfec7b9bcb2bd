// Package naming gives an identifier to everything in the type graph.
//
// It runs once every use of a type is known. Names are handed out in rounds, so that nothing
// takes a name that something else has a better claim to: first those in the user's overrides,
// then those in the lock, the kinds', the preset's, and last the ones that this package makes up.
//
// It returns the lock's next entries, by which the same things get the same names next time.
package naming
