package edit

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/txn"
)

// settingsFile is one of ProjectSettings, with the operations that find it by themselves.
type settingsFile struct {
	path       string
	class      int
	operations string
	example    string
}

// settingsID is the fileID of the one object in a settings file.
const settingsID = 1

const collisionExample = `{"op": "set_collision", "layer": "Player", "target": "Enemy", "value": false}`

var (
	buildSettings = settingsFile{project.BuildSettings, 1045, "add_scene remove_scene", `{"op": "add_scene", "name": "Assets/Menu.unity", "index": 0}`}
	tagSettings   = settingsFile{
		project.TagSettings, 78, "add_tag remove_tag add_layer remove_layer add_sorting_layer remove_sorting_layer", `{"op": "add_layer", "name": "Enemy"}`,
	}
	physicsSettings   = settingsFile{project.PhysicsSettings, 55, "set_collision", collisionExample}
	physics2DSettings = settingsFile{project.Physics2DSettings, 19, "set_collision", collisionExample}

	settingsFiles = []settingsFile{buildSettings, tagSettings, physicsSettings, physics2DSettings}
)

func (f settingsFile) serves(op Op) bool {
	return slices.ContainsFunc(strings.Fields(f.operations), op.Is)
}

// IsOfSettings reports whether the operation finds its own file among the project's settings.
func (op Op) IsOfSettings() bool {
	return slices.ContainsFunc(settingsFiles, func(f settingsFile) bool { return f.serves(op) })
}

// settingsNamed returns the file whose path ends in a typed name, or the zero value.
func settingsNamed(typed string) settingsFile {
	end := path.Clean(strings.ReplaceAll(typed, `\`, "/"))
	for _, f := range settingsFiles {
		if project.EndsWith(f.path, end) || project.EndsWith(f.path, end+".asset") || project.EndsWith(end, f.path) {
			return f
		}
	}
	return settingsFile{}
}

// settingsFor returns the settings that an operation is about, if it is about any.
func (b *batch) settingsFor(op Op) (settingsFile, bool) {
	typed := cmp.Or(op.File, b.file)
	named := settingsNamed(typed)
	switch {
	case op.Is("set_collision"):
		return b.physicsFor(op, named), true
	case (op.Is("add_layer") || op.Is("remove_layer")) && b.namesController(typed):
		return settingsFile{}, false
	case op.Is("set") && named.path != "" && op.Object == "":
		_, err := b.locate(typed)
		return named, errors.Is(err, project.ErrNoAsset) // it is yet to be made
	}
	for _, f := range settingsFiles {
		if f.serves(op) {
			return f, true
		}
	}
	return settingsFile{}, false
}

// enterSettings makes a file that is missing, as the Editor would on opening the project.
func (b *batch) enterSettings(f settingsFile) (*editor, error) {
	if err := b.leave(); err != nil {
		return nil, err
	}
	_, err := b.snapshot.ReadFile(f.path)
	isNew := errors.Is(err, fs.ErrNotExist)
	if isNew {
		if err := b.txn.Create(f.path, []byte(patch.Header)); err != nil {
			return nil, err
		}
	}
	if err := b.leave(); err != nil {
		return nil, err
	}
	ed, err := b.enter(f.path)
	if err != nil {
		return nil, err
	}
	if isNew {
		return ed, ed.fillSettings(f.class)
	}
	if e := mainElement(ed.asset); e == nil || e.Class != f.class {
		return nil, fmt.Errorf("%s holds no %s; restore the file, or delete it to start from Unity's defaults", f.path, b.class(f.class).Name)
	}
	return ed, nil
}

// fillSettings writes Unity's defaults. One that is unknown is left out, and Unity supplies it.
func (ed *editor) fillSettings(class int) (err error) {
	body, _ := inspector.NewFields(ed.class(class))
	body.Key = ed.class(class).Name
	if layers := body.Get(layersKey); layers != nil {
		for _, name := range model.BuiltinTags().Layers {
			layers.Children = append(layers.Children, text("", name))
		}
	}
	if matrix := body.Get(model.CollisionMatrixKey); matrix != nil {
		all := model.AllCollide()
		matrix.Text = all.String()
	}
	ed.commit(patch.Insert(nil, ed.draft.Write(class, settingsID, body)))
	ed.before, err = ed.draft.Render()
	ed.asset = ed.draft.Asset()
	return cmp.Or(ed.err, err)
}

// changesToDefaults tells how a file that the batch has made differs from what it started as: Unity's defaults, or a copy.
func (b *batch) changesToDefaults(plan *txn.Plan, file txn.File) []diff.Change {
	if ed := b.editors[file.Path]; file.Old != nil || ed == nil || len(ed.before.File.Docs) == 0 {
		return nil
	}
	return diff.Assets(diff.Asset{Asset: b.editors[file.Path].before, Project: plan.Before}, diff.Asset{Asset: file.After, Project: plan.After})
}

// withSettingsAdvice adds to the error of a set the operations that take names.
func (ed *editor) withSettingsAdvice(err error) error {
	if f := settingsNamed(ed.path); err != nil && f.path == ed.path {
		return fmt.Errorf("%w\nThese operations go by name: %s, as in %s", err, strings.Join(strings.Fields(f.operations), ", "), f.example)
	}
	return err
}

// changeSetting lets modify alter one field of the settings.
func (ed *editor) changeSetting(key string, modify func(*scene.Value) error) error {
	return ed.change(mainElement(ed.asset), false, func(properties *scene.Value) (string, error) {
		if properties.Get(key) == nil {
			return "", fmt.Errorf("%s has no %s, so an old Unity may have saved it; save the project once in the Editor", ed.path, key)
		}
		return "", modify(properties.Get(key))
	})
}

// changeList is changeSetting for the items of a list.
func (ed *editor) changeList(key string, modify func([]*scene.Value) ([]*scene.Value, error)) error {
	return ed.changeSetting(key, func(list *scene.Value) (err error) {
		list.Kind = scene.Array
		list.Children, err = modify(list.Children)
		return err
	})
}

// placed puts an item at an index. With none it takes the place of the one that it replaces, or else the last.
func placed(items []*scene.Value, item *scene.Value, index *int, replaces func(*scene.Value) bool) ([]*scene.Value, error) {
	position := slices.IndexFunc(items, replaces)
	switch items = slices.DeleteFunc(items, replaces); {
	case index != nil && (*index < 0 || *index > len(items)):
		return nil, fmt.Errorf(`the "index" must be from 0 to %d`, len(items))
	case index != nil:
		position = *index
	case position < 0:
		position = len(items)
	}
	return slices.Insert(items, position, item), nil
}

// flag reads the operation's value as Unity saves a bool.
func (op Op) flag(otherwise bool) (string, error) {
	typed := fmt.Sprint(otherwise)
	if op.Value != nil {
		typed = strings.ToLower(strings.Trim(string(op.Value), `"`))
	}
	switch typed {
	case "true", "1":
		return "1", nil
	case "false", "0":
		return "0", nil
	}
	return "", fmt.Errorf(`the "value" must be true or false, not %.40s`, op.Value)
}
