package check

import (
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/schema"
)

// editorIncludes are how the files in the Editor's CGIncludes folder start, in lower case.
var editorIncludes = strings.Fields(`unity autolight. lighting. hlslsupport. glslsupport. terrain tessellation. speedtree
	textcore editorui graniteshaderlib`)

// unitysShaders are how the names of the shaders in the Editor and in Unity's packages start, beside those of the table of built-in resources.
var unitysShaders = []string{
	"Universal Render Pipeline/", "HDRP/", "Lightweight Render Pipeline/", "Legacy Shaders/", "GUI/", "TextMeshPro/",
	"Hidden/Internal", "Hidden/Universal", "Hidden/HDRP/", "Hidden/Core", "Hidden/Shader Graph/", "Hidden/PostProcessing/", "Hidden/Blit",
	"Hidden/TerrainEngine/", "Hidden/Nature/", "Hidden/UI", "Hidden/Text", "Hidden/Video",
}

// mayBeUnitys reports whether a name that leads to no file may be of something that comes with the Editor, or of a package that is not on disk.
func (p *Pass) mayBeUnitys(r model.PathRef) bool {
	startsWithAny := func(text string, prefixes []string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
	}
	if rest, ok := strings.CutPrefix(strings.TrimPrefix(r.Text, "/"), "Packages/"); ok {
		name, _, _ := strings.Cut(rest, "/")
		return slices.Contains(p.Now.MissingPackages(), name) || p.incompleteReason() != "" && !p.Now.IsFolder("Packages/"+name) && p.mayDependOn(name)
	}
	switch r.Lookup {
	case model.ByInclude:
		return !strings.Contains(r.Text, "/") && startsWithAny(strings.ToLower(r.Text), editorIncludes)
	case model.ByShaderName:
		return isBuiltinShader(r.Text) || startsWithAny(r.Text, unitysShaders)
	case model.ByStyleResource: // the Editor's icons and skins
		return !strings.HasPrefix(r.Text, "Assets/")
	case model.ByAssemblyName:
		if r.GUID != "" {
			return p.incompleteReason() != "" && (p.Before == nil || !p.Before.FoundByGUID(r))
		}
		return strings.HasPrefix(r.Text, "UnityE") || p.isLikeMissingPackage(r.Text)
	case model.ByLibraryName:
		return r.Text == "nunit.framework.dll" || p.isLikeMissingPackage(r.Text)
	}
	return false
}

// isLikeMissingPackage reports whether an assembly's name starts with a word of such a package's, as UniTask does with com.cysharp.unitask.
func (p *Pass) isLikeMissingPackage(assembly string) bool {
	word, _, _ := strings.Cut(strings.ToLower(assembly), ".")
	return slices.ContainsFunc(p.Now.MissingPackages(), func(name string) bool { return strings.Contains(name, "."+word) })
}

// mayDependOn is true of a package that another may bring along, where no lock file tells.
func (p *Pass) mayDependOn(name string) bool {
	_, err := p.Now.ReadFile("Packages/packages-lock.json")
	return err != nil && strings.HasPrefix(name, "com.unity.")
}

// isBuiltinShader also takes the names from before Unity 5, which still work.
func isBuiltinShader(name string) bool {
	_, isCurrent := schema.BuiltinNamed(name + " shader")
	_, isLegacy := schema.BuiltinNamed("Legacy Shaders/" + name + " shader")
	return isCurrent || isLegacy
}
