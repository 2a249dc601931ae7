package edit

import (
	"cmp"
	"fmt"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

func isPartName(target string) bool {
	_, _, ok := model.CutPart(target)
	return ok
}

// renamePart renames a controller's parameter, or an object of a scene or prefab.
func (r *renaming) renamePart(target, name string) error {
	typed, part, _ := model.CutPart(target)
	path, err := r.locate(typed)
	if err != nil {
		return err
	}
	if project.KindOf(path) == project.Controller {
		return r.renameAnimatorParameter(path, part, name)
	}
	return r.renameObject(path, part, name)
}

func (r *renaming) renameAnimatorParameter(path, typed, name string) error {
	c, err := animation.LoadController(r.snapshot, path)
	if err != nil {
		return err
	}
	p, err := c.FindParameter(typed)
	if err = cmp.Or(err, requireFreeName(animation.KindParameter, name, animation.Addresses(c.Parameters))); err != nil {
		return err
	}
	library := animation.NewLibrary(r.snapshot)
	uses, err := library.ParameterUses(r.ctx, c, p.Name)
	if err != nil {
		return err
	}
	r.respell(c.Asset(), p.Node.Get("m_Name"), name)
	var namesakes []string
	for _, use := range uses {
		place := fmt.Sprintf("%s:%d", use.Asset.Path, use.Node.Line())
		switch {
		case use.Kind == animation.Namesake:
			namesakes = append(namesakes, fmt.Sprintf("%s (%s)", place, use.Node.Key()))
		case use.Also != "":
			if err := r.leaveBehind(fmt.Sprintf("%s also means the parameter %s of %s", place, p.Name, use.Also), "give each its own copy"); err != nil {
				return err
			}
		default:
			if r.respell(use.Asset, use.Node, name); use.Kind == animation.ByCurve {
				clip, _ := use.Asset.Site(use.Node.Span().Start)
				r.rehash(clip, "attribute", map[string]string{p.Name: name})
			}
		}
	}
	r.warnOfNamesakes(p.Name, namesakes)
	lines, err := library.ParameterInCode(r.ctx, c, p.Name)
	r.renameInCode(lines, name, "the parameter of "+path)
	return err
}

// rehash brings one field of a clip's m_ClipBindingConstant up to date with texts that have changed.
func (r *renaming) rehash(clip *scene.Element, field string, changed map[string]string) {
	hashes := map[string]string{}
	for from, to := range changed {
		hashes[fmt.Sprint(animation.Hash(from))] = fmt.Sprint(animation.Hash(to))
	}
	for binding := range clip.Doc.Body.Get("m_ClipBindingConstant").Get("genericBindings").Children() {
		isOfParameter := binding.Get("typeID", "classID").Int() == animation.ClassAnimator
		if hash, ok := hashes[binding.Get(field).Text()]; ok && (field == "path" || isOfParameter) {
			r.setScalar(clip.Asset().Path, binding.Get(field), hash)
		}
	}
}
