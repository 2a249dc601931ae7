package model

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/filename"
	"cc4u/internal/unity/project"
)

// PathUse is a reference by path, name or folder, with one of the assets that it leads to.
type PathUse struct {
	PathRef
	Asset string

	Object, Component string // of a string that a text asset has saved
}

// PathSearch collects the uses by path, name or folder of some assets. It is safe for concurrent use.
type PathSearch struct {
	snapshot *Snapshot
	reader   *Reader
	assets   []string // nil for any
	wanted   map[string]bool
	scenes   []string
	names    *SceneNames // of those
	in       func(path string) bool

	mu   sync.Mutex
	uses []PathUse
}

// NewPathSearch looks for uses of these files and folders, or with none of any, in the files that in is true of.
func (s *Snapshot) NewPathSearch(assets []string, in func(path string) bool) *PathSearch {
	search := &PathSearch{snapshot: s, reader: s.NewReader(ManyPrefabs), assets: assets, wanted: map[string]bool{}, in: in}
	for _, asset := range assets {
		if search.wanted[asset] = true; project.IsScene(asset) {
			search.scenes = append(search.scenes, asset)
		}
	}
	if assets == nil {
		search.scenes = s.resolver.own.scenes()
	}
	search.names = NamesOfScenes(search.scenes...)
	return search
}

// Visit is for the snapshot's SearchTexts, which a caller may be running anyway.
func (p *PathSearch) Visit(path string, data []byte) {
	if p.in(path) {
		p.reader.Visiting(p.search)(path, data)
	}
}

// Finish reads the code, which SearchTexts leaves out, and the models near the assets. It returns the uses, sorted by place.
// The error is the context's.
func (p *PathSearch) Finish(ctx context.Context) ([]PathUse, error) {
	sources := slices.DeleteFunc(append(p.models(), pathSources(p.snapshot.Snapshot)...), func(file string) bool { return !p.in(file) })
	err := p.snapshot.EachOf(ctx, sources, p.Visit)
	p.searchBinaryBuildSettings()
	slices.SortFunc(p.uses, func(a, b PathUse) int {
		return cmp.Or(comparePlaces(a.PathRef, b.PathRef), cmp.Compare(a.Asset, b.Asset), cmp.Compare(a.Text, b.Text))
	})
	return p.uses, err
}

// models returns those that are worth reading: all of them would be gigabytes.
func (p *PathSearch) models() []string {
	samples := map[string]string{} // one asset tells for all of its folder and extension
	for _, asset := range p.assets {
		samples[path.Dir(asset)+"/"+project.Ext(asset)] = asset
	}
	assets := slices.Collect(maps.Values(samples))
	return p.snapshot.resolver.own.filesWhere(func(file string) bool {
		return IsModelSource(file) && (p.assets == nil || slices.ContainsFunc(assets, func(asset string) bool { return mayFindByName(file, asset) }))
	})
}

func (p *PathSearch) searchBinaryBuildSettings() {
	if len(p.scenes) == 0 || !p.in(project.BuildSettings) {
		return
	}
	for _, b := range p.snapshot.BuildScenes() {
		if b.Line == 0 && slices.Contains(p.scenes, b.Scene) {
			p.uses = append(p.uses, PathUse{PathRef: PathRef{Lookup: ByAssetPath, File: project.BuildSettings, Via: "the build's scene", Text: b.Path}, Asset: b.Scene})
		}
	}
}

// PathUsesIn returns the uses that a file, or the files of a folder, make of any asset. The error is the context's.
func (s *Snapshot) PathUsesIn(ctx context.Context, top string) ([]PathUse, error) {
	search := s.NewPathSearch(nil, func(file string) bool { return project.IsWithin(file, top) })
	if err := s.Below(top).EachText(ctx, search.Visit); err != nil {
		return nil, err
	}
	return search.Finish(ctx)
}

// RefsThatMayName returns those of PathRefs, of models and of scenes' bare names that may mean these assets, which need not exist. The error is the context's.
func (s *Snapshot) RefsThatMayName(ctx context.Context, assets []string) ([]PathRef, error) {
	refs, err := s.PathRefs(ctx)
	search := s.NewPathSearch(assets, nil)
	collect := func(find func(*File) []PathRef) func(string, []byte) {
		return search.reader.Visiting(func(f *File) {
			found := find(f)
			search.mu.Lock()
			defer search.mu.Unlock()
			refs = append(refs, found...)
		})
	}
	if len(search.scenes) > 0 {
		err = cmp.Or(err, s.EachText(ctx, collect(func(f *File) []PathRef { return f.sceneNames(search.names) })))
	}
	err = cmp.Or(err, s.EachOf(ctx, search.models(), collect((*File).ModelRefs)))
	refs = slices.DeleteFunc(refs, CannotName(assets))
	slices.SortStableFunc(refs, comparePlaces)
	return refs, err
}

// CannotName returns a quick test that rules out most references to other assets, and spares looking them up.
func CannotName(assets []string) func(PathRef) bool {
	stems := map[string]bool{}
	for _, asset := range assets {
		stems[filename.Fold(project.Stem(asset))] = true
	}
	if slices.ContainsFunc(assets, DeclaresNames) {
		return func(PathRef) bool { return false }
	}
	return func(r PathRef) bool {
		name := path.Base(filename.Fold(strings.ReplaceAll(r.Text, `\`, "/")))
		endsInName := !r.Prefix && r.Lookup != ByResourceFolder && r.Lookup != ByAddress && (r.Lookup != ByURL || r.GUID == "")
		return endsInName && !stems[name] && !stems[project.Stem(name)]
	}
}

// Run is the whole search, for a caller with no pass of its own.
func (p *PathSearch) Run(ctx context.Context) ([]PathUse, error) {
	if err := p.snapshot.EachText(ctx, p.Visit); err != nil {
		return nil, err
	}
	return p.Finish(ctx)
}

func (p *PathSearch) search(f *File) {
	var uses []PathUse
	for _, r := range f.AllPathRefs(p.names) {
		for _, asset := range p.snapshot.AssetsNamed(r) {
			if p.assets == nil || p.wanted[asset] {
				uses = append(uses, PathUse{PathRef: r, Asset: asset})
			}
		}
	}
	placeUses(f, uses)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.uses = append(p.uses, uses...)
}

func placeUses(f *File, uses []PathUse) {
	load := sync.OnceValues(f.Asset)
	for i := range uses {
		if !uses[i].IsSaved() {
			continue
		}
		if asset, err := load(); err == nil {
			if e, _ := asset.Site(uses[i].offset); e != nil {
				uses[i].Object, uses[i].Component = e.Place()
			}
		}
	}
}
