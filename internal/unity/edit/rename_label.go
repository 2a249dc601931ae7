package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

func isLabelName(target string) bool {
	_, _, ok := model.CutLabel(target)
	return ok
}

// renameLabel renames a tag, layer or sorting layer. If the settings have the new name already, the rest catches up.
func (r *renaming) renameLabel(target, name string) error {
	kind, typed, _ := model.CutLabel(target)
	tags := r.snapshot.TagManager()
	_, isTaken := tags.Label(kind, name)
	old, label, undefined := tags.FindLabel(kind, typed)
	if _, isExact := tags.Label(kind, typed); isTaken && !isExact && old == name { // only its letter case has changed
		old = typed
		label, _ = tags.Label(kind, typed)
	}
	_, isDefined := tags.Label(kind, old)
	_, isBuiltin := model.BuiltinTags().Label(kind, old)
	switch {
	case old == name:
		return fmt.Errorf("the %s is called %s already", label.Noun(), name)
	case isBuiltin || kind == model.SortingLayerName && label.Value == "0":
		return fmt.Errorf("the %s %s is built into Unity, and can't be renamed", label.Noun(), old)
	case isDefined && isTaken:
		return fmt.Errorf("there is a %s %q already; choose another name", label.Noun(), name)
	case !isDefined && !isTaken:
		return undefined
	}
	if err := r.requireLabel(Op{Op: "rename", Name: name}, slices.DeleteFunc(slices.Clone(tags.Names(kind)), func(n string) bool { return n == old })); err != nil {
		return err
	}
	if err := r.renameInTagManager(kind, old, name); err != nil {
		return err
	}
	if kind == model.TagName { // objects hold the others by number
		if err := r.retag(label, name); err != nil {
			return err
		}
	}
	lines, err := r.snapshot.LabelInCode(r.ctx, kind, old)
	if r.renameInCode(lines, name, "the "+label.Noun()); err == nil && r.isIdle() {
		return cmp.Or(undefined, fmt.Errorf("nothing has the %s %q", label.Noun(), old))
	}
	return err
}

func (r *renaming) renameInTagManager(kind model.NameKind, old, name string) error {
	if !r.snapshot.TagManager().Complete {
		return nil
	}
	settings, err := r.snapshot.Load(project.TagSettings)
	if err != nil {
		return err
	}
	list := map[model.NameKind]string{model.TagName: tagsKey, model.LayerName: layersKey, model.SortingLayerName: sortingLayersKey}[kind]
	for field := range mainElement(settings).Doc.Body.Children() {
		names := slices.Collect(field.Children())
		if kind == model.LayerName && strings.HasPrefix(field.Key(), "User Layer") { // as before Unity 5
			names = []yaml.Node{field}
		} else if field.Key() != list {
			continue
		}
		for _, n := range names {
			if n = cmp.Or(n.Get("name"), n); n.Text() == old {
				r.respell(settings, n, name)
			}
		}
	}
	return nil
}

func (r *renaming) retag(tag model.Label, name string) error {
	var namesakes []string
	unread, err := r.eachLabelUse(tag, func(path string, use model.Use) {
		if use.Kind == model.Namesake {
			namesakes = append(namesakes, fmt.Sprintf("%s:%d (%s)", path, use.Line, use.Property))
			return
		}
		r.setScalar(path, use.Node, name)
		r.tell(path, use.Element, use.Property, tag.Value, name)
	})
	r.warnOfNamesakes(tag.Value, namesakes)
	if i := slices.IndexFunc(unread, func(file project.Skipped) bool { return file.Err != nil }); i >= 0 && err == nil {
		err = r.leaveBehind("objects in "+unread[i].Path+" may have the tag, and can't be read", "see what check says")
	}
	if err == nil {
		_, err = r.usersOf(model.Assets(), tag.Value, "") // for those that are not text
	}
	return err
}

// respell changes a value of an asset, and tells of it.
func (r *renaming) respell(asset *scene.Asset, n yaml.Node, text string) {
	e, property := asset.Site(n.Span().Start)
	r.setScalar(asset.Path, n, text)
	r.tell(asset.Path, e, property, n.Text(), text)
}

// renameInCode changes the strings that can mean nothing else, and lists the others.
func (r *renaming) renameInCode(lines []model.CodeUse, text, what string) {
	for _, l := range lines {
		if l.Sure {
			r.renameLiteral(l.Literal, text)
		} else {
			r.listLine(l.File, l.Line, fmt.Sprintf("if %q means %s, it must become %q", l.Text, what, text))
		}
	}
}

func (r *renaming) warnOfNamesakes(old string, places []string) {
	if slices.Sort(places); len(places) > 0 {
		r.warn("these fields of scripts hold the text %q too, and were not changed: %s", old, prose.Few(places, maxUsersNamed))
	}
}
