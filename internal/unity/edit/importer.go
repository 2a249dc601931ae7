package edit

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/importer"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
)

const importExample = `{"op": "set", "property": "filterMode", "value": "Point"}`

// enterImporter makes an asset's import settings the current file, for one operation. Its draft is none of the transaction's.
func (b *batch) enterImporter(path string, op Op) (*editor, error) {
	if !op.Is("set") {
		return nil, fmt.Errorf("%s is binary or imported, so it has only import settings, which set changes, as in %s", path, importExample)
	}
	if err := b.leave(); err != nil {
		return nil, err
	}
	meta, err := importer.Load(b.snapshot, path)
	if err != nil {
		return nil, err
	}
	b.current = newEditor(b, meta.Asset)
	b.current.meta, b.current.asset, b.current.draft = meta, meta.Asset, patch.Open(meta.Asset, patch.DefaultsOf(b.snapshot.Snapshot))
	return b.current, nil
}

// setImportSettings is set for a .meta file. With no property, the value holds several settings.
func (ed *editor) setImportSettings(op Op) error {
	in, err := inspector.ParseJSON(op.Value)
	if err != nil || op.Property == "" && in.Kind != inspector.Object {
		return errors.New(`give the "property" and the "value", as in ` + importExample)
	}
	was := importer.SettingsOf(ed.snapshot, ed.asset)
	part, name := op.Object, op.Property
	if asset := project.AssetOf(ed.path); !slices.Contains(was.PartNames(), part) && (project.EndsWith(asset, part) || part == project.Stem(asset)) {
		part = ""
	}
	if platform, _ := was.SplitPlatform(op.Component); platform != "" {
		name = strings.TrimSuffix(platform+"."+name, ".")
	} else if op.Component != "" && len(nearest.Same(op.Component, []string{was.Importer(), "Importer"})) == 0 {
		return fmt.Errorf(`%s has a %s and no components; leave out the "component"`, ed.path, was.Importer())
	}
	err = ed.change(was.Element, false, func(properties *scene.Value) (string, error) {
		defer asReferences(properties)()
		return "", ed.assignSetting(was.Element, properties, part, name, in)
	})
	if err = cmp.Or(err, ed.err); err != nil {
		return err
	}
	before := ed.snapshot
	if err := ed.saveImportSettings(); err != nil || op.Force {
		return err
	}
	return ed.requireNoLoss(before, was)
}

// asReferences lets each None of a .meta file be set like any reference, until the result is called.
func asReferences(properties *scene.Value) (restore func()) {
	nones := slices.DeleteFunc(slices.Clone(properties.Children), func(v *scene.Value) bool {
		return !importer.IsNone(v) && v.Ref.IsNull() // {fileID: 0} stays as it is
	})
	for _, v := range nones {
		v.Kind, v.Children = scene.Reference, nil
	}
	return func() {
		for _, v := range nones {
			if v.Ref.IsNull() {
				importer.WriteNone(v)
			}
		}
	}
}

// assignSetting takes one setting, or an object of those of the importer, a platform or a part.
func (ed *editor) assignSetting(e *scene.Element, properties *scene.Value, part, name string, in inspector.Input) error {
	settings := importer.Settings{Property: ed.assignmentTo(e, properties).whole}
	platform, rest := settings.SplitPlatform(strings.TrimPrefix(name, settings.Importer()+"."))
	switch isSwitch := rest == "" || len(nearest.Same(rest, []string{"overridden", "override"})) > 0; {
	case in.Kind == inspector.Object && (name == "" || platform != "" && rest == ""):
		for _, member := range typeFirst(in.Children) {
			if err := ed.assignSetting(e, properties, part, strings.TrimPrefix(name+"."+member.Key, "."), member); err != nil {
				return err
			}
		}
		return nil
	case platform != "" && isSwitch:
		on, err := strconv.ParseBool(in.Text)
		if err != nil {
			return fmt.Errorf(`%s takes true, false, or an object of settings such as {"maxTextureSize": 512}, not %s`, name, in)
		}
		return settings.Override(platform, on)
	case platform != "":
		if err := settings.Override(platform, true); err != nil {
			return err
		}
	}
	paths, err := settings.Locate(part, name)
	for _, path := range paths {
		if err == nil {
			err = ed.assignSaved(settings, path, in)
		}
	}
	return err
}

// typeFirst lets the other settings overrule what a texture's type brings with it.
func typeFirst(members []inspector.Input) []inspector.Input {
	if i := slices.IndexFunc(members, func(m inspector.Input) bool { return len(nearest.Same(m.Key, []string{"textureType"})) > 0 }); i > 0 {
		return slices.Concat(members[i:i+1], members[:i], members[i+1:])
	}
	return members
}

func (ed *editor) assignSaved(settings importer.Settings, typed string, in inspector.Input) error {
	before, a := settings.Clone(), ed.assignmentTo(settings.Element, settings.Value)
	found, _, _ := settings.Find(typed) // assignPath reports a wrong one
	if _, err := a.assignPath(scene.ParsePath(typed), importer.InCSharp(found, in)); err != nil {
		return err
	}
	if err := a.finish(); err != nil {
		return err
	}
	for _, l := range differences(before, settings.Value, "", "") {
		if old := before.Follow(scene.ParsePath(l.path)); old == nil || old.Kind == scene.Array {
			continue // a new item is as its writer gave it
		}
		note, err := settings.Settle(settings.At(l.path))
		if err != nil {
			return err
		}
		ed.note(note)
	}
	return nil
}

func (ed *editor) saveImportSettings() error {
	edited, err := ed.draft.Render()
	if err != nil {
		return err
	}
	if err := ed.txn.Replace(ed.path, ed.meta.Text(edited.File)); err != nil {
		return err
	}
	ed.asset = edited
	ed.snapshot, err = ed.txn.Snapshot()
	return err
}

var fileIDBeforeGUID = regexp.MustCompile(`fileID[^-\w]+(-?\d+)\W+guid\W+$`)

// requireNoLoss refuses settings under which the asset no longer gives a sprite, clip or avatar that is in use.
func (ed *editor) requireNoLoss(before *model.Snapshot, was importer.Settings) error {
	asset := project.AssetOf(ed.path)
	var isLost importer.Loss
	switch was.Importer() {
	case importer.Texture:
		isLost = importer.TextureLoss(inspector.TextureAt(before, asset), inspector.TextureAt(ed.snapshot, asset))
	case importer.Model:
		isLost = importer.ModelLoss(was, importer.SettingsOf(ed.snapshot, ed.asset))
	}
	guid, hasGUID := ed.snapshot.GUIDOf(asset)
	if isLost == nil || !hasGUID {
		return nil
	}
	files, err := ed.filesWith(guid)
	var users []string
	reader := ed.snapshot.NewReader(model.ManyPrefabs)
	for _, path := range files {
		file, _ := reader.Open(path)                            // it has just been read
		_ = file.Uses(model.Assets(guid), func(use model.Use) { // a damaged file is still searched as text
			const mostLead = 80
			match := fileIDBeforeGUID.FindSubmatch(use.Lead[max(0, len(use.Lead)-mostLead):])
			if match == nil || use.Kind == model.StaleOverride {
				return
			}
			if id, _ := strconv.ParseInt(string(match[1]), 10, 64); !isLost(id, use.Property) {
				return
			}
			if use.Element == nil {
				users = append(users, path)
			} else {
				users = append(users, path+" > "+useBy(use.Element, use.Property))
			}
		})
	}
	if len(users) > 0 {
		return fmt.Errorf(`%s would no longer give what these use: %s; change those first, or add "force": true`, asset, prose.Few(users, maxUsersNamed))
	}
	return err
}
