package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// findHolder returns the element that has an operation's property. If the operation names only a GameObject,
// that may be the one component of it that does.
func (ed *editor) findHolder(op Op) (*scene.Element, error) {
	e, err := ed.find(op.Object, op.Component)
	if err != nil || e.Owner == nil || op.Property == "" {
		return e, err
	}
	key, own := scene.ParsePath(op.Property)[0].Key, ed.propertiesOf(e)
	overrides := func(o scene.Override) bool { return scene.ParsePath(o.Property)[0].Key == key } // perhaps of a field that is gone
	if own.Get(key) != nil || slices.ContainsFunc(e.Overrides, overrides) || own.Type.Field(key) != nil || structural[key] != "" {
		return e, nil
	}
	elements := append([]*scene.Element{e.Owner.Element}, e.Owner.Components...)
	holders, others := ed.holdersOf(key, elements)
	isOpen := e.IsObject() && op.Component == ""
	if isOpen && len(holders)+len(others) > 1 && ed.givesMaterial(op) {
		holders, others = ed.holdersOf(key, slices.DeleteFunc(slices.Clone(elements), ed.isPhysical))
	}
	switch {
	case isOpen && len(holders) == 1:
		if len(others) > 0 {
			ed.warn("%q was taken as the property of %s, not that of %s", key, holders[0].Type, others[0].Type)
		}
		return holders[0], nil
	case isOpen && len(holders) > 1:
		return nil, fmt.Errorf("%q fits several properties of %s%s", key, e.Owner.Path(),
			cmp.Or(scene.OfferProperties(op.Property, holders, ed.namesOf), offerComponents(e.Owner)))
	case slices.Contains(holders, e) || slices.Contains(others, e) || e.Doc == nil || mayHaveMoreFields(own):
		return e, nil
	case !isOpen && (len(holders) == 0 || isUnserialized(own, key)):
		return e, nil // the error lists its own properties, or says why that one is none
	}
	return nil, fmt.Errorf("%s has no property %q%s", e.Type, key, cmp.Or(scene.OfferProperties(op.Property, elements, ed.namesOf), offerComponents(e.Owner)))
}

func offerComponents(o *scene.Object) string {
	return `; give the "component"` + nearest.Suggest("", labelsOf(o))
}

func (ed *editor) givesMaterial(op Op) bool {
	in, _ := inspector.ParseJSON(op.Value) // set reports a bad value
	file, _ := ed.splitName(in.Text)
	return project.KindOf(file).Class == "Material" || strings.HasPrefix(in.Text, "built-in ") // none of which is a physics material
}

// isPhysical is true of the components whose material is a physics material.
func (ed *editor) isPhysical(e *scene.Element) bool {
	return slices.ContainsFunc([]string{"UnityEngine.Collider", "UnityEngine.Collider2D", "UnityEngine.Rigidbody2D"}, ed.snapshot.TypeOf(e).Extends)
}

// holdersOf returns the elements that have a property by its own name, or else by another name, or else inside
// a field, or else as one that isn't saved. The others have it in a later of the first three ways.
func (ed *editor) holdersOf(key string, elements []*scene.Element) (holders, others []*scene.Element) {
	var inner, unserialized []*scene.Element
	for _, e := range elements {
		switch p := ed.propertiesOf(e); {
		case len(nearest.Same(key, p.Names())) > 0:
			holders = append(holders, e)
		case len(p.Aliased(key)) > 0:
			others = append(others, e)
		case p.Shortcut(key) != nil, p.HasDerived(key):
			inner = append(inner, e)
		case isUnserialized(p, key):
			unserialized = append(unserialized, e)
		}
	}
	switch {
	case len(holders) > 0:
		return holders, append(others, inner...)
	case len(others) > 0:
		return others, inner
	case len(inner) > 0:
		return inner, nil
	}
	return unserialized, nil
}

func isUnserialized(p inspector.Property, key string) bool {
	return slices.ContainsFunc(p.Type.Unserialized(), func(f schema.Field) bool { return f.Name == key && f.File != "" })
}

// propertiesOf returns an element's properties, to be read.
func (ed *editor) propertiesOf(e *scene.Element) inspector.Property {
	properties := e.Properties()
	if e.Doc == nil {
		addModelDefaults(e, properties)
	}
	return inspector.Of(ed.snapshot, e, properties)
}

func (ed *editor) namesOf(e *scene.Element) []string { return ed.propertiesOf(e).Names() }

// mayHaveMoreFields is true of a script whose source, or that of a base class, isn't at hand.
// So it is of a package's that the tables know, since the project may have another version.
func mayHaveMoreFields(whole inspector.Property) bool {
	return whole.Element.Class == scene.ClassMonoBehaviour && (!whole.Type.Complete() || whole.Type.File == "")
}

// anotherUse returns the fields of another use of e's script that has one like key, or no fields.
// Their form stands in for a source that isn't at hand.
func (ed *editor) anotherUse(e *scene.Element, key string) *scene.Value {
	in := func(file *yaml.File) *scene.Value {
		for _, doc := range file.Docs {
			if !doc.Body.Get("m_Script").Exists() || doc.Body.Get("m_Script").Ref() != e.Script() {
				continue
			}
			if fields := scene.ValueOf(doc.Body); len(nearest.Same(key, inspector.Keys(fields))) > 0 {
				return fields
			}
		}
		return nil
	}
	if fields := in(ed.original); fields != nil || e.Script().GUID == "" {
		return cmp.Or(fields, &scene.Value{})
	}
	const mostFiles = 20
	paths, _ := ed.filesWith(e.Script().GUID) // its only error is the context's, which apply reports
	for _, path := range paths[:min(len(paths), mostFiles)] {
		if other, err := ed.snapshot.Load(path); err == nil && in(other.File) != nil {
			return in(other.File)
		}
	}
	return &scene.Value{}
}
