package edit

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

// boundObject is what a new curve needs below the Animator that plays it.
type boundObject struct{ path, component string }

// warnOfUnboundCurves tells of a new curve that none of the clip's Animators has an object for, which Unity skips in silence.
// It comes after all operations, since a later one may make the Animator.
func (ed *editor) warnOfUnboundCurves() error {
	if len(ed.bound) == 0 {
		return nil
	}
	if err := ed.leave(); err != nil {
		return err
	}
	players, err := ed.playersOf(ed.path)
	for _, wanted := range ed.bound {
		if len(players) > 0 && !slices.ContainsFunc(players, func(o *scene.Object) bool { return whyUnbound(o, wanted) == "" }) {
			ed.warn("a curve of %s animates nothing in %s: %s", ed.path, players[0].Asset().Path, whyUnbound(players[0], wanted))
		}
	}
	return err
}

// playersOf returns the objects whose Animator has a controller that uses a clip, from the first few files that have any.
func (b *batch) playersOf(clip string) (players []*scene.Object, err error) {
	const mostFiles = 20
	guid, _ := b.snapshot.GUIDOf(clip)
	users, err := b.snapshot.Users(b.ctx, model.Assets(guid))
	var controllers []string
	for _, file := range users.Files {
		if kind := project.KindOf(file); kind == project.Controller || kind == project.OverrideController {
			guid, _ := b.snapshot.GUIDOf(file)
			controllers = append(controllers, guid)
		}
	}
	if err != nil || len(controllers) == 0 {
		return nil, err
	}
	users, err = b.snapshot.Users(b.ctx, model.Assets(controllers...))
	plays := func(c *scene.Element) bool {
		if c.Type != "Animator" {
			return false
		}
		controller := c.Properties().Get("m_Controller")
		return controller != nil && slices.Contains(controllers, controller.Ref.GUID)
	}
	for _, file := range users.Files[:min(len(users.Files), mostFiles)] {
		asset, unreadable := b.snapshot.Load(file)
		if unreadable != nil {
			continue
		}
		for o := range asset.Objects() {
			if slices.ContainsFunc(o.Components, plays) {
				players = append(players, o)
			}
		}
	}
	return players, err
}

// whyUnbound is empty if the object is there, or may be inside a model.
func whyUnbound(player *scene.Object, wanted boundObject) string {
	o := player
	for name := range strings.FieldsFuncSeq(wanted.path, func(r rune) bool { return r == '/' }) {
		var names []string
		for _, child := range o.Children {
			names = append(names, child.Name)
		}
		switch i := slices.Index(names, name); {
		case i >= 0:
			o = o.Children[i]
		case o.Doc == nil:
			return ""
		case o == player && name == o.Name:
			return fmt.Sprintf(`a path starts below the Animator's own object, so leave %s out of the "object"`, name)
		default:
			return fmt.Sprintf("%s has no child %q%s", o.Path(), name, nearest.Suggest(name, names))
		}
	}
	if o.Doc == nil || wanted.component == "" || slices.ContainsFunc(o.Components, func(c *scene.Element) bool { return c.IsCalled(wanted.component) }) {
		return ""
	}
	return fmt.Sprintf("%s has no %s", o.Path(), wanted.component)
}
