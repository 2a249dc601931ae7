package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

// find returns the object that an address names, or one of its components.
// With no address it is the asset's main object, or a prefab's root.
func (ed *editor) find(address, component string) (*scene.Element, error) {
	e, err := mainElement(ed.asset), error(nil)
	if address != "" {
		e, err = ed.lookUp(ed.asset, address)
	}
	if e != nil && e.Owner != nil {
		ed.addresses.noteName(e.Owner)
	}
	switch {
	case err != nil:
		return nil, err
	case e == nil:
		return nil, fmt.Errorf(`give the "object"%s`, nearest.Suggest("", rootsOf(ed.asset)))
	case component == "" || len(nearest.Same(component, []string{e.Type})) > 0:
		return e, nil
	case e.Owner == nil:
		return nil, fmt.Errorf("%s is a %s, which has no components; leave out the \"component\"", cmp.Or(address, ed.asset.Path), e.Type)
	}
	return ed.lookUpComponent(e.Owner, component)
}

func (ed *editor) findObject(address string) (*scene.Object, error) {
	e, err := ed.find(address, "")
	if err != nil {
		return nil, err
	}
	if !e.IsObject() {
		return nil, fmt.Errorf("%s is a %s, not a GameObject", address, e.Type)
	}
	if e.Owner.Transform() == nil {
		return nil, fmt.Errorf("%s has lost its Transform; see what check says", address)
	}
	return e.Owner, nil
}

// componentOf takes Type, Type[2] or #fileID. Transform also finds a RectTransform.
func componentOf(o *scene.Object, name string) (*scene.Element, error) {
	short := strings.TrimSuffix(name[strings.LastIndex(name, ".")+1:], "[1]")
	labels := labelsOf(o)
	label, err := inspector.Meant(short, labels)
	if err != nil {
		return nil, err
	}
	for i, c := range o.Components {
		if labels[i] == label || name == fmt.Sprint("#", c.ID) || (label == "" && c.IsCalled(short)) {
			return c, nil
		}
	}
	if o.Doc == nil {
		return nil, errOpaque(o)
	}
	return nil, fmt.Errorf("%s has no component %q%s", o.Path(), name, nearest.Suggest(short, labels))
}

func labelsOf(o *scene.Object) (labels []string) {
	for _, c := range o.Components {
		labels = append(labels, c.Label())
	}
	return labels
}

func rootsOf(asset *scene.Asset) (paths []string) {
	for _, root := range asset.Roots {
		paths = append(paths, root.Path())
	}
	return paths
}

// mainElement is what a reference to the asset as a whole means, or nil for a scene.
func mainElement(asset *scene.Asset) *scene.Element {
	if project.IsPrefab(asset.Path) && len(asset.Roots) > 0 {
		return asset.Roots[0].Element
	}
	for _, e := range asset.Others {
		if len(asset.Roots) == 0 && (len(asset.Others) == 1 || e.ID == int64(e.Class)*100_000) {
			return e
		}
	}
	return nil
}

// filesWith returns the project's other files that hold a GUID, sorted.
func (ed *editor) filesWith(guid string) ([]string, error) {
	users, err := ed.snapshot.Users(ed.ctx, model.Assets(guid))
	return slices.DeleteFunc(users.Files, func(path string) bool { return path == ed.asset.Path }), err
}
