// Package typescript tests the TypeScript and Pulumi output against the real compiler, formatter and
// libraries. Run it with "make test-typescript", which installs those.
package typescript
