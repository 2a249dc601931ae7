// Command notices writes the licences of Go and of the modules that one build of a program links.
//
//	go run ./scripts/notices PACKAGE GOOS GOARCH FILE
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	licenceName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying)([-._].*)?$`)
	noticeName  = regexp.MustCompile(`(?i)^(notice|patents|copyright)(\.txt|\.md)?$`)
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 5 {
		log.Fatal("usage: notices PACKAGE GOOS GOARCH FILE")
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3], os.Args[4]); err != nil {
		log.Fatal("notices: ", err)
	}
}

func run(program, goos, goarch, path string) error {
	works, err := linked(program, goos, goarch)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	fmt.Fprintf(&text, "This build for %s/%s contains the following software, under these terms.\n", goos, goarch)
	for _, w := range works {
		if err := w.writeTerms(&text); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, text.Bytes(), 0o644)
}

// work is a module, or Go itself.
type work struct {
	Path, Version, Dir string
	Main               bool

	folders map[string]bool // of its linked packages and those above them: each may have terms of its own
}

// linked lists the works in the order of their paths, which puts Go first.
func linked(program, goos, goarch string) ([]*work, error) {
	var toolchain struct{ GOROOT, GOVERSION string }
	out, err := goCommand(goos, goarch, "env", "-json", "GOROOT", "GOVERSION")
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(out, &toolchain); err != nil {
		return nil, err
	}
	if out, err = goCommand(goos, goarch, "list", "-mod=readonly", "-deps", "-json=Dir,Module", program); err != nil {
		return nil, err
	}
	works := map[string]*work{}
	for packages := json.NewDecoder(bytes.NewReader(out)); packages.More(); {
		var p struct {
			Dir    string
			Module *work
		}
		if err := packages.Decode(&p); err != nil {
			return nil, err
		}
		if p.Module == nil { // the standard library, whose vendored packages have Go's own terms
			p.Dir, p.Module = toolchain.GOROOT, &work{Path: "Go", Version: toolchain.GOVERSION, Dir: toolchain.GOROOT}
		}
		if works[p.Module.Path] == nil {
			p.Module.folders = map[string]bool{}
			works[p.Module.Path] = p.Module
		}
		w := works[p.Module.Path]
		for dir := p.Dir; len(dir) >= len(w.Dir); dir = filepath.Dir(dir) {
			w.folders[dir] = true
		}
		if w.Main { // its own licence ships apart, but a package may hold others' data
			delete(w.folders, w.Dir)
		}
	}
	return slices.SortedFunc(maps.Values(works), func(a, b *work) int { return strings.Compare(a.Path, b.Path) }), nil
}

func (w *work) writeTerms(text *bytes.Buffer) error {
	licensed := w.Main
	for _, dir := range slices.Sorted(maps.Keys(w.folders)) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			name := entry.Name()
			isLicence := licenceName.MatchString(name) && filepath.Ext(name) != ".go"
			if entry.IsDir() || !isLicence && !noticeName.MatchString(name) {
				continue
			}
			path := filepath.Join(dir, name)
			terms, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			licensed = licensed || isLicence && dir == w.Dir
			fmt.Fprintf(text, "\n\n======== %s: %s\n\n%s", strings.TrimSpace(w.Path+" "+w.Version), filepath.ToSlash(path[len(w.Dir)+1:]), terms)
		}
	}
	if !licensed {
		return fmt.Errorf("%s %s has no licence file in %s, so it may not be distributed", w.Path, w.Version, w.Dir)
	}
	return nil
}

func goCommand(goos, goarch string, args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=0")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", args[0], err)
	}
	return out, nil
}
