package unused

import (
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// graph is which file uses which. Text assets and .meta files are read at once, and any other file when it is reached.
type graph struct {
	*model.Snapshot
	reader  *model.Reader
	byName  map[string][]string // the files in Assets that have an extension, by their names in lower case
	unbuilt *model.SceneNames   // the scenes there that the build's list lacks

	mu      sync.Mutex
	uses    map[string][]string // files and folders, by the file; those of a .meta file go with its asset
	isAsset map[string]bool     // in one of Unity's own formats, whatever its extension
	read    map[string]bool
	shipped []string            // what is built although nothing refers to it: bundles, Addressables and what is found by type
	atlases map[string][]string // by each sprite that they pack
	opaque  map[string]string   // the files whose references can't be seen, each with the reason
	guessed []model.PathRef     // whose names the running program completes

	reached map[string]bool
}

func readGraph(ctx context.Context, snapshot *model.Snapshot) (*graph, error) {
	g := &graph{
		Snapshot: snapshot, reader: snapshot.NewReader(model.FewPrefabs), uses: map[string][]string{}, isAsset: map[string]bool{},
		byName: map[string][]string{}, read: map[string]bool{}, atlases: map[string][]string{}, opaque: map[string]string{}, reached: map[string]bool{},
	}
	var unbuilt []string
	for _, file := range snapshot.FilesBelow("Assets") {
		if project.IsScene(file) && !snapshot.Builds(file) {
			unbuilt = append(unbuilt, file)
		}
		if path.Ext(file) != "" {
			name := strings.ToLower(path.Base(file))
			g.byName[name] = append(g.byName[name], file)
		}
	}
	g.unbuilt = model.NamesOfScenes(unbuilt...)
	skipped, err := snapshot.SearchTexts(ctx, g.reader.Visiting(g.add))
	if err != nil {
		return nil, err
	}
	for _, file := range skipped {
		if file.Err != nil {
			g.opaque[file.Path] = "unreadable"
		}
	}
	var metas []string
	for _, e := range snapshot.OwnEntries() {
		if e.HasMeta && !project.IsScript(e.Path) {
			metas = append(metas, e.Meta)
		}
	}
	return g, snapshot.EachOf(ctx, metas, g.addImportSettings)
}

// add notes what a file uses.
func (g *graph) add(f *model.File) {
	format := yaml.Sniff(f.Data)
	uses, guessed := g.usesOf(f, format)
	isShipped := format == yaml.Asset && (f.IsAddressablesGroup() || isFoundByType(f) || collectsBundles(f))

	g.mu.Lock()
	defer g.mu.Unlock()
	user := g.assetOf(f.Path)
	g.uses[user], g.read[f.Path], g.guessed = append(g.uses[user], uses...), true, append(g.guessed, guessed...)
	switch {
	case format == yaml.Asset:
		g.isAsset[f.Path] = true
	case format == yaml.LFSPointer && (g.isAsset[f.Path] || project.KindOf(f.Path).IsNative() || model.IsModelSource(f.Path)):
		g.opaque[f.Path] = "a Git LFS pointer"
	case format != yaml.Binary && project.IsScene(f.Path):
		g.opaque[f.Path] = "damaged"
	}
	if isShipped {
		g.shipped = append(g.shipped, f.Path)
	}
	if model.IsAtlas(f.Path) {
		for _, sprite := range uses {
			g.atlases[sprite] = append(g.atlases[sprite], f.Path)
		}
	}
}

func (g *graph) usesOf(f *model.File, format yaml.Format) (uses []string, guessed []model.PathRef) {
	var refs []model.PathRef
	var guids map[model.GUID]bool
	switch {
	case model.IsModelSource(f.Path):
		refs = f.ModelRefs()
	case format == yaml.Binary:
		guids = f.BinaryGUIDs()
	default:
		refs, guids = f.AllPathRefs(g.unbuilt), f.GUIDs()
	}
	if project.IsScript(f.Path) {
		uses = g.filesNamedIn(f.Data)
	}
	for guid := range guids {
		if asset, ok := g.PathOf(guid.String()); ok {
			uses = append(uses, asset)
		}
	}
	// A path to a folder is mostly where a tool writes or searches, which builds nothing.
	buildsFolders := len(refs) > 0 && collectsBundles(f)
	for _, r := range refs {
		named := g.AssetsNamed(r)
		if !buildsFolders {
			named = slices.DeleteFunc(named, g.IsFolder)
		}
		if uses = append(uses, named...); r.Prefix && r.Lookup == model.ByAssetPath {
			guessed = append(guessed, r)
		}
	}
	return uses, guessed
}

// assetOf knows a .meta file whose letter case differs from its asset's.
func (g *graph) assetOf(file string) string {
	if asset := project.AssetOf(file); asset != file {
		if found := g.AssetsNamed(model.PathRef{Lookup: model.ByAssetPath, Text: asset}); len(found) > 0 {
			return found[0]
		}
	}
	return file
}

// reach marks the files, and all that they lead to. Each round reads the new files that are still unread, in parallel.
func (g *graph) reach(ctx context.Context, next []string) error {
	for len(next) > 0 {
		var fresh []string
		for _, file := range next {
			if !g.reached[file] {
				g.reached[file], fresh = true, append(fresh, file)
			}
		}
		unread := slices.DeleteFunc(slices.Clone(fresh), func(file string) bool { return g.read[file] || !g.mayUseAssets(file) })
		if err := g.EachOf(ctx, unread, g.reader.Visiting(g.add)); err != nil {
			return err
		}
		next = nil
		for _, file := range fresh {
			next = append(append(next, g.uses[file]...), g.atlases[file]...)
			if e, _ := g.Entry(file); e.IsDir {
				next = append(next, g.FilesBelow(file)...)
			}
		}
	}
	return nil
}

// mayUseAssets spares reading pictures, sounds and data. A package of the cache can't refer to the project.
func (g *graph) mayUseAssets(file string) bool {
	e, _ := g.Entry(file)
	return e.Own && !e.IsDir && (g.isAsset[file] || project.KindOf(file).IsNative() || model.IsPathSource(file) || model.IsModelSource(file) || isSettingsText(file))
}
