package edit

import (
	"cmp"
	"fmt"
	"slices"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// findHolder returns the element that has an operation's property. If the operation names only a GameObject,
// that may be the one component of it that does.
func (ed *editor) findHolder(op Op) (*scene.Element, error) {
	e, err := ed.find(op.Object, op.Component)
	if err != nil || e.Owner == nil || op.Property == "" {
		return e, err
	}
	key := scene.ParsePath(op.Property)[0].Key
	overrides := func(o scene.Override) bool { return scene.ParsePath(o.Property)[0].Key == key } // perhaps of a field that is gone
	if e.Properties().Get(key) != nil || slices.ContainsFunc(e.Overrides, overrides) || slices.Contains(ed.namesOf(e), key) || structural[key] != "" {
		return e, nil
	}
	elements := append([]*scene.Element{e.Owner.Element}, e.Owner.Components...)
	holders := slices.DeleteFunc(slices.Clone(elements), func(other *scene.Element) bool {
		name, err := scene.Meant(key, ed.namesOf(other))
		return name == "" && err == nil
	})
	isOpen := e.IsObject() && op.Component == ""
	switch {
	case isOpen && len(holders) == 1:
		return holders[0], nil
	case isOpen && len(holders) > 1:
		return nil, fmt.Errorf("%q fits several properties of %s%s", key, e.Owner.Path(), scene.OfferProperties(op.Property, holders, ed.namesOf))
	case slices.Contains(holders, e) || e.Doc == nil || ed.mayHaveMoreFields(e):
		return e, nil
	case !isOpen && len(holders) == 0:
		return e, nil // the error lists its own properties
	}
	offer := scene.OfferProperties(op.Property, elements, ed.namesOf)
	if offer == "" {
		offer = `; give the "component"` + nearest.Suggest("", labelsOf(e.Owner))
	}
	return nil, fmt.Errorf("%s has no property %q%s", e.Type, key, offer)
}

func (ed *editor) namesOf(e *scene.Element) []string {
	properties := e.Properties()
	if e.Doc == nil {
		addModelDefaults(e, properties)
	}
	return ed.slotOf(e, properties).names()
}

// mayHaveMoreFields is true of a script whose source, or that of a base class, isn't at hand.
func (ed *editor) mayHaveMoreFields(e *scene.Element) bool {
	class := ed.scriptOf(e)
	return e.Class == scene.ClassMonoBehaviour && (class == nil || !class.Complete)
}

// names returns the fields that a struct has in the file or by its declaration.
func (s slot) names() []string {
	names := s.Names()
	if s.class != nil {
		for _, field := range s.class.Fields {
			names = append(names, field.Name)
		}
	}
	if vectors[shortType(s.declared)] != "" {
		names = append(names, axes(s)...)
	}
	return names
}

// realName returns the field that a typed key means, or the key itself if it fits none.
func (ed *editor) realName(of slot, key string) (string, error) {
	names := of.names()
	if of.Get(key) != nil || slices.Contains(names, key) {
		return key, nil
	}
	if of.path == "" && ed.mayHaveMoreFields(of.element) {
		names = append(names, ed.anotherUse(of.element, key).Names()...)
	} else if ed.invented[of.Value] {
		return key, nil // its fields are whatever the JSON says
	}
	name, err := scene.Meant(key, names)
	if name == "" {
		name = key
	}
	return name, err
}

// anotherUse returns the fields of another use of e's script that has one like key, or no fields.
// They stand in for a source that isn't at hand.
func (ed *editor) anotherUse(e *scene.Element, key string) *scene.Value {
	in := func(file *yaml.File) *scene.Value {
		for _, doc := range file.Docs {
			if !doc.Body.Get("m_Script").Exists() || doc.Body.Get("m_Script").Ref() != e.Script() {
				continue
			}
			if fields := scene.ValueOf(doc.Body); len(nearest.Same(key, keysOf(fields))) > 0 {
				return withoutLocalRefs(fields)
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
