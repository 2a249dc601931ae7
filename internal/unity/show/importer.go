package show

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/importer"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
)

// Load returns the asset at a path, or for an imported one its importer.
func Load(snapshot *model.Snapshot, path string) (*scene.Asset, error) {
	if !importer.Reaches(snapshot, path) {
		return snapshot.Load(path)
	}
	meta, err := importer.Load(snapshot, path)
	if err != nil {
		return nil, err
	}
	return meta.Asset, nil
}

// The settings that show even at their defaults.
var (
	mainSettings = []string{
		"textureType", "filterMode", "wrapMode", "mipmaps", "readable", "maxTextureSize", "compression",
		"loadType", "compressionFormat", "forceToMono", "scaleFactor", "animationType", "importAnimation", "materialImportMode",
	}
	mainSpriteSettings = []string{"spriteMode", "pixelsPerUnit"}
)

// importSettings takes the Object for a sprite or a clip.
func (v *view) importSettings() error {
	settings := importer.SettingsOf(v.snapshot, v.asset)
	path := project.AssetOf(v.asset.Path)
	heading := path + ": " + settings.Importer()
	if width, height := inspector.PixelSize(v.snapshot, path); width > 0 {
		heading += fmt.Sprintf(", %dx%d pixels", width, height)
	}
	if meta, err := importer.Load(v.snapshot, path); err == nil && !meta.Saved {
		heading += " (not imported yet, so these are Unity's defaults)"
	}
	if kind := project.KindOf(path).Content; kind == project.Code || kind == project.Data || kind == project.Description {
		heading += " (only its import settings; read the file for its content)"
	}
	v.add(0, heading)
	if v.Object != "" || v.Property != "" {
		found, err := settingAt(settings, v.Object, v.Property)
		if err == nil {
			v.property(found.name, found.Property, true)
		}
		return err
	}
	folded := 0
	for _, setting := range settings.List() {
		if v.All || v.Component != "" || !mayFoldSetting(settings, setting) {
			v.property(setting.Name, setting.Property, false)
		} else {
			folded++
		}
	}
	if v.hasDefaults = folded > 0; v.hasDefaults {
		v.add(1, fmt.Sprintf("(%d more at default)", folded))
	}
	v.parts(settings)
	return nil
}

func settingAt(settings importer.Settings, part, typed string) (m match, err error) {
	paths, err := settings.Locate(part, typed)
	if err != nil {
		return m, err
	}
	if m.Property, m.saved, err = settings.Find(paths[0]); err == nil {
		m.name = strings.Trim(part+"."+typed, ".")
	}
	return m, err
}

// mayFoldSetting knows that a texture from before 2021 saves -1 for Unity's default, and -100 for its bias.
func mayFoldSetting(settings importer.Settings, s importer.Setting) bool {
	if slices.Contains(mainSettings, s.Name) || settings.IsSprite() && slices.Contains(mainSpriteSettings, s.Name) {
		return false
	}
	if platform, name := settings.SplitPlatform(s.Name); platform != "" && slices.Contains(mainSettings, name) {
		return false
	}
	return s.IsDefault() || importer.IsNone(s.Value) || s.Parent.Path == "textureSettings" && (s.Text == "-1" || s.Text == "-100")
}

// parts lists a sheet's sprites or a model's clips, a line for each.
func (v *view) parts(settings importer.Settings) {
	noun, describe := "clip", describeClip
	if settings.Importer() == importer.Texture {
		noun, describe = "sprite", describeSprite
	}
	parts := settings.Parts()
	if len(parts) > 0 {
		v.add(0, prose.Count(len(parts), noun)+":")
	}
	for _, part := range parts {
		v.add(1, part.Get("name").String()+": "+describe(part))
	}
}

func describeSprite(sprite inspector.Property) string {
	rect := sprite.Get("rect")
	return fmt.Sprintf("%s x %s at %s, %s", rect.Get("width"), rect.Get("height"), rect.Get("x"), rect.Get("y"))
}

func describeClip(clip inspector.Property) string {
	text := fmt.Sprintf("frames %s to %s", clip.Get("firstFrame"), clip.Get("lastFrame"))
	if clip.Get("loopTime").String() == "1" {
		text += ", loopTime"
	}
	if events := clip.Get("events"); events != nil && len(events.Children) > 0 {
		text += ", " + prose.Count(len(events.Children), "event")
	}
	return text
}
