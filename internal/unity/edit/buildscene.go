package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

const scenesKey = "m_Scenes"

// addScene lists a scene, or moves, enables or disables one that is listed.
func (ed *editor) addScene(op Op) error {
	typed, err := ed.sceneNamedBy(op)
	if err != nil {
		return err
	}
	enabled, err := op.flag(true)
	if err != nil {
		return err
	}
	path, err := ed.locateScene(typed)
	if err != nil {
		return err
	}
	guid, hasMeta := ed.snapshot.GUIDOf(path)
	if !hasMeta {
		return fmt.Errorf("%s has no .meta file, so no GUID by which the build could list it", path)
	}
	return ed.changeList(scenesKey, func(scenes []*scene.Value) ([]*scene.Value, error) {
		entry := fields("", text("enabled", enabled), text("path", path), text("guid", guid))
		return placed(scenes, entry, op.Index, func(listed *scene.Value) bool { return inspector.ListedScene(ed.snapshot, listed) == path })
	})
}

// removeScene also takes a scene that is gone.
func (ed *editor) removeScene(op Op) error {
	typed, err := ed.sceneNamedBy(op)
	if err != nil {
		return err
	}
	return ed.changeList(scenesKey, func(scenes []*scene.Value) ([]*scene.Value, error) {
		var paths []string
		for _, listed := range scenes {
			paths = append(paths, inspector.ListedScene(ed.snapshot, listed))
		}
		meant := scenesEndingIn(typed, paths)
		if len(meant) > 1 {
			return nil, fmt.Errorf("%q fits several scenes of the build%s", typed, nearest.Offer(meant))
		}
		if len(meant) == 0 {
			path, _ := ed.locateScene(typed) // by a label, or from another folder
			if meant = []string{path}; path == "" || !slices.Contains(paths, path) {
				return nil, fmt.Errorf("the build does not list %s%s", typed, nearest.Suggest(typed, paths))
			}
		}
		return slices.DeleteFunc(scenes, func(listed *scene.Value) bool { return inspector.ListedScene(ed.snapshot, listed) == meant[0] }), nil
	})
}

func scenesEndingIn(typed string, paths []string) (fits []string) {
	end := strings.ReplaceAll(typed, `\`, "/")
	for _, path := range paths {
		if (project.EndsWith(path, end) || project.EndsWith(path, end+".unity")) && !slices.Contains(fits, path) {
			fits = append(fits, path)
		}
	}
	return fits
}

// sceneNamedBy takes the operation's name, or else its file, or else the batch's.
func (b *batch) sceneNamedBy(op Op) (string, error) {
	if op.Name != "" {
		return op.Name, nil
	}
	if file := cmp.Or(op.File, b.file); file != "" && settingsNamed(file).path == "" {
		return file, nil
	}
	return "", errors.New(`give the scene's path, as in "name": "Assets/Scenes/Menu.unity"`)
}

// locateScene prefers the scene Menu to the prefab of that name.
func (b *batch) locateScene(typed string) (string, error) {
	switch found, _ := b.labelled(typed); {
	case found.file != "":
	case strings.HasPrefix(typed, "$"):
		return "", fmt.Errorf(`no earlier operation of this call has "as": %q`, typed[1:])
	case project.Ext(typed) == "":
		typed += ".unity"
	}
	path, err := b.locate(typed)
	if err == nil && (!project.IsScene(path) || !b.snapshot.Exists(path)) {
		err = fmt.Errorf(`%s is no scene; give one's path as the "name"%s`, path, b.snapshot.Offer(project.Stem(path)+".unity", ".unity"))
	}
	return path, err
}

// watchBuildScene keeps the path and the GUID of a scene in the build settings in step, since Unity goes by the GUID.
func (a *assignment) watchBuildScene(to inspector.Property) {
	if to.Element.Type != "EditorBuildSettings" || !strings.HasPrefix(to.Path, "m_Scenes.") {
		return
	}
	entry := to
	if to.Key != "" {
		entry = *to.Parent
	}
	if to.Key == "" || a.given[entry.Value] == passedThrough {
		a.followUps = append(a.followUps, func() error { return a.completeBuildScene(entry) })
	}
}

func (a *assignment) completeBuildScene(entry inspector.Property) error {
	path, guid := entry.Get("path"), entry.Get("guid")
	if path == nil || guid == nil { // an old Unity saved no GUID
		return nil
	}
	gavePath, gaveGUID := a.given[path] == assigned, a.given[guid] == assigned
	if gaveGUID && !gavePath {
		path.Text, _ = a.snapshot.PathOf(guid.Text)
	}
	path.Text = strings.ReplaceAll(path.Text, `\`, "/")
	actual, exists := a.snapshot.GUIDOf(path.Text)
	switch {
	case !gavePath && !gaveGUID && path.Text != "", gavePath && gaveGUID && a.listsScene(entry):
	case !exists || !project.IsScene(path.Text):
		return fmt.Errorf(`%s needs the "path" of a scene with a .meta file, not %q%s`, entry.Path, path.Text, a.snapshot.Offer(path.Text, ".unity"))
	case gaveGUID && guid.Text != actual:
		return fmt.Errorf("%s: %s is not the GUID of %s; leave it out", entry.Path, guid.Text, path.Text)
	default:
		guid.Text = actual
	}
	return nil
}

// listsScene reports whether the settings had an entry before, as they may one of a scene that is gone.
func (a *assignment) listsScene(entry inspector.Property) bool {
	for _, old := range entry.Element.Properties().Get("m_Scenes").Children {
		if old.Get("path").String() == entry.Get("path").Text && old.Get("guid").String() == entry.Get("guid").Text {
			return true
		}
	}
	return false
}
