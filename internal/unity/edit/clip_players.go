package edit

import (
	"slices"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/scene"
)

// boundObject is what a new curve needs below the Animator that plays it.
type boundObject struct{ path, component string }

// warnOfUnboundCurves tells of a new curve whose object lacks its component under every Animator that plays the clip, which
// Unity skips in silence. A missing object is for verify. It comes after all operations, since a later one may add the component.
func (ed *editor) warnOfUnboundCurves() error {
	if len(ed.bound) == 0 {
		return nil
	}
	if err := ed.leave(); err != nil {
		return err
	}
	players, err := animation.NewLibrary(ed.snapshot).PlayersOf(ed.ctx, ed.path, mainElement(ed.asset).ID)
	for _, wanted := range ed.bound {
		if len(players) > 0 && !slices.ContainsFunc(players, func(player *scene.Element) bool { return !wanted.lacksComponent(player) }) {
			o, _ := players[0].Owner.Descend(wanted.path)
			ed.warn("a curve of %s animates nothing in %s: %s has no %s", ed.path, o.Asset().Path, o.Path(), wanted.component)
		}
	}
	return err
}

func (b boundObject) lacksComponent(player *scene.Element) bool {
	o, rest := player.Owner.Descend(b.path)
	return rest == "" && o.Doc != nil && b.component != "" && !slices.ContainsFunc(o.Components, func(c *scene.Element) bool { return c.IsCalled(b.component) })
}
