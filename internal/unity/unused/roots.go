package unused

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/asmdef"
	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

// roots returns the files that count as used although nothing may refer to them.
func (g *graph) roots() []string {
	roots := slices.Clone(g.shipped)
	owners := asmdef.NewOwners(g.Snapshot.Snapshot, g.OwnEntries())
	buildsNothing := !g.BuildsAny()
	for _, e := range g.OwnEntries() {
		if e.IsDir {
			continue
		}
		assembly, _ := owners.Of(e.Path)
		if !g.mayBeListed(e) || assembly.EditorOnly() || buildsNothing && project.IsScene(e.Path) {
			roots = append(roots, e.Path)
		}
	}
	for _, b := range g.BuildScenes() {
		roots = append(roots, b.Scene)
	}
	for _, duplicate := range g.DuplicateGUIDs() { // which of them a reference means is Unity's choice
		roots = append(roots, duplicate.Paths...)
	}
	return roots
}

// specialFolders are those whose files Unity, or a package, takes by their place. They are in lower case.
var specialFolders = []string{
	"resources", "streamingassets", "plugins", "editor", "editor default resources", "gizmos",
	"webgltemplates", "scripttemplates", "addressableassetsdata", "licenses", "licences",
}

// keptExtensions are of kinds that code or the Editor loads by themselves, or that are for people.
var keptExtensions = strings.Fields(`.asmdef .asmref .rsp .md .pdf .html .toml .ico .preset .wlt .scenetemplate
	.dll .so .dylib .a .lib .aar .jar .exe .pdb .mdb .wasm .bank .bnk .wem`)

// keptName finds what tools read by its name, and licences.
var keptName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(link\.xml|package\.json|AndroidManifest\.xml|google-services.*\.json|.*Dependencies\.xml|(.*(licen[cs]e|notice|readme|copying|credits|attribution|changelog|\bOFL|version).*)\.txt)$`)
})

// mayBeListed is true of the files in Assets that get into a build only when something refers to them.
func (g *graph) mayBeListed(e project.Entry) bool {
	kind := project.KindOf(e.Path)
	switch {
	case !project.IsWithin(e.Path, "Assets") || !project.NeedsMeta(e.Path) || kind.Content == project.Code || slices.Contains(keptExtensions, project.Ext(e.Path)):
		return false
	case kind.Content == project.Unlisted && !g.isAsset[e.Path]:
		return false
	case kind.Content == project.Data && (keptName().MatchString(path.Base(e.Path)) || g.documentsLibrary(e.Path)):
		return false
	}
	return !slices.ContainsFunc(strings.Split(strings.ToLower(path.Dir(e.Path)), "/"), func(folder string) bool { return slices.Contains(specialFolders, folder) })
}

func (g *graph) documentsLibrary(file string) bool {
	return g.Exists(strings.TrimSuffix(file, path.Ext(file)) + ".dll")
}

// isSettingsText is true of the text files in which packages keep GUIDs.
func isSettingsText(file string) bool {
	return slices.Contains([]string{".json", ".xml", ".inputactions"}, project.Ext(file))
}

// keysFoundByType tell the assets that the Editor finds by their class: Unity 6's build profiles, which have scenes
// of their own, the table collections of Localization, and the data sources of Addressables.
var keysFoundByType = []string{"m_PlatformId", "m_SharedTableData", "profileGroupTypes"}

func isFoundByType(f *model.File) bool {
	const head = 2 << 10
	hasKey := func(key string) bool { return bytes.Contains(f.Data[:min(len(f.Data), head)], []byte("\n  "+key+":")) }
	return project.KindOf(f.Path) == project.Container && slices.ContainsFunc(keysFoundByType, hasKey)
}

// collectsBundles is true of the settings in which YooAsset lists the files and folders that it builds.
func collectsBundles(f *model.File) bool {
	return project.KindOf(f.Path) == project.Container && bytes.Contains(f.Data, []byte("- CollectPath: "))
}

// filesNamedIn returns the files whose whole name ends a string of a script, which may put it after any folder.
func (g *graph) filesNamedIn(script []byte) (files []string) {
	script = csharp.UTF8(script)
	for quote := bytes.IndexByte(script, '"'); quote >= 0; quote = bytes.IndexByte(script, '"') {
		before := script[:quote]
		files = append(files, g.byName[strings.ToLower(string(before[bytes.LastIndexAny(before, "/\\}\n")+1:]))]...)
		script = script[quote+1:]
	}
	return files
}

// addImportSettings notes an asset or folder that is in a bundle, and one that is in Unity's own format.
func (g *graph) addImportSettings(meta string, data []byte) {
	asset := g.assetOf(meta)
	g.mu.Lock()
	defer g.mu.Unlock()
	if model.NamesBundle(data) {
		g.shipped = append(g.shipped, asset)
	}
	if bytes.Contains(data, []byte("\nNativeFormatImporter:")) {
		g.isAsset[asset] = true
	}
}
