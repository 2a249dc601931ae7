package model

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// offsetsOf yields where each occurrence of a marker starts.
func offsetsOf(text, marker string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; from += len(marker) {
			at := strings.Index(text[from:], marker)
			if from += at; at < 0 || !yield(from) {
				return
			}
		}
	}
}

// savedText is a scalar of a text asset.
type savedText struct {
	yaml.Node
	parent   yaml.Node
	property string // of an override, the one that it changes
}

// savedTexts yields the scalars at these offsets, and parses the file only if there are any.
func savedTexts(f *File, offsets []int) iter.Seq[savedText] {
	return func(yield func(savedText) bool) {
		if len(offsets) == 0 {
			return
		}
		file, err := f.Parse()
		if err != nil {
			return
		}
		for _, offset := range offsets {
			doc := file.DocumentAt(offset)
			if doc == nil {
				continue
			}
			var t savedText
			if t.Node, t.property = doc.Body.Locate(offset); t.Kind() != yaml.Scalar {
				continue
			}
			for n := doc.Body; n.Exists() && n != t.Node; n, _ = n.ChildAt(offset) {
				t.parent = n
			}
			if doc.Class == scene.ClassPrefabInstance {
				t.property = t.parent.Get("propertyPath").Text()
			}
			if !yield(t) {
				return
			}
		}
	}
}

func (t savedText) ref(lookup Lookup) PathRef {
	return PathRef{Lookup: lookup, Line: t.Line(), Via: strings.ReplaceAll(t.property, ".Array.data[", "["), Text: t.Text(), Incidental: true, offset: t.Span().Start}
}

// startsValue reports whether a scalar may start after this much of a file.
func startsValue(before string) bool {
	before = strings.TrimRight(before, `"'`)
	return strings.HasSuffix(before, ": ") || strings.HasSuffix(before, "- ")
}

// notPathsOfAssets are properties that read as paths and are never looked up. An address only starts out as its asset's path.
var notPathsOfAssets = []string{"m_Address", "m_Name", "templateDefaultScene"}

// savedPaths finds the strings that are paths of the project. A slash is rare in these files, and so the fastest thing to look for.
func savedPaths(f *File) (refs []PathRef) {
	var offsets []int
	text := project.Text(f.Data)
	for slash := range offsetsOf(text, "/") {
		for _, top := range []string{"Assets", "Packages"} {
			if before, ok := strings.CutSuffix(text[:slash], top); ok && startsValue(before) && !strings.HasSuffix(before, "m_Address: ") {
				offsets = append(offsets, slash)
			}
		}
	}
	for t := range savedTexts(f, offsets) {
		if r := t.ref(ByAssetPath); isProjectPath(r.Text) && !slices.Contains(notPathsOfAssets, t.property[strings.LastIndexByte(t.property, '.')+1:]) {
			r.GUID = t.guidBeside()
			r.Incidental = !project.IsScene(r.Text) || r.GUID != "" || strings.HasPrefix(f.Path, "ProjectSettings/")
			refs = append(refs, r)
		}
	}
	return slices.Compact(refs)
}

// guidBeside returns the GUID that a struct such as a build's scene or a SceneReference keeps with its path.
func (t savedText) guidBeside() string {
	if t.parent == t.Document().Body || t.Document().Class == scene.ClassPrefabInstance || t.parent.Kind() != yaml.Mapping {
		return ""
	}
	for sibling := range t.parent.Children() {
		if guid := cmp.Or(sibling.Ref().GUID, sibling.Raw()); yaml.IsGUID(guid) {
			return strings.ToLower(guid)
		}
	}
	return ""
}

// SceneNames are those of some scenes, ready to be looked for in many files. Nil has none.
type SceneNames struct {
	written map[string]bool
	mayEnd  [256]bool // the last byte of a line that holds one
}

// NamesOfScenes takes the scenes' paths.
func NamesOfScenes(scenes ...string) *SceneNames {
	if len(scenes) == 0 {
		return nil
	}
	names := &SceneNames{map[string]bool{}, [256]bool{'"': true, '\'': true, '\r': true}}
	for _, file := range scenes {
		name := yaml.Escape(cmp.Or(project.Stem(file), file))
		names.written[name], names.mayEnd[name[len(name)-1]] = true, true
	}
	return names
}

// sceneNames finds the scripts' fields and the listeners' arguments that hold just the name of one of these scenes.
// Only a field or method that speaks of scenes or levels counts, since the same word is often a label too.
func (f *File) sceneNames(scenes *SceneNames) (refs []PathRef) {
	if scenes == nil || yaml.Sniff(f.Data) != yaml.Asset {
		return nil
	}
	var offsets []int
	text := project.Text(f.Data)
	start := 0
	for line := range strings.SplitSeq(text, "\n") {
		if line != "" && scenes.mayEnd[line[len(line)-1]] {
			_, value, found := strings.Cut(line, ": ")
			if !found {
				_, value, _ = strings.Cut(line, "- ")
			}
			if scenes.written[strings.Trim(value, "\"'\r")] {
				offsets = append(offsets, start+len(line)-len(value))
			}
		}
		start += len(line) + 1
	}
	for t := range savedTexts(f, offsets) {
		if class := t.Document().Class; (class == scene.ClassMonoBehaviour || class == scene.ClassPrefabInstance) && t.speaksOfScenes() {
			refs = append(refs, t.ref(BySceneName))
		}
	}
	return f.own(refs)
}

func (t savedText) speaksOfScenes() bool {
	words := t.property
	if t.Key() == "m_StringArgument" {
		words = ""
		for n := t.Document().Body; n.Exists() && n != t.parent; n, _ = n.ChildAt(t.Span().Start) {
			words = n.Get("m_MethodName").Text()
		}
	}
	return containsAny(project.Bytes(strings.ToLower(words)), "scene", "level") && !strings.HasSuffix(words, "m_Address")
}

// IsAtlas reports whether path names a sprite atlas.
func IsAtlas(path string) bool { return strings.HasPrefix(project.Ext(path), ".spriteatlas") }

// IsAddressablesGroup reports whether a text asset is a group of Addressables.
func (f *File) IsAddressablesGroup() bool {
	const head = 4 << 10
	return project.KindOf(f.Path) == project.Container && containsAny(f.Data[:min(len(f.Data), head)], "\n  m_SerializeEntries:")
}

// folderRefs finds the folders that a sprite atlas packs, and those that are Addressable.
func folderRefs(f *File) (refs []PathRef) {
	via := "the atlas packs its folder"
	if f.IsAddressablesGroup() {
		via = "its folder is Addressable"
	} else if !IsAtlas(f.Path) {
		return nil
	}
	for offset, guid := range guidsIn(f.Path, f.Data) {
		if folder, _ := f.reader.PathOf(guid.String()); folder != "" && f.reader.snapshot.IsFolder(folder) {
			refs = append(refs, PathRef{Lookup: ByFolder, Line: lineAt(project.Text(f.Data), offset), Via: via, GUID: guid.String(), Incidental: true})
		}
	}
	return refs
}
