package check

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// scope is the assets and folders to check. A .meta file goes with its asset, and the empty scope is everything.
type scope map[string]bool

func newScope(paths []string) scope {
	s := scope{}
	for _, name := range paths {
		s[project.AssetOf(name)] = true
	}
	return s
}

func (s scope) has(name string) bool {
	if len(s) == 0 || s["."] {
		return true
	}
	for name = project.AssetOf(name); !s[name]; {
		slash := strings.LastIndexByte(name, '/')
		if slash < 0 {
			return false
		}
		name = name[:slash]
	}
	return true
}

// manifests belong to no asset, but a merge often breaks them.
var manifests = []string{"Packages/manifest.json", "Packages/packages-lock.json"}

// spell makes the project's paths of typed names. It refuses one that is not there, which would pass any check.
func spell(snapshot *project.Snapshot, dir string, names []string) ([]string, error) {
	var paths []string
	for _, name := range names {
		spellings := snapshot.Spellings(dir, name)
		if i := slices.IndexFunc(spellings, func(path string) bool { return slices.Contains(manifests, path) }); i >= 0 {
			paths = append(paths, spellings[i])
			continue
		}
		path, err := snapshot.LocateScope(dir, name)
		if errors.Is(err, project.ErrNoAsset) || err == nil && !snapshot.Exists(path) && !snapshot.IsFolder(path) {
			err = fmt.Errorf("%s is no file or folder that Unity sees; to find what its removal broke, check the whole project%s", name, snapshot.Offer(name))
		}
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// eachFile visits the files in scope that have anything to check. Given only files, it reads no others.
// It stops early if the context ends.
func (p *Pass) eachFile(visit func(*model.File)) []project.Skipped {
	visitInScope := func(file *model.File) {
		if p.scope.has(file.Path) {
			visit(file)
		}
	}
	for _, name := range manifests {
		if file, err := p.reader.Open(name); err == nil {
			visitInScope(file)
		}
	}
	if files, ok := p.scope.files(p.Now.Snapshot); ok {
		return p.openEach(files, visit)
	}
	skipped, _ := p.Now.SearchTexts(p.ctx, p.reader.Glancing(visitInScope))
	_ = p.Now.EachScript(p.ctx, p.reader.Visiting(visitInScope))
	return slices.DeleteFunc(skipped, func(file project.Skipped) bool { return !p.scope.has(file.Path) })
}

// files lists a small scope of files alone, with their .meta files. A larger one is better searched in parallel.
func (s scope) files(snapshot *project.Snapshot) (files []string, ok bool) {
	const most = 64
	for name := range s {
		entry, exists := snapshot.Entry(name)
		if len(s) > most || snapshot.IsFolder(name) {
			return nil, false
		}
		switch {
		case !exists:
			files = append(files, name+".meta")
		case entry.Own && entry.HasMeta:
			files = append(files, name, entry.Meta)
		case entry.Own:
			files = append(files, name)
		}
	}
	return files, len(s) > 0
}

func (p *Pass) openEach(files []string, visit func(*model.File)) (skipped []project.Skipped) {
	slices.Sort(files)
	for _, name := range files {
		file, err := p.reader.Open(name)
		switch format := yaml.Sniff(file.Data); {
		case p.ctx.Err() != nil, errors.Is(err, fs.ErrNotExist):
		case err != nil, project.KindOf(name).IsNative() && slices.Contains([]yaml.Format{yaml.Binary, yaml.LFSPointer, yaml.UTF16}, format),
			project.KindOf(name).Content == project.YAML && format != yaml.Asset:
			skipped = append(skipped, project.Skipped{Path: name, Format: format, Err: errors.Unwrap(err)})
		default:
			visit(file)
		}
	}
	return skipped
}
