package edit

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// firstWithRIDs is the release from which a registry has version 2.
const firstWithRIDs project.Release = 202102

func isManaged(p inspector.Property) bool { return p.Is(schema.Managed) || p.ManagedID() != "" }

// registry returns the element's, which it may have to add.
func (a *assignment) registry() scene.Registry {
	if a.version < firstWithRIDs {
		return a.whole.AddRegistry(1)
	}
	return a.whole.AddRegistry(2)
}

// assignManaged takes null, a class, or an object with fields and perhaps a class. An object that stays in its class keeps its other fields.
func (a *assignment) assignManaged(to inspector.Property, in inspector.Input) error {
	switch {
	case in.Kind == inspector.Null, in.Kind == inspector.String && (in.Text == inspector.NullWords || in.Text == "None"):
		*to.Value = *a.null(to.Key)
		return nil
	case in.Kind == inspector.String:
		in = inspector.Members(in.As(inspector.TypeKey))
	case in.Kind != inspector.Object:
		return to.Refusal(`takes null, or an object such as {"class": "NAME", "FIELD": 1}%s`, a.offerClasses(to, ""))
	}
	className, in := withoutClass(in)
	if className == "" {
		if len(in.Children) == 0 && to.Managed(to.ManagedID()).Value == nil {
			return a.errNull(to)
		}
		return a.assignMembers(to, in)
	}
	if old := scene.ClassOf(a.registry().Entry(to.ManagedID())); old.Name != className {
		class, err := a.managedClass(to, className)
		if err != nil {
			return err
		}
		if class.SavedName() != old {
			a.instantiateManaged(to, class)
		}
	}
	return a.assignMembers(to, in)
}

// withoutClass splits an object into the class that it names, if any, and its fields.
func withoutClass(in inspector.Input) (className string, fields inspector.Input) {
	for _, key := range []string{inspector.TypeKey, inspector.ClassKey} {
		if class, ok := in.Get(key); ok && class.Kind == inspector.String {
			return class.Text, inspector.Members(slices.DeleteFunc(slices.Clone(in.Children), func(member inspector.Input) bool { return member.Key == key })...)
		}
	}
	return "", in
}

func (a *assignment) errNull(p inspector.Property) error {
	return p.Refusal(`is null; set it to an object with its class, as {"class": "NAME"}%s`, a.offerClasses(p, ""))
}

// objectOf returns the object of a [SerializeReference] field, ready to be given a field. Any other property stays as it is.
func (a *assignment) objectOf(p inspector.Property, key string) (inspector.Property, error) {
	object := p.Object(key)
	switch {
	case object.Value == nil:
		return p, a.errNull(p)
	case object.Value == p.Value:
		return p, nil
	case holders(a.whole.Value, a.registry(), p.ManagedID()) > 1:
		a.warn("the object of %s is shared with another field, which changes too; for one of its own, set it to null first", p.Path)
	}
	object.Kind, a.given[object.Value] = scene.Struct, passedThrough
	return object, nil
}

// holders counts the fields that hold an id.
func holders(v *scene.Value, registry scene.Registry, id string) (count int) {
	if registry.IDIn(v) == id {
		return 1
	}
	for _, child := range v.Children {
		count += holders(child, registry, id)
	}
	return count
}

// null returns a field that refers to no object. Null too has an entry.
func (a *assignment) null(key string) *scene.Value {
	registry := a.registry()
	for _, entry := range registry.Entries() {
		if scene.ClassOf(entry).Name == "" && (registry.IsNumbered() || registry.IDOf(entry) == scene.NullRID) {
			return fields(key, text(registry.IDKey(), registry.IDOf(entry)))
		}
	}
	return a.newEntry(key, scene.ManagedClass{})
}

// newEntry returns a field that refers to a new entry. A rid is random, so that two branches that each add one still merge.
func (a *assignment) newEntry(key string, class scene.ManagedClass) *scene.Value {
	const least = math.MaxInt64 / 16
	registry, id := a.registry(), scene.NullRID
	switch {
	case registry.IsNumbered():
		id = strconv.Itoa(len(registry.Entries()))
	case class.Name != "":
		id = strconv.FormatInt(least+a.ids.Int64N(math.MaxInt64-least), 10)
	}
	registry.Add(id, class)
	a.managed[id] = false
	return fields(key, text(registry.IDKey(), id))
}

// instantiateManaged makes a field refer to a new object that has its class's defaults.
func (a *assignment) instantiateManaged(to inspector.Property, class *schema.Type) {
	*to.Value = *a.newEntry(to.Key, class.SavedName())
	object := to.Managed(to.ManagedID())
	defaults, _ := inspector.NewFields(class)
	object.Kind, object.Block, object.Children = scene.Struct, true, defaults.Children
	a.addNulls(object)
}

// addNulls gives a new struct the [SerializeReference] fields that have no initialiser.
func (a *assignment) addNulls(p inspector.Property) {
	for _, f := range p.Type.Fields() {
		if f.Type.Kind == schema.Managed && f.Default != nil && !f.Conditional && p.Get(f.Name) == nil {
			p.Children = slices.Insert(p.Children, positionOf(p, f.Name), a.null(f.Name))
		}
	}
}

// unshare makes null the [SerializeReference] fields of a copy, which would otherwise refer to the original's objects.
func (a *assignment) unshare(copied inspector.Property) {
	copied.EachManaged(func(p inspector.Property) { *p.Value = *a.null(p.Key) })
}

// settleManaged refuses an id that leads nowhere, and drops the entries that the operation has left unused.
func (a *assignment) settleManaged() error {
	registry := a.whole.Registry()
	if registry.Value == nil {
		return nil
	}
	reached := registry.Reached(a.whole.Value)
	for _, id := range slices.Sorted(maps.Keys(reached)) {
		switch {
		case a.managed[id] || registry.IsNumbered() || registry.Entry(id) != nil: // in version 1 any struct may look like such a field
		case id == scene.NullRID:
			registry.Add(id, scene.ManagedClass{})
		default:
			return fmt.Errorf(`no [SerializeReference] object has the rid %s; give one by its class, as {"class": "NAME"}`, id)
		}
	}
	for _, entry := range registry.Entries() {
		if data := entry.Get("data"); data != nil && data.Kind == scene.Struct && len(data.Children) == 0 {
			data.Kind = scene.Text // as Unity writes no fields
		}
	}
	switch {
	case maps.Equal(reached, a.managed):
	case registry.IsNumbered():
		a.renumberManaged(registry)
	default:
		registry.Remove(func(id string) bool { _, known := a.managed[id]; return known && !reached[id] })
	}
	return nil
}

// renumberManaged numbers the entries of version 1 in the order that they are met, with no gaps, as Unity does.
// Where a field of unknown type may hold an id or a number of its own, every entry stays.
func (a *assignment) renumberManaged(registry scene.Registry) {
	var holders []inspector.Property
	var order []string
	meet := func(p inspector.Property) {
		if holders = append(holders, p); !slices.Contains(order, p.ManagedID()) {
			order = append(order, p.ManagedID())
		}
	}
	a.whole.EachManaged(meet)
	for i := 0; i < len(order); i++ { //nolint:intrange // meet appends to the order
		a.whole.Managed(order[i]).EachManaged(meet)
	}
	if slices.ContainsFunc(holders, func(p inspector.Property) bool { return !p.Known() || registry.Entry(p.ManagedID()) == nil }) {
		return
	}
	entries := make([]*scene.Value, len(order))
	for i, id := range order {
		entries[i] = registry.Entry(id)
	}
	registry.Remove(func(string) bool { return true })
	for i, entry := range entries {
		entry.Key, registry.Children = scene.EntryKey(i), append(registry.Children, entry)
	}
	for _, p := range holders {
		p.Children[0].Text = strconv.Itoa(slices.Index(order, p.Children[0].Text))
	}
}
