package model

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/textfile"
	"cc4u/internal/unity/asmdef"
	"cc4u/internal/unity/csharp"
)

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var lookupOfName = map[NameKind]Lookup{
	SceneName: BySceneName, ResourcePath: ByResourcePath, ResourceFolder: ByResourceFolder, AssetPath: ByAssetPath,
	ShaderName: ByShaderName, Address: ByAddress, EditorResource: ByStyleResource,
}

// scriptRefs looks for markers first: most scripts name no asset, and needn't be split into tokens.
func scriptRefs(f *File) (refs []PathRef) {
	spellsPath := containsAny(f.Data, `"Assets/`, `"Assets\`, "/Assets/", `"Packages/`, "Application.dataPath", "Application.streamingAssetsPath")
	if spellsPath || containsAny(f.Data, "Resources.Load", "Shader.Find", "SceneManager.", "Application.LoadLevel", "Addressables.", "EditorGUIUtility.Load") {
		for _, l := range f.Literals() {
			if lookup := lookupOfName[l.Kind]; lookup != 0 && l.Text != "" && (!l.Prefix || l.Text != "Assets/") {
				r := PathRef{Lookup: lookup, Line: l.Line, Via: l.Receiver[strings.LastIndexByte(l.Receiver, '.')+1:] + "." + l.Member, Text: l.Text, Prefix: l.Prefix, Optional: l.Optional}
				if len(l.TypeArgs) == 1 {
					r.Class = l.TypeArgs[0].Last()
				}
				refs = append(refs, r)
			}
		}
	}
	if spellsPath {
		for _, r := range spelledPaths(f.Data) {
			if !slices.ContainsFunc(refs, func(known PathRef) bool { return known.Line == r.Line && known.Text == r.Text }) {
				refs = append(refs, r)
			}
		}
	}
	return slices.Compact(refs) // a constant has one line, however often it is used
}

// foldersInCode are the properties of Application that are folders of the project.
var foldersInCode = map[string]string{"dataPath": "Assets/", "streamingAssetsPath": "Assets/StreamingAssets/"}

// spelledPaths finds the strings that read as paths of the project, whatever the code does with them.
func spelledPaths(script []byte) (refs []PathRef) {
	for _, s := range csharp.Strings(script, func(s csharp.String) bool {
		return foldersInCode[s.AppendedTo] != "" || isProjectPath(strings.TrimLeft(s.Text, "./"))
	}) {
		text, _, isFormat := strings.Cut(strings.TrimLeft(s.Text, "./"), "{")
		if folder := foldersInCode[s.AppendedTo]; folder != "" && !strings.Contains(s.Text, "../") {
			text = folder + strings.TrimLeft(text, `/\`)
		}
		refs = append(refs, PathRef{Lookup: ByAssetPath, Line: s.Line, Via: "the path", Text: text, Prefix: s.Prefix || isFormat, Incidental: true})
	}
	return refs
}

func isProjectPath(text string) bool {
	return strings.HasPrefix(text, "Assets/") || strings.HasPrefix(text, `Assets\`) || strings.HasPrefix(text, "Packages/")
}

// assemblyRefs has nothing for a definition that can't be read: check says why.
func assemblyRefs(f *File) (refs []PathRef) {
	d, err := asmdef.Parse(f.Data)
	if err != nil {
		return nil
	}
	text := textfile.String(f.Data)
	add := func(lookup Lookup, key string, names ...string) {
		list := max(0, strings.Index(text, `"`+key+`"`))
		for _, name := range names {
			r := PathRef{Lookup: lookup, Line: lineAt(text, list+max(0, strings.Index(text[list:], `"`+name+`"`))), Via: key, Text: name}
			if guid, ok := strings.CutPrefix(name, "GUID:"); ok {
				r.GUID = strings.ToLower(guid)
			}
			if name != "" {
				refs = append(refs, r)
			}
		}
	}
	add(ByAssemblyName, "reference", d.Reference)
	add(ByAssemblyName, "references", d.References...)
	if d.OverrideReferences {
		add(ByLibraryName, "precompiledReferences", d.PrecompiledReferences...)
	}
	return refs
}

var compilerOption = lazyRegexp(`(?m)^[^#\n]*?([-/]\w+):(?:"(Assets/[^"\n]+)"|(Assets/\S+))`)

// responseFileRefs finds the libraries, analyzers and rule sets in a csc.rsp.
func responseFileRefs(f *File) (refs []PathRef) {
	if !containsAny(f.Data, "Assets/") {
		return nil
	}
	text := textfile.String(f.Data)
	for _, at := range compilerOption().FindAllStringSubmatchIndex(text, -1) {
		refs = append(refs, PathRef{Lookup: ByAssetPath, Line: lineAt(text, at[2]), Via: group(text, at, 1), Text: group(text, at, 2) + group(text, at, 3)})
	}
	return refs
}

// group returns a submatch, which may have taken no part.
func group(text string, match []int, n int) string {
	return text[max(0, match[2*n]):max(0, match[2*n+1])]
}
