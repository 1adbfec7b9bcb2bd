// Package ir holds the data that passes between crdgen's early stages, and its last.
//
// A [Resource] and its [Schema] say what a CRD means, in no programming language's terms.
// An [Override], a [Preset] and the lock's [Pins] steer how those become types and names.
// A [File] is what an emitter makes of the result.
package ir
