package diff

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Version is a file at some moment.
type Version struct {
	Path    string
	Data    []byte          // nil if the file didn't exist; it must never change
	Project *model.Snapshot // around it at that moment; nil outside a project
}

// Files compares two versions of a file of any kind. One that can't be parsed gives an Unreadable change.
func Files(before, after Version) []Change {
	whole := Change{File: after.Path}
	switch {
	case before.Data == nil && after.Data == nil:
		return nil
	case before.Data == nil:
		return []Change{whole.as(Added, "", "")}
	case after.Data == nil:
		return []Change{whole.as(Removed, "", "")}
	case bytes.Equal(before.Data, after.Data):
		return nil
	}
	compare := assetFiles
	switch from, to := yaml.Sniff(before.Data), yaml.Sniff(after.Data); {
	case project.IsMeta(after.Path):
		compare = metaFiles
	case from == yaml.Asset || to == yaml.Asset:
	case from == yaml.Binary || to == yaml.Binary:
		return []Change{whole.as(Changed, "", "").noting("binary")}
	case bytes.Equal(plain(before.Data), plain(after.Data)):
		return nil
	default:
		return []Change{whole.as(Changed, "", "").noting("not a Unity text asset")}
	}
	changes, err := compare(before, after)
	if err != nil {
		return []Change{whole.as(Unreadable, "", "").noting(err.Error())}
	}
	return changes
}

// plain drops what depends on the editor that saved a text.
func plain(text []byte) []byte {
	return bytes.ReplaceAll(bytes.TrimPrefix(text, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
}

func assetFiles(before, after Version) ([]Change, error) {
	was, err := before.asset()
	if err != nil {
		return nil, fmt.Errorf("the old version: %w", err)
	}
	now, err := after.asset()
	if err != nil {
		return nil, err
	}
	return Assets(Asset{Asset: was, Project: before.project()}, Asset{Asset: now, Project: after.project()}), nil
}

func (v Version) asset() (*scene.Asset, error) {
	file, err := yaml.Parse(v.Path, project.Text(v.Data))
	if err != nil {
		return nil, err
	}
	return v.build(file)
}

func (v Version) build(file *yaml.File) (*scene.Asset, error) {
	return v.project().Build(file)
}

func (v Version) project() *model.Snapshot { return cmp.Or(v.Project, model.None()) }

func metaFiles(before, after Version) ([]Change, error) {
	was, err := before.meta()
	if err != nil {
		return nil, fmt.Errorf("the old version: %w", err)
	}
	now, err := after.meta()
	if err != nil {
		return nil, err
	}
	c := values{before: was.asset, after: now.asset}
	if was.guid != now.guid {
		c.report(Change{}.as(GUIDChanged, was.guid, now.guid).noting("references to the old one are broken"))
	}
	c.fields(Change{}, was.settings, now.settings)
	importerChanges(&c, was, now)
	return inFile(after.Path, c.changes), nil
}

type meta struct {
	file     *yaml.File
	project  *model.Snapshot
	guid     string
	settings []*scene.Value
	asset    *scene.Asset // empty: it only gives names to references
}

func (v Version) meta() (m meta, err error) {
	file, err := yaml.ParseMeta(v.Path, string(v.Data))
	if err != nil {
		return m, err
	}
	m.file, m.project = file, v.project()
	for _, doc := range file.Docs {
		m.guid = doc.Body.Get("guid").Text()
		m.settings = slices.DeleteFunc(scene.ValueOf(doc.Body).Children, func(field *scene.Value) bool {
			return slices.Contains([]string{"guid", "fileFormatVersion", "timeCreated", "licenseType"}, field.Key)
		})
	}
	if yaml.IsGUID(m.guid) {
		m.guid = strings.ToLower(m.guid)
	}
	m.asset, err = v.build(&yaml.File{Name: v.Path})
	return m, err
}
