// Package typescript spells the named type graph in TypeScript, with or without Pulumi's resource classes.
//
// Each version of a group is one file. What varies by CRD is built here, as a [layout] that breaks
// lines where prettier would. The helpers at the end of each file are in templates/typescript.
package typescript
