package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

const wrapMode = "wrapMode"

// Setting is a property under the name that the Inspector has for it.
type Setting struct {
	Name string
	inspector.Property
}

// bookkeeping is what the Inspector doesn't show as a setting.
var bookkeeping = []string{
	inspector.VersionKey, "internalIDToNameTable", "fileIDToRecycleName", "spriteSheet", "clipAnimations", "buildTarget", overriddenKey,
	"maxTextureSizeSet", "compressionQualitySet", "textureFormatSet", "humanDescription", "wrapW",
}

// List returns the settings that take effect, with their groups flattened. A platform's follow only where it is overridden.
func (s Settings) List() []Setting {
	list := s.listIn(s.Property)
	u := slices.IndexFunc(list, func(s Setting) bool { return s.Key == "wrapU" })
	if u >= 0 && u+1 < len(list) && list[u+1].Key == "wrapV" && list[u+1].Text == list[u].Text {
		list[u].Name = wrapMode
		return slices.Delete(list, u+1, u+2)
	}
	return list
}

func (s Settings) listIn(group inspector.Property) (list []Setting) {
	for i := range group.Children {
		switch p := group.Part(i); {
		case slices.Contains(bookkeeping, p.Key) || s.isSuperseded(p):
		case p.IsInlined() && p.Kind == scene.Struct, p.Path == texturePlatforms, p.Path == audioPlatforms, platformOf(p) == defaultPlatform, isOverride(p):
			list = append(list, s.listIn(p)...)
		case platformOf(p) == "":
			list = append(list, Setting{s.NameOf(p), p})
		}
	}
	return list
}

// isSuperseded is true of a texture's own size, format and quality, where Unity reads those of the default platform.
func (s Settings) isSuperseded(p inspector.Property) bool {
	return p.Parent.Parent == nil && p.Path != inspector.VersionKey && s.Importer() == Texture && s.entryOf(defaultPlatform).Get(p.Path) != nil
}

// NameOf returns the shortest name by which Locate finds a property that the file has.
func (s Settings) NameOf(p inspector.Property) string {
	switch name := platformOf(p); {
	case p.Parent == nil || name == defaultPlatform || p.IsInlined():
		return ""
	case name != "":
		return name
	case s.isSuperseded(p):
		return p.Path + " (unused)"
	case isPart(p):
		return p.Get("name").String()
	case p.Parent.Kind == scene.Array:
		return s.NameOf(*p.Parent) + p.Path[strings.LastIndex(p.Path, "["):]
	}
	name := p.Key
	if p.Field != nil && len(p.Field.Aliases) > 0 {
		name = p.Field.Aliases[0]
	}
	return strings.TrimPrefix(s.NameOf(*p.Parent)+"."+name, ".")
}

// Locate returns the paths of what a typed name means, loosely spelt. A part is a sprite or a clip, and may be "".
func (s Settings) Locate(part, typed string) ([]string, error) {
	typed = strings.TrimPrefix(typed, s.Importer()+".")
	first, rest, _ := strings.Cut(typed, ".")
	if part == "" && !s.has(first) && slices.Contains(s.PartNames(), first) {
		part, typed = first, rest
	}
	if part != "" {
		p, err := s.Part(part)
		return []string{strings.TrimSuffix(p.Path+"."+typed, ".")}, err
	}
	if name, rest := s.SplitPlatform(typed); name != "" {
		if entry := s.entryOf(name); entry.Value != nil {
			return []string{strings.TrimSuffix(entry.Path+"."+rest, ".")}, nil
		}
		return nil, fmt.Errorf("nothing is overridden for %s", name)
	}
	means := func(names ...string) bool { return s.Importer() == Texture && len(nearest.Same(typed, names)) > 0 }
	switch entry := s.entryOf(defaultPlatform); {
	case len(nearest.Same(typed, []string{"guid"})) > 0:
		return nil, fmt.Errorf("the GUID is no setting: every reference to %s holds it", project.AssetOf(s.Element.Asset().Path))
	case means("mipmaps", "mipmap"):
		return []string{"mipmaps.enableMipMap"}, nil
	case means(wrapMode, "wrap") && s.Get("textureSettings").Get(wrapMode) != nil: // before 2017 there was one for all axes
		return []string{"textureSettings." + wrapMode}, nil
	case means(wrapMode, "wrap"):
		return s.wrapAxes(), nil
	case s.Importer() == Texture && entry.Value != nil && (Settings{entry}).has(first):
		return []string{entry.Path + "." + typed}, nil
	case s.has(first) || s.Shortcut(first) != nil:
		return []string{typed}, nil
	}
	return nil, fmt.Errorf("%s has no setting %q%s", s.Importer(), typed, nearest.Suggest(typed, s.names()))
}

// wrapAxes leaves out the depth of a flat texture, which has none.
func (s Settings) wrapAxes() []string {
	axes := []string{"textureSettings.wrapU", "textureSettings.wrapV", "textureSettings.wrapW"}
	if s.Get("textureShape").String() == flatShape {
		return axes[:2]
	}
	return axes
}

// has is also true of a name that fits several fields, which whoever follows it reports.
func (s Settings) has(typed string) bool {
	name, _, err := s.Name(scene.ParsePath(typed)[0].Key)
	return name != "" || err != nil
}

func (s Settings) names() (names []string) {
	for _, setting := range s.List() {
		names = append(names, setting.Name)
	}
	return names
}

var partLists = []string{"spriteSheet.sprites", "animations.clipAnimations"}

func isPart(p inspector.Property) bool {
	return p.Parent != nil && p.Value != nil && slices.Contains(partLists, p.Parent.Path)
}

// Parts returns the sprites of a sheet, or the clips that a model's settings list.
func (s Settings) Parts() (parts []inspector.Property) {
	for _, path := range partLists {
		if list := s.At(path); list.Value != nil && (s.Importer() != Texture || s.isSheet()) {
			for i := range list.Children {
				parts = append(parts, list.Part(i))
			}
		}
	}
	return parts
}

// PartNames returns those of the Parts.
func (s Settings) PartNames() (names []string) {
	for _, part := range s.Parts() {
		names = append(names, part.Get("name").String())
	}
	return names
}

// Part returns the one of the Parts that a typed name means.
func (s Settings) Part(typed string) (inspector.Property, error) {
	names := s.PartNames()
	name, err := inspector.Meant(typed, names)
	if name == "" {
		advice := cmp.Or(nearest.Suggest(typed, names), "; leave out the object")
		return inspector.Property{}, cmp.Or(err, fmt.Errorf("%s lists no sprite or clip %q%s", s.Element.Asset().Path, typed, advice))
	}
	return s.Parts()[slices.Index(names, name)], nil
}

// menuWords are the entries of the Inspector's menus that C# has other names for, by field.
var menuWords = map[string]map[string]string{
	"textureType":        {"sprite (2d and ui)": "Sprite", "editor gui and legacy gui": "GUI", "normal": "NormalMap"},
	"textureShape":       {"2d": "Texture2D", "cube": "TextureCube", "2d array": "Texture2DArray", "3d": "Texture3D"},
	"filterMode":         {"point (no filter)": "Point"},
	"textureCompression": {"none": "Uncompressed", "low quality": "CompressedLQ", "normal quality": "Compressed", "high quality": "CompressedHQ"},
	wrapMode:             {"repeat": "0", "clamp": "1", "mirror": "2"}, // older than the tables
	"animationType":      {"humanoid": "Human"},
}

// InCSharp translates an entry of the Inspector's menu for a setting. Any other input stays as it is.
func InCSharp(setting inspector.Property, in inspector.Input) inspector.Input {
	if setting.Value != nil && in.Kind == inspector.String {
		in.Text = cmp.Or(menuWords[setting.Key][strings.ToLower(in.Text)], in.Text)
	}
	return in
}
