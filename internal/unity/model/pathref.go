package model

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// Lookup is the way in which Unity finds an asset from a text.
type Lookup uint8

// The lookups.
const (
	ByInclude        Lookup = iota + 1 // a path from the file, from a shader that includes that, or from the project
	ByShaderName                       // the name that a shader declares
	ByResourcePath                     // a path below a Resources folder, with no extension
	ByResourceFolder                   // the same, or a folder there
	ByStyleResource                    // resource() in a style sheet: a Resources path, an asset's path, or an icon of the Editor's
	BySceneName                        // the end of a scene's path
	ByAssetPath                        // a path from the project
	ByURL                              // in UXML and style sheets: a path from the file, or from the project
	ByAssemblyName
	ByLibraryName // a precompiled assembly's file name
	ByAddress     // an address or a label of Addressables
	ByFolder      // all that is in the folder of a GUID
	ByTextureName // a model's texture: its file name, near the model or else anywhere
	ByMaterialName
)

// PathRef is a place where a file refers to assets by a path, a name or a folder, and not by their GUIDs.
type PathRef struct {
	Lookup Lookup
	File   string
	Line   int    // 0 in a binary file
	Via    string // the directive, method, attribute or property that has the text
	Text   string
	Prefix bool   // the running program appends more
	Class  string // the type that is asked for, if any
	GUID   string // given beside the text; it wins if an asset has it

	// Incidental is for a text that needn't mean an asset at all: a use if it fits one, and no fault if not.
	Incidental bool
	// Optional is for a line under #if, and for a call whose code goes on if it finds nothing.
	Optional bool

	offset int // in a text asset
}

// IsSaved reports whether the text is a property's value in a text asset. Via is then that property.
func (r PathRef) IsSaved() bool { return r.offset > 0 }

// IsCall reports whether a script has the text.
func (r PathRef) IsCall() bool { return project.IsScript(r.File) }

// LoadsScene reports whether the running game is to load what is named, which it can only if that was built.
func (r PathRef) LoadsScene() bool {
	return r.Lookup == BySceneName || r.IsSaved() && project.IsScene(r.Text)
}

// String is the reference much as its file has it.
func (r PathRef) String() string {
	switch {
	case r.Text == "":
		return r.Via
	case r.Prefix:
		return fmt.Sprintf(`%s "%s" + ...`, r.Via, r.Text)
	}
	return fmt.Sprintf(`%s "%s"`, r.Via, r.Text)
}

// pathRefReader returns the function that finds the references in a file that is not Unity's YAML, or nil.
func pathRefReader(path string) func(*File) []PathRef {
	if isShaderSource(path) {
		return shaderRefs
	}
	switch project.Ext(path) {
	case ".cs":
		return scriptRefs
	case ".shadergraph", ".shadersubgraph":
		return graphRefs
	case ".uxml", ".uss", ".tss":
		return styleRefs
	case ".asmdef", ".asmref":
		return assemblyRefs
	case ".rsp":
		return responseFileRefs
	}
	return nil
}

// IsPathSource reports whether a file may hold references by path although SearchTexts leaves it out.
func IsPathSource(path string) bool {
	return pathRefReader(path) != nil && project.KindOf(path).Content != project.Description
}

// PathRefs returns the file's references by path, name or folder. A model's are for ModelRefs to find.
func (f *File) PathRefs() (refs []PathRef) {
	if read := pathRefReader(f.Path); read != nil {
		refs = read(f)
	} else if yaml.Sniff(f.Data) == yaml.Asset {
		refs = append(savedPaths(f), folderRefs(f)...)
	}
	return f.own(refs)
}

// AllPathRefs is PathRefs with those that are costly to find: a model's, and the bare names of these scenes.
func (f *File) AllPathRefs(scenes *SceneNames) []PathRef {
	if IsModelSource(f.Path) {
		return f.ModelRefs()
	}
	return append(f.PathRefs(), f.sceneNames(scenes)...)
}

// own gives the references their file, and copies the texts, each of which would keep it in memory.
func (f *File) own(refs []PathRef) []PathRef {
	for i := range refs {
		r := &refs[i]
		r.File, r.Via, r.Text, r.Class, r.GUID = f.Path, strings.Clone(r.Via), strings.Clone(r.Text), strings.Clone(r.Class), strings.Clone(r.GUID)
	}
	return refs
}

func containsAny(data []byte, markers ...string) bool {
	return slices.ContainsFunc(markers, func(marker string) bool { return bytes.Contains(data, project.Bytes(marker)) })
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

// pathSources returns the project's own files that IsPathSource is true of.
func pathSources(files *project.Snapshot) (paths []string) {
	for _, e := range files.OwnEntries() {
		if !e.IsDir && IsPathSource(e.Path) {
			paths = append(paths, e.Path)
		}
	}
	return paths
}

// filePathRefs holds those of every file that has any, by its path.
type filePathRefs map[string][]PathRef

// PathRefs returns those of the project's own files, sorted by place. It reads them all,
// unless this snapshot or one that it was made from has done so. The error is the context's.
func (s *Snapshot) PathRefs(ctx context.Context) ([]PathRef, error) {
	all := s.pathRefs.Load()
	if all == nil {
		all = &filePathRefs{}
		if err := all.read(ctx, s, s.Snapshot); err != nil {
			return nil, err
		}
		s.pathRefs.Store(all)
	}
	refs := slices.Concat(slices.Collect(maps.Values(*all))...)
	slices.SortStableFunc(refs, comparePlaces)
	return refs, nil
}

func comparePlaces(a, b PathRef) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) }

func (fr filePathRefs) read(ctx context.Context, s *Snapshot, files *project.Snapshot) error {
	var mu sync.Mutex
	visit := s.NewReader(FewPrefabs).Visiting(func(f *File) {
		if refs := f.PathRefs(); len(refs) > 0 {
			mu.Lock()
			defer mu.Unlock()
			fr[f.Path] = refs
		}
	})
	return cmp.Or(files.EachText(ctx, visit), files.EachOf(ctx, pathSources(files), visit))
}

// with returns the references of a later snapshot, and reads only what changed.
func (fr filePathRefs) with(s *Snapshot, changes map[string][]byte) *filePathRefs {
	next := maps.Clone(fr)
	for path := range changes {
		delete(next, s.UnityPath(path))
	}
	_ = next.read(context.Background(), s, s.Only(changes)) // its only error is the context's
	return &next
}
