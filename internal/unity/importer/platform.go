package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
)

const (
	texturePlatforms = "platformSettings"
	audioPlatforms   = "platformSettingOverrides"
	defaultPlatform  = "DefaultTexturePlatform"
	overriddenKey    = "overridden"
)

// platform is one that an importer's settings can be overridden for.
type platform struct {
	name   string
	former string // a texture's name for it before Unity 6, if that was another
	group  string // its BuildTargetGroup, by which audio went before Unity 6
	others string
}

var platforms = []platform{
	{name: defaultPlatform, others: "Default"},
	{name: "Standalone", group: "1", others: "PC Windows Mac macOS Linux"},
	{name: "Android", group: "7"},
	{name: "iOS", former: "iPhone", group: "4"},
	{name: "WebGL", group: "13", others: "Web"},
	{name: "WindowsStoreApps", former: "Windows Store Apps", group: "14", others: "UWP"},
	{name: "Server"}, {name: "tvOS"}, {name: "PS4"}, {name: "PS5"},
}

// platformNamed takes any of a platform's names, and gives one that is unknown just its own.
func platformNamed(typed string) (_ platform, known bool) {
	for _, p := range platforms {
		if typed != "" && len(nearest.Same(typed, append(strings.Fields(p.others), p.name, p.former, p.group))) > 0 {
			return p, true
		}
	}
	return platform{name: typed}, false
}

// platformOf returns the name of the platform whose settings a property is, or "".
func platformOf(entry inspector.Property) string {
	var p platform
	switch {
	case entry.Parent == nil || entry.Value == nil:
	case entry.Parent.Path == texturePlatforms:
		p, _ = platformNamed(entry.Get("buildTarget").String())
	case entry.Parent.Path == audioPlatforms:
		p, _ = platformNamed(entry.Key)
	}
	return p.name
}

// isOverride is false of a platform that a texture merely lists.
func isOverride(entry inspector.Property) bool {
	name := platformOf(entry)
	return name != "" && name != defaultPlatform && entry.Get(overriddenKey).String() != "0"
}

func (s Settings) platformEntries() (entries []inspector.Property) {
	for _, key := range []string{texturePlatforms, audioPlatforms} {
		if list := s.Child(key); list.Value != nil {
			for i := range list.Children {
				entries = append(entries, list.Part(i))
			}
		}
	}
	return entries
}

// entryOf returns a platform's settings, whose Value is nil if the file has none.
func (s Settings) entryOf(name string) inspector.Property {
	if name == defaultPlatform && s.Importer() == Audio {
		return s.Child("defaultSettings")
	}
	for _, entry := range s.platformEntries() {
		if strings.EqualFold(platformOf(entry), name) {
			return entry
		}
	}
	return inspector.Property{}
}

// SplitPlatform reads "Android.maxSize" and "platformSettings.Android.maxSize". The platform is "" for any other name.
func (s Settings) SplitPlatform(typed string) (name, rest string) {
	first, rest, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(typed, texturePlatforms+"."), audioPlatforms+"."), ".")
	p, known := platformNamed(first)
	if s.Get(texturePlatforms) == nil && s.Get(audioPlatforms) == nil || !known && s.entryOf(p.name).Value == nil {
		return "", typed
	}
	return p.name, rest
}

// Override turns a platform's own settings on or off. As in the Inspector, they start from the default ones.
func (s Settings) Override(name string, on bool) error {
	entry, defaults := s.entryOf(name), s.entryOf(defaultPlatform)
	switch {
	case name == defaultPlatform || isOverride(entry) == on:
		return nil
	case defaults.Value == nil:
		return fmt.Errorf("%s has no default platform to start from; let the Editor import it once", s.Element.Asset().Path)
	case s.Importer() == Audio:
		return s.overrideAudio(name, entry.Value, defaults.Value)
	case !on:
		entry.Get(overriddenKey).Text = "0"
		return nil
	}
	own := defaults.Clone()
	p, _ := platformNamed(name)
	if entry.Value != nil {
		p.name = entry.Get("buildTarget").Text
	} else if p.former != "" && defaults.Get(inspector.VersionKey).String() < "4" {
		p.name = p.former
	}
	put(own, "buildTarget", p.name)
	put(own, overriddenKey, "1")
	if list := s.Get(texturePlatforms); entry.Value == nil {
		list.Children = append(list.Children, own)
	} else {
		*entry.Value = *own
	}
	return nil
}

// overrideAudio removes the entry if there is one, and otherwise adds it.
func (s Settings) overrideAudio(name string, entry, defaults *scene.Value) error {
	overrides := s.Get(audioPlatforms)
	if entry != nil {
		overrides.Children = slices.DeleteFunc(overrides.Children, func(v *scene.Value) bool { return v == entry })
		return nil
	}
	p, _ := platformNamed(name)
	if version := s.Get(inspector.VersionKey).String(); p.group == "" || version != "6" && version != "7" {
		return fmt.Errorf("how this version of Unity saves an audio clip's override for %s is not known; turn it on once in the Editor", name)
	}
	own := defaults.Clone()
	own.Key = p.group
	overrides.Kind, overrides.Children = scene.Struct, append(overrides.Children, own)
	return nil
}

// put sets a field that the file has.
func put(in *scene.Value, path, text string) {
	if v := in.Follow(scene.ParsePath(path)); v != nil {
		v.Text = text
	}
}

// Overrides returns in words how a platform's settings differ from the default ones. It is nil for any other property.
func (s Settings) Overrides(entry inspector.Property) *scene.Value {
	if !isOverride(entry) {
		return nil
	}
	own, defaults := &scene.Value{Kind: scene.Struct}, s.entryOf(defaultPlatform)
	for _, setting := range s.listIn(entry) {
		if setting.Text != defaults.Get(setting.Key).String() {
			_, name, _ := strings.Cut(setting.Name, ".")
			own.Children = append(own.Children, &scene.Value{Key: name, Text: cmp.Or(setting.Words(), setting.Text)})
		}
	}
	return own
}
