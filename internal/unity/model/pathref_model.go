package model

import (
	"bytes"
	"net/url"
	"path"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
)

// IsModelSource reports whether path names a model, or a part of one, that names its textures and materials.
func IsModelSource(path string) bool {
	return slices.Contains([]string{".fbx", ".obj", ".mtl", ".dae", ".3ds", ".blend", ".max", ".ma", ".mb", ".gltf"}, project.Ext(path))
}

var gltfURI = lazyRegexp(`^"uri"\s*:\s*"([^":]+)"`)

// ModelRefs returns the textures, materials and other files that a model's importer finds by name.
// No format is parsed: what reads as a file's or a material's name is taken for one.
func (f *File) ModelRefs() (refs []PathRef) {
	text := project.Text(f.Data)
	add := func(lookup Lookup, via, name string) {
		if r := (PathRef{Lookup: lookup, Via: via, Text: name, Incidental: true}); !slices.Contains(refs, r) {
			refs = append(refs, r)
		}
	}
	switch project.Ext(f.Path) {
	case ".gltf":
		for at := range offsetsOf(text, `"uri"`) {
			if match := gltfURI().FindStringSubmatch(text[at:]); match != nil {
				name, _ := url.PathUnescape(match[1])
				add(ByURL, "uri", name)
			}
		}
		return f.own(refs)
	case ".obj":
		for name := range linesAfter(f.Data, "mtllib ") {
			add(ByURL, "mtllib", string(name))
		}
	}
	settings, _ := f.reader.snapshot.ReadFile(f.Path + project.MetaExt)
	if containsAny(settings, "importMaterials: 0", "materialImportMode: 0") {
		return f.own(refs)
	}
	textures := textureNames(text)
	for _, name := range textures {
		add(ByTextureName, "the model's texture", name)
	}
	if bytes.Contains(settings, []byte("ModelImporter:")) && !bytes.Contains(settings, []byte("materialLocation: 1")) {
		for _, name := range f.externalMaterials(textures, bytes.Contains(settings, []byte("materialSearch: 2"))) {
			add(ByMaterialName, "the model's material", name)
		}
	}
	return f.own(refs)
}

// textureNames returns the last part of each path that ends in a picture's extension.
func textureNames(text string) (names []string) {
	const extensionSize, longest = 4, 255
	for dot := range offsetsOf(text, ".") {
		end := dot + extensionSize
		if end > len(text) || text[dot+1] < 'A' || text[dot+3] < 'A' { // most dots are in numbers
			continue
		}
		if end < len(text) && project.KindOf(text[dot:end+1]) == project.Texture {
			end++
		} else if project.KindOf(text[dot:end]) != project.Texture {
			continue
		}
		before := text[max(0, dot-longest):dot]
		name := before[strings.LastIndexFunc(before, func(r rune) bool { return r < ' ' || strings.ContainsRune(`/\":>`, r) })+1:]
		if strings.HasPrefix(strings.TrimSpace(name), "map_") { // a line of an .mtl file
			_, name, _ = strings.Cut(strings.TrimSpace(name), " ")
		}
		names = append(names, name+text[dot:end])
	}
	return names
}

// externalMaterials returns the names of the materials that an importer with the legacy Location may pick.
// It names one after the model's material, after that one's texture, or after the model and the material.
func (f *File) externalMaterials(textures []string, everywhere bool) (names []string) {
	declares := f.materialTest(textures)
	for _, material := range f.reader.snapshot.resolver.materials() {
		name := project.Stem(material)
		inModel := strings.TrimPrefix(name, project.Stem(f.Path)+"-")
		if (everywhere || isInFolderAbove(material, "Materials", f.Path)) && (inModel == "No Name" || declares(inModel)) {
			names = append(names, name)
		}
	}
	return names
}

// materialTest tells whether the model has a material or texture of a name. Of a format other than FBX and OBJ it searches the bytes.
func (f *File) materialTest(textures []string) func(name string) bool {
	if ext := project.Ext(f.Path); ext != ".fbx" && ext != ".obj" {
		return func(name string) bool { return containsAny(f.Data, name) }
	}
	names, text := map[string]bool{}, project.Text(f.Data)
	add := func(name string) { names[strings.ToLower(strings.ReplaceAll(name, ":", "_"))] = true }
	for _, texture := range textures {
		add(project.Stem(texture))
	}
	for end := range offsetsOf(text, "\x00\x01Material") { // in a binary FBX, after the name's length
		add(text[strings.LastIndexByte(text[:end], 0)+1 : end])
	}
	for _, marker := range []string{`"Material::`, "usemtl "} {
		for rest := range linesAfter(f.Data, marker) {
			name, _, _ := strings.Cut(string(rest), `"`)
			add(name)
		}
	}
	if project.Ext(f.Path) == ".obj" { // its textures are in its .mtl file, and one with no materials gets a default
		add("defaultMat")
		library, _ := f.reader.snapshot.ReadFile(strings.TrimSuffix(f.Path, path.Ext(f.Path)) + ".mtl")
		for _, texture := range textureNames(string(library)) {
			add(project.Stem(texture))
		}
	}
	return func(name string) bool { return names[strings.ToLower(name)] }
}

// isInFolderAbove reports whether a file is in a folder of that name, which is beside the model or beside a folder above it.
func isInFolderAbove(file, folder, model string) bool {
	dir := path.Dir(file)
	return strings.EqualFold(path.Base(dir), folder) && strings.HasPrefix(model, path.Dir(dir)+"/")
}

// mayFindByName reports whether a model is near enough to an asset for its importer to look there first.
func mayFindByName(model, asset string) bool {
	switch kind := project.KindOf(asset); {
	case kind == project.Material:
		return isInFolderAbove(asset, "Materials", model)
	case kind == project.Texture && isInFolderAbove(asset, "Textures", model):
		return true
	case kind == project.Texture, project.Ext(asset) == ".mtl", project.Ext(asset) == ".bin":
		return path.Dir(asset) == path.Dir(model) || path.Dir(path.Dir(asset)) == path.Dir(model)
	}
	return false
}
