package edit

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

func (ed *editor) extract(op Op) error {
	o, err := ed.findObject(op.Object)
	if err = cmp.Or(err, ed.requireModern()); err != nil {
		return err
	}
	switch {
	case !project.IsPrefab(op.Prefab):
		return fmt.Errorf(`give the path of the new "prefab", as in {"op": "extract", "object": %q, "prefab": %q}`, o.Path(), "Assets/Prefabs/"+o.Name+".prefab")
	case o.IsInherited():
		return ed.requireOwn(o)
	case !isCertain(o.Element) || !isCertain(o.Transform()):
		return errOpaque(o)
	}
	tops, err := ed.dropSigns([]*scene.Element{o.Element})
	if err != nil {
		return err
	}
	o, instance := tops[0].Owner, ed.newKey() // in a scene too, as when the Editor makes a prefab
	r, err := ed.newRelocation(tops, instance, func(int64) (int64, bool) { return 0, false })
	if err != nil {
		return err
	}
	was, name, order := ed.standingOf(o), o.Name, o.Transform().Properties().Get("m_RootOrder")
	prefab, err := ed.savePrefab(op.Prefab, r)
	if err != nil {
		return err
	}
	if _, err := ed.enter(ed.path); err != nil {
		return err
	}
	guid, _ := ed.snapshot.GUIDOf(prefab.Path)
	source := func(id int64) yaml.Ref { return yaml.Ref{ID: id, GUID: guid, Type: 3} }
	body := ed.instanceBody(sourceWith(prefab.Roots[0], guid), name, was.father)
	for _, entry := range body.Get("m_Modification").Get(listOverrides).Children {
		if entry.Get("propertyPath").Text == "m_RootOrder" && order != nil {
			entry.Get("value").Text = order.Text
		}
	}
	edits, stripped := r.depart(ed, instance, source)
	ed.restructure(append(edits, ed.insertGroup(instance, true, ed.draft.Write(scene.ClassPrefabInstance, instance, body)+stripped))...)
	if r.overrideOutward(ed, instance, source); len(r.outward) > 0 && ed.err == nil {
		ed.warn("%s: None in the prefab and overridden on the instance, since a prefab can't refer to what is outside it", ed.describeOverrides(instance, source, r.outward))
	}
	ed.made = label{prefab.Path, prefab.Roots[0].ID}
	return ed.restore(was, instance)
}

// newKey returns a fileID of all 63 bits, from which others can be derived with no fear of a clash.
func (ed *editor) newKey() int64 { return math.MaxInt64/16 + ed.ids.Int64N(math.MaxInt64/16*15) }

// savePrefab makes a prefab of what is relocated. Its root is named after the file.
func (b *batch) savePrefab(name string, r *relocation) (*scene.Asset, error) {
	ed, err := b.createAsset(name)
	if err != nil {
		return nil, err
	}
	if r.arrive(ed); ed.err != nil {
		return nil, ed.err
	}
	if len(ed.asset.Roots) != 1 {
		return nil, errors.New("its objects disagree on their parents; see what check says")
	}
	root := ed.asset.Roots[0]
	var m modification
	m.override(targetOf(root.Element), scene.Override{Property: "m_Name", Value: project.Stem(ed.path)})
	if order := root.Transform().Properties().Get("m_RootOrder"); order != nil && order.Text != "-1" {
		m.override(targetOf(root.Transform()), scene.Override{Property: "m_RootOrder", Value: "0"})
	}
	if err := cmp.Or(ed.absorb(m, false), b.leave()); err != nil {
		return nil, err
	}
	return b.snapshot.Load(ed.path)
}

// describeOverrides names the properties of an instance's new parts.
func (ed *editor) describeOverrides(instance int64, source func(int64) yaml.Ref, overrides []scene.Override) string {
	var names []string
	for _, o := range overrides {
		if e := ed.elementAt(target{instance, source(o.Target).ID}); e.Owner != nil {
			names = append(names, useBy(e, o.Property))
		} else {
			names = append(names, o.Property)
		}
	}
	return prose.Few(names, maxUsersNamed)
}
