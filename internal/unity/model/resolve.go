package model

import (
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/filename"
	"cc4u/internal/textfile"
	"cc4u/internal/unity/asmdef"
	"cc4u/internal/unity/project"
)

// AssetsNamed returns the assets that a reference leads to, sorted. If its GUID finds one, it is no use by name, and has none.
func (s *Snapshot) AssetsNamed(r PathRef) []string {
	if r.Lookup == ByFolder {
		return s.resolver.packedBy(r)
	}
	if s.FoundByGUID(r) {
		return nil
	}
	r.Text = strings.ReplaceAll(r.Text, `\`, "/")
	found := s.resolver.own.lookUp(r)
	if len(found) == 0 && r.Lookup != BySceneName {
		found = s.resolver.cached.lookUp(r)
	}
	return slices.Compact(slices.Sorted(slices.Values(found)))
}

// Leads reports whether a reference finds an asset.
func (s *Snapshot) Leads(r PathRef, asset string) bool {
	return slices.Contains(s.AssetsNamed(r), asset)
}

// FoundByGUID reports whether a reference has a GUID that makes its text a mere hint.
func (s *Snapshot) FoundByGUID(r PathRef) bool {
	if r.GUID == "" || r.Lookup == ByFolder {
		return false
	}
	found, ok := s.PathOf(r.GUID)
	return ok && (r.Lookup != ByAssetPath || project.Ext(found) == project.Ext(r.Text)) // a saved path's neighbour may be about something else
}

// resolver finds assets by their names. The package cache is read only for a name that the project's own files lack.
type resolver struct {
	snapshot    *Snapshot
	own, cached *nameTables
	materials   func() []string
}

func newResolver(s *Snapshot) *resolver {
	r := &resolver{snapshot: s, own: newNameTables(s, s.OwnEntries), cached: newNameTables(s, s.CachedEntries)}
	r.materials = sync.OnceValue(func() []string { return r.own.filesWhere(hasExt(".mat")) })
	return r
}

// packedBy returns the files in a folder, or for an atlas the pictures.
func (r *resolver) packedBy(ref PathRef) []string {
	folder, ok := r.snapshot.PathOf(ref.GUID)
	if !ok {
		return nil
	}
	return slices.DeleteFunc(r.snapshot.FilesBelow(folder), func(file string) bool {
		if kind := project.KindOf(file); IsAtlas(ref.File) {
			return kind != project.Texture && !slices.Contains([]string{".psb", ".ase", ".aseprite"}, project.Ext(file))
		}
		return project.IsScript(file)
	})
}

// FilesBelow returns the project's own files in a folder and its subfolders, sorted.
func (s *Snapshot) FilesBelow(folder string) []string {
	files := s.resolver.own.files()
	from, _ := slices.BinarySearch(files, folder+"/")
	to, _ := slices.BinarySearch(files, folder+"0") // the character after the slash
	return slices.Clone(files[from:to])
}

// table holds paths by a name.
type table map[string][]string

func (t table) add(name, path string) { t[name] = append(t[name], path) }

// matching returns the paths of a name, or of every name that starts so.
func (t table) matching(name string, isPrefix bool) (paths []string) {
	if !isPrefix {
		return slices.Clone(t[name])
	}
	for key, some := range t {
		if strings.HasPrefix(key, name) {
			paths = append(paths, some...)
		}
	}
	return paths
}

// nameTables has the names of some entries. Each table is built when it is first needed.
type nameTables struct {
	snapshot *Snapshot
	entries  func() []project.Entry
	files    func() []string // sorted

	// The keys of these are in lower case, since on Windows and macOS Unity takes any.
	paths, resources, stems func() table

	shaders, assemblies, addresses, includers func() table
	scenes, graphs                            func() []string
}

func newNameTables(s *Snapshot, entries func() []project.Entry) *nameTables {
	t := &nameTables{snapshot: s, entries: entries}
	byEntry := func(fill func(table, project.Entry)) func() table {
		return sync.OnceValue(func() table {
			filled := table{}
			for _, e := range entries() {
				fill(filled, e)
			}
			return filled
		})
	}
	t.files = sync.OnceValue(func() []string { return t.filesWhere(func(string) bool { return true }) })
	t.paths = byEntry(func(into table, e project.Entry) { into.add(filename.Fold(e.Path), e.Path) })
	t.stems = byEntry(func(into table, e project.Entry) { into.add(filename.Fold(project.Stem(e.Path)), e.Path) })
	t.resources = byEntry(func(into table, e project.Entry) {
		if name, ok := ResourceName(e.Path); ok && !e.IsDir {
			into.add(filename.Fold(name), e.Path)
		}
	})
	t.scenes = sync.OnceValue(func() []string { return t.filesWhere(hasExt(".unity")) })
	t.graphs = sync.OnceValue(func() []string { return t.filesWhere(hasExt(".shadergraph")) })
	t.shaders = t.byContent(addShaderName, hasExt(".shader"))
	t.assemblies = t.byContent(addAssemblyName, hasExt(".asmdef"))
	t.addresses = t.byContent(addAddresses, mayBeGroup)
	t.includers = t.byContent(t.addIncluder, isShaderSource)
	return t
}

func hasExt(extension string) func(string) bool {
	return func(file string) bool { return project.Ext(file) == extension }
}

// mayBeGroup goes by the folder in which Addressables keeps its groups.
func mayBeGroup(file string) bool {
	return strings.Contains(file, "/AssetGroups/") && project.KindOf(file) == project.Container
}

// DeclaresNames reports whether a file's content, and not just its path, decides what some names lead to.
func DeclaresNames(file string) bool {
	return isShaderSource(file) || mayBeGroup(file) || project.KindOf(file) == project.ShaderGraph || project.Ext(file) == ".asmdef"
}

// filesWhere returns them sorted.
func (t *nameTables) filesWhere(keep func(string) bool) (files []string) {
	for _, e := range t.entries() {
		if !e.IsDir && keep(e.Path) {
			files = append(files, e.Path)
		}
	}
	slices.Sort(files)
	return files
}

// byContent makes a table of what the files of some kinds declare.
func (t *nameTables) byContent(fill func(table, *File), of func(file string) bool) func() table {
	return sync.OnceValue(func() table {
		var mu sync.Mutex
		filled := table{}
		_ = t.snapshot.EachOf(context.Background(), t.filesWhere(of), t.snapshot.NewReader(FewPrefabs).Visiting(func(f *File) { // its only error is the context's
			mu.Lock()
			defer mu.Unlock()
			fill(filled, f)
		}))
		return filled
	})
}

// ResourceName returns the name by which Resources.Load finds a file.
func ResourceName(file string) (name string, ok bool) {
	const folder = "/resources/"
	for slash := len(file) - len(folder); slash >= 0; slash-- {
		if file[slash] == '/' && strings.EqualFold(file[slash:slash+len(folder)], folder) {
			return strings.TrimSuffix(file[slash+len(folder):], path.Ext(file)), true
		}
	}
	return "", false
}

func addShaderName(into table, f *File) {
	if name, ok := ShaderLabName(WithoutComments(textfile.String(f.Data))); ok {
		into.add(name, f.Path)
	}
}

func addAssemblyName(into table, f *File) {
	if d, err := asmdef.Parse(f.Data); err == nil {
		into.add(d.Name, f.Path)
	} else { // it most likely has its file's name, and its damage is fault enough
		into.add(project.Stem(f.Path), f.Path)
	}
}

// addAddresses adds each entry of a group by its address, its GUID and its labels, and the files of a folder by their paths in it.
func addAddresses(into table, f *File) {
	if !f.IsAddressablesGroup() {
		return
	}
	file, err := f.Parse()
	if err != nil || len(file.Docs) == 0 {
		return
	}
	for entry := range file.Docs[0].Body.Get("m_SerializeEntries").Children() {
		asset, ok := f.reader.PathOf(entry.Get("m_GUID").Raw())
		if !ok {
			continue
		}
		address := entry.Get("m_Address").Text()
		into.add(address, asset)
		into.add(entry.Get("m_GUID").Raw(), asset)
		for label := range entry.Get("m_SerializedLabels").Children() {
			into.add(label.Text(), asset)
		}
		for _, inside := range f.reader.snapshot.FilesBelow(asset) {
			into.add(address+inside[len(asset):], inside)
		}
	}
}

func (t *nameTables) addIncluder(into table, f *File) {
	for _, r := range f.PathRefs() {
		if r.Lookup == ByInclude {
			for _, included := range t.includedFrom(path.Dir(f.Path), r.Text) {
				into.add(included, f.Path)
			}
		}
	}
}
