version: 2
project_name: crdgen
builds:
  - main: ./cmd/crdgen
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    # The version comes from the tag, through Go's build info.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, CHANGELOG.md, crdgen.schema.json, docs/*]
changelog:
  disable: true
