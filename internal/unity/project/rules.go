package project

import (
	"path"
	"strings"
)

// MetaExt is what a .meta file adds to its asset's name.
const MetaExt = ".meta"

// Ignored reports whether Unity passes over a file or folder of that name.
func Ignored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || strings.EqualFold(name, "cvs") || hasSuffixFold(name, ".tmp")
}

// IsMeta reports whether path names a .meta file.
func IsMeta(path string) bool { return hasSuffixFold(path, MetaExt) }

// AssetOf returns the asset of a .meta file, and any other path as it is.
func AssetOf(path string) string {
	if IsMeta(path) {
		return path[:len(path)-len(MetaExt)]
	}
	return path
}

func hasSuffixFold(text, suffix string) bool {
	return len(text) >= len(suffix) && strings.EqualFold(text[len(text)-len(suffix):], suffix)
}

// NeedsMeta reports whether Unity keeps a .meta file for what is at path. It doesn't for
// the project's settings, for the top folders, or inside a plugin that is a folder.
func NeedsMeta(name string) bool {
	top, rest, _ := strings.Cut(name, "/")
	if top == "Packages" {
		_, rest, _ = strings.Cut(rest, "/")
	}
	if rest == "" || top != "Assets" && top != "Packages" {
		return false
	}
	for folder := range strings.SplitSeq(path.Dir(rest), "/") {
		switch Ext(folder) {
		case ".bundle", ".framework", ".xcframework", ".androidlib", ".androidpack", ".plugin":
			return false
		}
	}
	return true
}

// Ext is a path's extension in lower case.
func Ext(name string) string { return strings.ToLower(path.Ext(name)) }

// Stem is a file's name without its folder and extension.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// IsPrefab reports whether path names a prefab.
func IsPrefab(path string) bool { return Ext(path) == ".prefab" }

// namesGUIDs holds the formats besides Unity's YAML that refer to assets by GUID.
var namesGUIDs = setOf(`.asmdef .asmref .shadergraph .shadersubgraph .uxml .uss .tss`)

// neverAssets spares opening most of a project. Any other file is told by its header.
var neverAssets = setOf(`
	.png .jpg .jpeg .tga .psd .psb .tif .tiff .bmp .gif .exr .hdr .dds .ktx .ktx2 .webp .svg .ico .aseprite .cube
	.fbx .obj .mtl .blend .blend1 .dae .max .ma .mb .3ds .glb .gltf .abc .spm .st .sbsar .ttf .otf .ttc
	.wav .mp3 .ogg .aif .aiff .flac .bank .bnk .wem .mp4 .mov .webm .avi
	.cs .js .ts .jslib .jspre .lua .py .sh .rs .c .cpp .h .m .mm .java .kt .swift .rsp
	.shader .hlsl .cginc .glsl .compute .raytrace
	.dll .so .dylib .a .lib .aar .jar .exe .pdb .mdb .wasm .zip .unitypackage .bytes .bin
	.txt .md .pdf .json .xml .csv .html .toml`)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
