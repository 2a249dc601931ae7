package inspector

import (
	"cmp"
	"slices"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// The words for a [SerializeReference] object's class, and for no object. TypeKey serves a class that has a field named class.
const (
	ClassKey  = "class"
	TypeKey   = "$type"
	NullWords = "null"
)

// Whole returns the element's properties, which the property is one of.
func (p Property) Whole() Property {
	for p.Parent != nil {
		p = *p.Parent
	}
	return p
}

// ManagedID returns the id that a [SerializeReference] field holds, or "" for another property.
// Where the type is unknown, the form tells.
func (p Property) ManagedID() string {
	if p.Value == nil || p.Parent == nil || len(p.Children) != 1 || p.Known() && !p.Is(schema.Managed) {
		return ""
	}
	registry := p.Whole().Registry()
	id := registry.IDIn(p.Value)
	if !p.Known() && registry.IsNumbered() && registry.Entry(id) == nil {
		return ""
	}
	return id
}

// Managed returns the data of one of an element's [SerializeReference] objects, whose Value is nil if there is none.
func (p Property) Managed(id string) Property {
	whole := p.Whole()
	entry, found := whole.Registry().Entry(id), whole.below(scene.Step{Kind: scene.Managed, Key: id}.String())
	if scene.ClassOf(entry).Name != "" {
		found.Type, found.Default = p.typeOfEntry(entry), &schema.Value{}
		found.Value = entry.Get("data") // an empty text if it has no fields
	}
	return found
}

func (p Property) typeOfEntry(entry *scene.Value) *schema.Type {
	class := scene.ClassOf(entry)
	return p.snapshot.Types().Instance(class)
}

// Object returns the object of a [SerializeReference] field in which to look for a field, and any other property as it is.
// The id stays within reach, unless the object has a field of that name.
func (p Property) Object(key string) Property {
	id := p.ManagedID()
	if id == "" {
		return p
	}
	object := p.Managed(id)
	if p.Get(key) != nil && !slices.Contains(object.Names(), key) {
		return p
	}
	return object
}

// EachManaged visits the [SerializeReference] fields at or below a property, and not those of their objects.
func (p Property) EachManaged(visit func(Property)) {
	if p.Value == nil || p.Value == p.Whole().Registry().Value {
		return
	}
	if p.ManagedID() != "" {
		visit(p)
		return
	}
	for i, child := range p.Children {
		if len(child.Children) > 0 {
			p.Part(i).EachManaged(visit)
		}
	}
}

// Inlined returns the value with each [SerializeReference] object in place of its id. It shares the parts that have none.
func (p Property) Inlined() *scene.Value {
	if p.Value == nil || p.Whole().Registry().Value == nil {
		return p.Value
	}
	return p.inlined(placesShown{})
}

func (p Property) inlined(shown placesShown) *scene.Value {
	if object := shown.object(p, func(data Property) *scene.Value { return data.inlined(shown) }); object != nil {
		return object
	}
	v, registry := *p.Value, p.Whole().Registry().Value
	v.Children = nil
	for i, child := range p.Children {
		switch {
		case child == registry:
		case len(child.Children) == 0:
			v.Children = append(v.Children, child)
		default:
			v.Children = append(v.Children, p.Part(i).inlined(shown))
		}
	}
	return &v
}

// placesShown has the path of the field at which each object was first met. Objects may be shared, and may form a ring.
type placesShown map[string]string

// object returns the class and the fields of what a [SerializeReference] field refers to. It is nil for another property,
// and for an id that has no entry.
func (shown placesShown) object(p Property, fieldsOf func(data Property) *scene.Value) *scene.Value {
	id := p.ManagedID()
	if id == "" {
		return nil
	}
	entry := p.Whole().Registry().Entry(id)
	v, class := &scene.Value{Key: p.Key, Overridden: p.Changed()}, scene.ClassOf(entry)
	switch {
	case entry == nil && id != scene.NullRID:
		return nil
	case class.Name == "":
		v.Text = NullWords
	case shown[id] != "":
		v.Text = "the same object as " + shown[id]
	default:
		data, key := p.Managed(id), ClassKey
		shown[id], data.Path, data.Value = p.Path, p.Path, cmp.Or(data.Value, &scene.Value{})
		if data.Get(ClassKey) != nil {
			key = TypeKey
		}
		v.Kind, v.Children = scene.Struct, append([]*scene.Value{{Key: key, Text: class.Name}}, fieldsOf(data).Children...)
	}
	return v
}

// withManagedOverrides gives its usual form to a rid that an override has put where the prefab has nothing,
// which the scene can't tell from a number.
func (p Property) withManagedOverrides() Property {
	registry := p.Registry()
	if p.Element.Instance == nil || registry.Value == nil || registry.IsNumbered() {
		return p
	}
	p.Value = p.Clone()
	p.wrapRIDs(registry)
	return p
}

func (p Property) wrapRIDs(registry scene.Registry) {
	const leastDigits = 12 // of a rid that Unity has drawn, and that no other number is likely to equal
	for i, child := range p.Children {
		switch part := p.Part(i); {
		case child.Kind != scene.Text || !IsNumber(child.Text) || child.Key == "rid":
			part.wrapRIDs(registry)
		case part.Is(schema.Managed), !part.Known() && len(child.Text) >= leastDigits && registry.Entry(child.Text) != nil:
			child.Kind, child.Text, child.Children = scene.Struct, "", []*scene.Value{{Key: "rid", Text: child.Text, Overridden: child.Overridden}}
		}
	}
}
