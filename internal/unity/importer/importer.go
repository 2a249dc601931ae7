// Package importer presents the settings in a .meta file as an asset of one object, so that they are shown,
// compared and changed like any other's. It knows their names in the Inspector, and which of them take effect.
package importer

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// The importers that have rules of their own, by their keys in a .meta file.
const (
	Texture = "TextureImporter"
	Model   = "ModelImporter"
	Audio   = "AudioImporter"
)

const (
	classAssetImporter = 1003
	settingsID         = 1
)

// Meta is a .meta file.
type Meta struct {
	// Asset has the file's path, and the importer as its one element.
	Asset *scene.Asset
	// Saved is false where the file names no importer. The Asset then has the settings of a first import.
	Saved bool

	before, after string // the file's text around the importer
}

// Reaches reports whether a path stands for an importer's settings: it is a .meta file, or an asset that has no objects of its own to read.
func Reaches(snapshot *model.Snapshot, path string) bool {
	switch kind := project.KindOf(path); {
	case project.IsMeta(path) || kind.Content == project.Art:
		return true
	case kind.IsNative() || kind == project.Script:
		return false
	}
	file, err := snapshot.Parse(path + project.MetaExt)
	if err != nil {
		return false
	}
	switch blockOf(file).Key() {
	case "":
		return classFor(path) != 0
	case "DefaultImporter", "NativeFormatImporter":
		return false
	}
	return true
}

// Load reads the .meta file at a path, or that of the asset there. The asset itself is never read.
func Load(snapshot *model.Snapshot, path string) (*Meta, error) {
	asset := project.AssetOf(path)
	file, err := snapshot.Parse(asset + project.MetaExt)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no .meta file, where its import settings would be; restore that, or let the Editor import it", asset)
	} else if err != nil {
		return nil, err
	}
	return Of(snapshot, file)
}

// Of takes a .meta file that is parsed already, and need be none of the snapshot's.
func Of(snapshot *model.Snapshot, file *yaml.File) (m *Meta, err error) {
	newline := "\n"
	if strings.Contains(file.Text, "\r\n") {
		newline = "\r\n"
	}
	text, block := strings.ReplaceAll(patch.Header, "\n", newline), blockOf(file)
	m = &Meta{Saved: block.Exists(), before: file.Text}
	if !m.Saved {
		if !strings.HasSuffix(m.before, "\n") {
			m.before += newline
		}
		m.Asset, err = firstImport(snapshot, file.Name, text)
		return m, err
	}
	class := classAssetImporter
	if t := snapshot.Types().Importer(block); t != nil {
		class = t.ClassID
	}
	start, end := block.EntrySpan().Start, len(file.Text)
	for next := range file.Docs[0].Body.Children() {
		if at := next.EntrySpan().Start; at > start {
			end = min(end, at)
		}
	}
	m.before, m.after = file.Text[:start], file.Text[end:]
	m.Asset, err = build(snapshot, file.Name, fmt.Sprintf("%s--- !u!%d &%d%s%s", text, class, settingsID, newline, file.Text[start:end]))
	return m, err
}

func build(snapshot *model.Snapshot, name, text string) (*scene.Asset, error) {
	file, err := yaml.Parse(name, text)
	if err != nil {
		return nil, err
	}
	return snapshot.Build(file)
}

func blockOf(file *yaml.File) yaml.Node {
	for field := range file.Docs[0].Body.Children() {
		if strings.HasSuffix(field.Key(), "Importer") {
			return field
		}
	}
	return yaml.Node{}
}

// Text returns the .meta file with the importer of a later version of its Asset.
func (m *Meta) Text(edited *yaml.File) []byte {
	_, block, _ := strings.Cut(edited.Docs[0].Text(), "\n")
	return []byte(m.before + block + m.after)
}

// Settings are an importer's, as a whole.
type Settings struct{ inspector.Property }

// SettingsOf takes the Asset of a Meta.
func SettingsOf(snapshot *model.Snapshot, asset *scene.Asset) Settings {
	e := asset.Element(settingsID)
	return Settings{inspector.Of(snapshot, e, e.Properties())}
}

// Importer is the key under which the .meta file has them.
func (s Settings) Importer() string { return s.Element.Doc.Type() }
