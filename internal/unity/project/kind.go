package project

import (
	"strings"
	"sync"

	"cc4u/internal/unity/yaml"
)

// Content is what a kind of file holds, as far as its extension tells.
type Content uint8

// The contents.
const (
	Unlisted    Content = iota // only the file's header tells
	YAML                       // Unity's own format: binary only where Asset Serialization is not Force Text
	YAMLOrData                 // the same, but lighting, terrain and navigation data are always binary
	Description                // text of another format that refers to assets by GUID
	Code                       // it refers to other files by name alone
	Data                       // text or bytes that refer to nothing
	Art                        // and libraries and archives: large, and not worth reading
)

// AssetKind is what an extension tells of a file. The zero value is for one that tells nothing.
type AssetKind struct {
	Content Content
	// Class and MainID are those of the one object that references to such a file usually mean.
	// They are zero where that depends on what the file holds.
	Class  string
	MainID int64
}

// The kinds that have rules of their own.
var (
	Scene              = AssetKind{YAML, "SceneAsset", 102900000}
	Prefab             = AssetKind{YAML, "Prefab", 100100000}
	Controller         = AssetKind{YAML, "AnimatorController", 9100000}
	OverrideController = AssetKind{YAML, "AnimatorOverrideController", 22100000}
	Clip               = AssetKind{YAML, "AnimationClip", 7400000}
	AvatarMask         = AssetKind{YAML, "AvatarMask", 31900000}
	Timeline           = AssetKind{Content: YAML}
	Material           = AssetKind{YAML, "Material", 2100000}
	PhysicsMaterial    = AssetKind{YAML, "PhysicsMaterial", 13400000}
	PhysicsMaterial2D  = AssetKind{YAML, "PhysicsMaterial2D", 6200000}
	Shader             = AssetKind{Code, "Shader", 4800000}
	ShaderGraph        = AssetKind{Description, "Shader", -6465566751694194690}
	Container          = AssetKind{Content: YAMLOrData} // an .asset file, of any class
	Script             = AssetKind{Code, "MonoScript", 11500000}
	Texture            = AssetKind{Art, "Texture2D", 2800000}
)

var kindByExtension = sync.OnceValue(func() map[string]AssetKind {
	kinds := map[string]AssetKind{}
	for kind, extensions := range map[AssetKind]string{
		Scene:                                    ".unity",
		Prefab:                                   ".prefab",
		Controller:                               ".controller",
		OverrideController:                       ".overridecontroller",
		Material:                                 ".mat",
		PhysicsMaterial:                          ".physicmaterial",
		PhysicsMaterial2D:                        ".physicsmaterial2d",
		Clip:                                     ".anim",
		AvatarMask:                               ".mask",
		{YAML, "AudioMixerController", 24100000}: ".mixer",
		Timeline:                                 ".playable",
		Container:                                ".asset",

		ShaderGraph:            ".shadergraph",
		{Content: Description}: ".asmdef .asmref .shadersubgraph .uxml .uss .tss",

		Script: ".cs",
		Shader: ".shader",
		{Content: Code}: `.hlsl .cginc .glsl .compute .raytrace
			.js .ts .jslib .jspre .lua .py .sh .rs .c .cpp .h .m .mm .java .kt .swift`,

		{Data, "TextAsset", 4900000}: ".txt .json .xml .bytes .csv .html",
		{Content: Data}:              ".md .toml .rsp .svg .cube .mtl .spm .st .bin",

		Texture:                     ".png .jpg .jpeg .tga .psd .tif .tiff .exr .hdr .bmp .gif",
		{Art, "AudioClip", 8300000}: ".wav .mp3 .ogg .aif .aiff",
		{Art, "Font", 12800000}:     ".ttf .otf",
		{Content: Art}: `.psb .dds .ktx .ktx2 .webp .ico .aseprite .ttc .sbsar .pdf
			.fbx .obj .blend .blend1 .dae .max .ma .mb .3ds .glb .gltf .abc
			.flac .bank .bnk .wem .mp4 .mov .webm .avi
			.dll .so .dylib .a .lib .aar .jar .exe .pdb .mdb .wasm .zip .unitypackage`,
	} {
		for extension := range strings.FieldsSeq(extensions) {
			kinds[extension] = kind
		}
	}
	return kinds
})

// KindOf looks a path's extension up, in any letter case.
func KindOf(path string) AssetKind { return kindByExtension()[Ext(path)] }

// IsPrefab reports whether path names a prefab.
func IsPrefab(path string) bool { return KindOf(path) == Prefab }

// IsScene reports whether path names a scene.
func IsScene(path string) bool { return KindOf(path) == Scene }

// IsScript reports whether path names a C# file.
func IsScript(path string) bool { return KindOf(path) == Script }

// IsNative reports whether the asset's objects are the file's documents. An importer makes those of other kinds.
func (k AssetKind) IsNative() bool { return k.Content == YAML || k.Content == YAMLOrData }

// ExposesDocuments reports whether other files refer to the file's documents. A scene is referred to as a whole.
func (k AssetKind) ExposesDocuments() bool { return k.IsNative() && k != Scene }

// mayReferToAssets spares opening most of a project.
func (k AssetKind) mayReferToAssets() bool {
	return k.Content != Code && k.Content != Data && k.Content != Art
}

// hidesReferences reports whether a file in that format would have references to search, if it could be read.
func (k AssetKind) hidesReferences(format yaml.Format) bool {
	return k.IsNative() && (format == yaml.LFSPointer || format == yaml.UTF16) || k.Content == YAML && format != yaml.Asset
}
