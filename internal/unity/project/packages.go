package project

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/textfile"
)

// Package is a dependency of the project.
type Package struct {
	Name    string
	Version string // or a Git or file: address
}

// Packages returns the manifest's dependencies by name. A project with no manifest has none.
func (p *Project) Packages() ([]Package, error) {
	var manifest struct{ Dependencies map[string]string }
	err := p.readJSON("Packages/manifest.json", &manifest)
	var packages []Package
	for _, name := range slices.Sorted(maps.Keys(manifest.Dependencies)) {
		packages = append(packages, Package{name, manifest.Dependencies[name]})
	}
	return packages, err
}

// PackageNames returns every package that the project is known to have: declared, locked or embedded.
// What can't be read is left out, and is one of a snapshot's Problems.
func (p *Project) PackageNames() []string {
	declared, _ := p.Packages()
	locked, _ := p.lockedVersions()
	names := slices.AppendSeq(slices.Collect(maps.Keys(locked)), maps.Keys(p.embeddedPackages()))
	for _, pkg := range declared {
		names = append(names, pkg.Name)
	}
	return names
}

func (p *Project) readJSON(path string, into any) error {
	if err := readJSON(p.abs(path), into); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func readJSON(name string, into any) error {
	data, err := readFile(name)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(textfile.String(data)), into)
}

// mount is a folder on disk, and the path under which Unity shows it.
type mount struct {
	path, dir string
	modified  int64 // of a folder of the package cache
}

// layout is where a project's files are.
type layout struct {
	own, cached []mount
	missing     []string // packages
	problems    []error
}

// layout follows Unity's order: an embedded package hides a file: one, which hides a cached one.
func (p *Project) layout() layout {
	declared, manifestErr := p.Packages()
	versions, lockErr := p.lockedVersions()
	for _, pkg := range declared {
		versions[pkg.Name] = pkg.Version
	}
	l := layout{own: []mount{{path: "Assets", dir: p.abs("Assets")}, {path: "ProjectSettings", dir: p.abs("ProjectSettings")}}}
	l.problems = slices.DeleteFunc([]error{manifestErr, lockErr}, func(err error) bool { return err == nil })

	local := p.embeddedPackages()
	for _, pkg := range declared {
		if dir := p.localFolder(pkg.Version); dir != "" && local[pkg.Name] == "" {
			local[pkg.Name] = dir
		}
	}
	for _, name := range slices.Sorted(maps.Keys(local)) {
		l.own = append(l.own, mount{path: "Packages/" + name, dir: local[name]})
	}
	cached := p.packageCache(versions)
	for _, name := range slices.Sorted(maps.Keys(cached)) {
		if local[name] == "" {
			l.cached = append(l.cached, cached[name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(versions)) {
		holdsNoAssets := strings.HasPrefix(name, "com.unity.modules.") || strings.HasPrefix(name, "com.unity.feature.")
		if !holdsNoAssets && local[name] == "" && cached[name].dir == "" {
			l.missing = append(l.missing, name)
		}
	}
	return l
}

// lockedVersions includes the dependencies of dependencies.
func (p *Project) lockedVersions() (map[string]string, error) {
	var lock struct {
		Dependencies map[string]struct{ Version string }
	}
	err := p.readJSON("Packages/packages-lock.json", &lock)
	versions := map[string]string{}
	for name, locked := range lock.Dependencies {
		versions[name] = locked.Version
	}
	return versions, err
}

// embeddedPackages maps names to folders. A folder need not be named as its package.
func (p *Project) embeddedPackages() map[string]string {
	dirs := map[string]string{}
	folders, _ := os.ReadDir(p.abs("Packages"))
	for _, folder := range folders {
		if folder.Type().IsRegular() || Ignored(folder.Name()) {
			continue
		}
		var manifest struct{ Name string }
		dir := p.abs("Packages/" + folder.Name())
		if err := readJSON(filepath.Join(dir, "package.json"), &manifest); !errors.Is(err, fs.ErrNotExist) && isDir(dir) {
			dirs[cmp.Or(manifest.Name, folder.Name())] = dir
		}
	}
	return dirs
}

// localFolder returns the folder of a file: dependency, or "". Unity unpacks a tarball into the cache.
func (p *Project) localFolder(version string) string {
	dir, isLocal := strings.CutPrefix(version, "file:")
	if dir = filepath.FromSlash(strings.ReplaceAll(dir, `\`, "/")); !filepath.IsAbs(dir) {
		dir = filepath.Join(p.Root, "Packages", dir)
	}
	if !isLocal {
		return ""
	}
	if _, err := os.Stat(filepath.Join(dir, "package.json")); err != nil {
		return ""
	}
	return filepath.Clean(dir)
}

// packageCache picks a folder for each name: that of the wanted version, or else the newest.
func (p *Project) packageCache(versions map[string]string) map[string]mount {
	mounts, exact := map[string]mount{}, map[string]bool{}
	folders, _ := os.ReadDir(p.abs("Library/PackageCache"))
	for _, folder := range folders {
		name, version, _ := strings.Cut(folder.Name(), "@")
		dir := p.abs("Library/PackageCache/" + folder.Name())
		info, err := os.Stat(dir)
		if err != nil || !info.IsDir() || Ignored(folder.Name()) || exact[name] {
			continue
		}
		exact[name] = version != "" && version == versions[name]
		if modified := info.ModTime().UnixNano(); exact[name] || modified >= mounts[name].modified {
			mounts[name] = mount{"Packages/" + name, dir, modified}
		}
	}
	return mounts
}
