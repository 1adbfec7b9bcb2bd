version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, lll, misspell, nilerr, nolintlint, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    lll: {line-length: 120, tab-width: 4}
  exclusions:
    # Generated code is the product, so it is held to the same standard.
    generated: disable
    presets: [std-error-handling]
    rules:
      # A test's table reads best with a row to a line, and a CRD decides how long a generated line is.
      - path: (_test\.go|golden/|sdktest/|bench/)
        linters: [lll]
      # A marker has to be on one line.
      - source: '^// \+kubebuilder:'
        linters: [lll]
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
