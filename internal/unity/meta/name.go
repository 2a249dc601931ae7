package meta

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
	"cc4u/internal/workspace"
)

// repeatsName reports whether an asset may have its file's name inside, and would have another one at a new path.
func repeatsName(from, to string) bool {
	kind := project.KindOf(from)
	return needsMeta(from) && project.Stem(from) != project.Stem(to) && (kind.ExposesDocuments() || kind.Content == project.Unlisted)
}

// Renamed returns an asset's content for a new path, after which Unity names its main object or its root. Only the name changes.
func Renamed(snapshot *model.Snapshot, from, to string, data []byte) ([]byte, error) {
	if !repeatsName(from, to) || !project.KindOf(from).IsNative() && yaml.Sniff(data) != yaml.Asset {
		return data, nil
	}
	file, err := project.Parse(from, string(data))
	if err != nil {
		return data, err
	}
	asset, err := snapshot.Build(file)
	if err != nil {
		return data, err
	}
	name := nameIn(snapshot, asset)
	if !name.Exists() {
		return data, nil
	}
	draft := patch.Open(asset, patch.DefaultsOf(snapshot.Snapshot))
	if err := draft.Commit(draft.Replace(name, &scene.Value{Text: project.Stem(to)})); err != nil {
		return data, err
	}
	if file, err = draft.File(); err != nil {
		return data, err
	}
	return []byte(file.Text), nil
}

// nameIn returns where an asset has its name, if anywhere. A variant has it as an override.
func nameIn(snapshot *model.Snapshot, asset *scene.Asset) yaml.Node {
	if project.IsPrefab(asset.Path) {
		if len(asset.Roots) != 1 {
			return yaml.Node{}
		}
		root := asset.Roots[0]
		if root.Instance == nil {
			return root.Doc.Body.Get("m_Name")
		}
		if i := slices.IndexFunc(root.Overrides, func(o scene.Override) bool { return o.Property == "m_Name" }); i >= 0 {
			return root.Overrides[i].Node.Get("value")
		}
		return yaml.Node{}
	}
	const idsPerClass = 100_000
	var recorded int64 // an old .meta file doesn't say
	if meta, err := snapshot.Parse(asset.Path + project.MetaExt); err == nil && len(meta.Docs) > 0 {
		recorded = meta.Docs[0].Body.Get(string(NativeImporter)).Get("mainObjectFileID").Int()
	}
	for _, e := range asset.Others {
		if len(asset.Others) == 1 || e.ID == cmp.Or(recorded, int64(e.Class)*idsPerClass) {
			return e.Doc.Body.Get("m_Name")
		}
	}
	return yaml.Node{}
}

// followInName gives a renamed asset its new name inside too. What can't take it still moves.
func (p item) followInName(from, to, target string) {
	info, err := os.Lstat(p.source)
	if err != nil || !info.Mode().IsRegular() || !repeatsName(from, to) {
		return
	}
	data, err := readRegular(p.source)
	if err != nil || !project.KindOf(from).IsNative() && yaml.Sniff(data) != yaml.Asset {
		return
	}
	renamed := data
	files, err := p.site.scan()
	if err == nil {
		renamed, err = Renamed(model.New(files), from, to, data)
	}
	switch isSame := slices.Equal(renamed, data); {
	case err != nil:
		p.noteOldName(target, err)
	case isSame:
	case info.Mode()&0o200 == 0:
		p.noteOldName(target, errors.New("the file is read-only"))
	default:
		p.changes = append(p.changes, workspace.Change{Path: target, Data: renamed})
		p.notes = append(p.notes, nameNote(to))
	}
}

func nameNote(path string) string {
	if project.IsPrefab(path) {
		return fmt.Sprintf("Its root is now named %s. Instances that have a name of their own keep it, as in the Editor.", project.Stem(path))
	}
	return fmt.Sprintf("Its m_Name is now %s.", project.Stem(path))
}

func (p *Plan) noteOldName(target string, why error) {
	p.notes = append(p.notes, fmt.Sprintf("%s keeps its old m_Name, of which Unity may warn; references don't depend on it: %v.", filepath.Base(target), why))
}
