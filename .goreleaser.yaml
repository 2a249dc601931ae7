version: 2
project_name: cc4u

# What is generated goes to build/, since GoReleaser wants dist/ empty.
before:
  hooks:
    - go mod tidy -diff
    - sh scripts/completions.sh build/completions

builds:
  - main: ./cmd/cc4u
    env: [CGO_ENABLED=0]
    goos: [windows, darwin, linux]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X cc4u/internal/cli.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      post: go run ./scripts/notices ./cmd/cc4u {{ .Os }} {{ .Arch }} build/{{ .Os }}_{{ .Arch }}/THIRD-PARTY-LICENSES.txt

archives:
  - name_template: 'cc4u_{{ .Version }}_{{ replace .Os "darwin" "macos" }}_{{ .Arch }}'
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    # No version in the folder's name: an upgrade keeps the path, which the PATH and the Editor's window hold.
    wrap_in_directory: cc4u
    files:
      - LICENSE
      - README*.md
      - docs
      - examples
      - src: build/completions/*
        dst: completions
      - src: build/{{ .Os }}_{{ .Arch }}/THIRD-PARTY-LICENSES.txt
        strip_parent: true

checksum:
  name_template: checksums.txt

changelog:
  sort: asc

release:
  draft: true
  prerelease: auto
