// Package templates embeds the parts of an SDK that do not vary by field.
//
// The sdk folder is ordinary Go, compiled and tested where it stands, and copied
// into every SDK; its support folder becomes the SDK's internal folder. The package
// folder holds text templates, for what varies by kind, and crdtest those of the test server.
// The typescript folder holds the frame of a TypeScript file, with its helpers.
//
// Each folder in presets holds all that crdgen knows about one project: preset.yaml has its
// overrides, release.yaml says where its CRDs are, the text templates add helpers to its
// types and its client, and the Go package behind those is copied into the SDK's crd folder.
package templates

import "embed"

// ImportPath is the prefix of the imports in the sdk folder that an SDK's own replaces.
const ImportPath = "github.com/crdgen/crdgen/templates/sdk"

// Files holds the folders.
//
//go:embed sdk package crdtest presets typescript
var Files embed.FS
