version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, misspell, nilerr, nolintlint, unconvert, unparam, usestdlibvars, wastedassign]
  exclusions:
    # Generated code is the product, so it is held to the same standard.
    generated: disable
    presets: [std-error-handling]
    rules:
      # These files tell staticcheck so themselves, in a form that golangci-lint does not read.
      - path: golden/features(_test\.go|/.*/client/client\.go)
        text: "SA1019: .*Archives are going away"
formatters:
  enable: [gofmt]
  exclusions:
    generated: disable
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
