package edit

import (
	"fmt"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/project"
)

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
