// Package bench measures crdgen and the code that it generates. Each benchmark takes
// turns with its baseline, and reports the ratio of their medians.
package bench
