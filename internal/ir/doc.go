// Package ir holds the data that passes between crdgen's stages.
//
// A [Resource] and its [Schema] say what a CRD means, with no Go names. A
// [Package] says what to declare for them, with every name decided. [Override]
// and [Pins] steer the step from the first to the second.
package ir
