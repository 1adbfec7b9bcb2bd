// Package e2e tests generated code against a real API server, which runs inside the
// test. It is a module of its own, to keep that server out of crdgen's requirements.
package e2e
