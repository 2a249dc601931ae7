package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// field returns a struct's field by a loosely typed name. One that the file lacks is added.
func (a *assignment) field(of inspector.Property, typed string) (inspector.Property, error) {
	of, err := a.objectOf(of, typed)
	if err != nil {
		return of, err
	}
	if of.Kind != scene.Struct && !a.shapeless[of.Value] || of.Is(schema.List) {
		return of, fmt.Errorf("%s has no fields, so no %s", of.Path, typed)
	}
	if derived, ok := of.Derived(typed); ok {
		return a.derived(of, derived), nil
	}
	if steps := of.Shortcut(typed); steps != nil {
		return a.shortcut(of, steps[0], steps[1])
	}
	field, err := a.ownField(of, typed)
	if err == nil {
		a.warnOfModelRoot(field)
	}
	if err == nil && field.IsPacked() {
		a.followUps = append(a.followUps, func() error { repack(field); return nil })
	}
	return field, err
}

func (a *assignment) ownField(of inspector.Property, typed string) (inspector.Property, error) {
	key, err := a.fieldName(of, typed)
	if err == nil {
		err = a.requireSettable(of, key)
	}
	if err != nil {
		return of, err
	}
	of.Block = of.Is(schema.Struct) && !of.Type.Flow
	next := of.ChildAs(key, typed)
	if next.Value != nil {
		return a.conformed(next)
	}
	v, err := a.absent(next, key)
	if err != nil {
		return of, err
	}
	delete(a.shapeless, of.Value)
	v.Key, of.Kind = key, scene.Struct
	of.Children = slices.Insert(of.Children, positionOf(of, key), v)
	return next.Holding(v), nil
}

// derived lends a part that no file has, and saves what it was given once the operation is done.
func (a *assignment) derived(of inspector.Property, part inspector.Derived) inspector.Property {
	forgetNumbers(part.Value)
	a.followUps = append(a.followUps, func() error { return a.assign(of, part.Input()) })
	part.Path = part.SavedPath // which an override pins
	return part.Property
}

func (a *assignment) shortcut(of inspector.Property, outer, inner scene.Step) (inspector.Property, error) {
	holder, err := a.field(of, outer.Key)
	if err != nil {
		return of, err
	}
	a.given[holder.Value] = max(a.given[holder.Value], passedThrough)
	if inner.Kind == scene.Item {
		return a.item(holder, inner.Index)
	}
	return a.field(holder, inner.Key)
}

// fieldName returns the field that a typed key means, or the key itself if it fits none.
func (a *assignment) fieldName(of inspector.Property, typed string) (string, error) {
	if of.Is(schema.Map) || a.invented[of.Value] && of.Parent != nil && of.Type == nil {
		return typed, nil // its keys are whatever the input says
	}
	name, note, err := of.Name(typed)
	a.note(note)
	if name == "" && err == nil && of.Parent == nil && mayHaveMoreFields(of) {
		name, err = inspector.Meant(typed, a.anotherUse(of.Element, typed).Names())
	}
	return cmp.Or(name, typed), err
}

// requireSettable refuses what another operation must change, and what Unity would not read.
func (a *assignment) requireSettable(of inspector.Property, key string) error {
	next, e := of.Child(key), of.Element
	if use := structural[key]; of.Parent == nil && use != "" && (key != "m_Children" || e.IsTransform()) && !next.Scripted {
		return fmt.Errorf("%s can't be set by itself; use %s", key, use)
	}
	if next.Path == "m_Script" && e.Instance != nil {
		return errors.New("an instance can't override a script; change the prefab")
	}
	if next.Value != nil && next.Field != nil || of.Type == nil || of.Type.Field(key) != nil {
		return nil
	}
	for _, f := range of.Type.Unserialized() {
		if f.Name == key || next.Value == nil && len(nearest.Same(key, []string{f.Name})) > 0 && of.Type.Complete() {
			return fmt.Errorf("%s.%s (%s) is not saved: %s", of.Type, f.Name, f.Type, f.Why)
		}
	}
	if next.Value != nil && of.Type.File != "" && of.Type.Complete() && key != "references" && key != inspector.VersionKey {
		a.warn("%s no longer declares %s, so Unity ignores it", of.Type, key)
	}
	return nil
}

// positionOf returns where Unity writes a field: before the first of those that the type declares after it.
func positionOf(of inspector.Property, key string) int {
	later := map[string]bool{"references": of.Parent == nil}
	isPast := false
	for _, f := range of.Type.Fields() {
		later[f.Name] = isPast
		if isPast = isPast || f.Name == key; f.Name == of.Type.VersionAfter {
			later[inspector.VersionKey] = isPast
		}
	}
	if position := slices.IndexFunc(of.Children, func(child *scene.Value) bool { return later[child.Key] }); position >= 0 {
		return position
	}
	return len(of.Children)
}

// absent returns the first value of a field that the file lacks.
func (a *assignment) absent(p inspector.Property, key string) (*scene.Value, error) {
	of := *p.Parent
	isDeclared := slices.ContainsFunc(of.Declared(), func(f schema.Field) bool { return f.Name == key })
	switch {
	case of.Element.Doc == nil:
		return nil, errOpaque(of.Element.Owner)
	case isDeclared && p.Former() != nil: // the new name will hide it
		return p.Former(), nil
	case isDeclared && p.Known(), of.Is(schema.Map) && a.mayGainKey(of):
		return a.newValue(p)
	}
	if of.Parent == nil && (isDeclared || mayHaveMoreFields(of)) {
		if v := a.anotherUse(of.Element, key).Get(key); v != nil {
			a.patterns = append(a.patterns, pattern{Property: p.Holding(v)})
			return v, nil
		}
	}
	switch {
	case isDeclared:
	case a.shapeless[of.Value] || a.invented[of.Value]:
		a.invented[of.Value] = true
		if of.Parent == nil {
			a.warn("the fields of %s can't be known, so %s was written as given", of.Element.Type, key)
		}
	case slices.Contains(vectorParts(of), key):
	default:
		return nil, &scene.NoPropertyError{In: cmp.Or(of.Path, of.Element.Type), Key: key, Names: of.Names()}
	}
	return a.newValue(p)
}

// mayGainKey is false of a list's item that has its one key, such as a material's property.
func (a *assignment) mayGainKey(m inspector.Property) bool {
	isNew := slices.ContainsFunc(a.patterns, func(p pattern) bool { return p.Value == m.Value })
	return m.Parent.Kind != scene.Array || len(m.Children) == 0 ||
		isNew && !slices.ContainsFunc(m.Children, func(entry *scene.Value) bool { return a.given[entry] != notGiven })
}

// conformed gives a stale value its type's form. Unity keeps the parts of a vector that the new type has too.
func (a *assignment) conformed(p inspector.Property) (inspector.Property, error) {
	lacksParts := p.Scripted && p.Element.Instance == nil && inspector.IsVector(p.Type) && len(inspector.Keys(p.Value)) < len(p.Type.Fields())
	if !p.Stale && !lacksParts {
		return p, nil
	}
	v, err := a.newValue(p)
	if err != nil {
		return p, err
	}
	for _, part := range v.Children {
		if old := p.Get(part.Key); old != nil && inspector.IsVector(p.Type) && part.Key != inspector.VersionKey {
			part.Text = old.Text
		}
	}
	v.Key, a.assumed[p.Value] = p.Key, a.assumed[v]
	*p.Value = *v
	return p.Holding(p.Value), nil
}

// newValue is what a property starts from when the file has nothing usable for it. It holds no more than
// Unity needs, since Unity gives what is left out the value of the script's initialiser.
func (a *assignment) newValue(p inspector.Property) (*scene.Value, error) {
	isItem := p.Parent.Kind == scene.Array
	switch {
	case p.Is(schema.Managed):
		return a.null(""), nil
	case !p.Known():
		v := &scene.Value{}
		a.shapeless[v] = true
		return v, nil
	case p.Is(schema.Struct) && !isItem && p.Type.File != "" && !p.Type.Extends(unityEvent), p.IsInlined() && p.Element.Instance != nil:
		return &scene.Value{Kind: scene.Struct, Block: true}, nil
	}
	v, _ := p.New()
	if v == nil {
		if v = p.Zero(); v == nil {
			return nil, p.Refusal("is of a type that Unity does not save")
		}
		a.assumed[v] = p.Scripted && !hasOnlyVectors(p.Type)
		if hasOnlyVectors(p.Type) {
			forgetNumbers(v)
		}
	}
	if p.Is(schema.Struct) {
		a.addNulls(p.Holding(v))
	}
	if p.Element.Instance != nil && !isItem && p.Is(schema.Struct) && (hasOnlyVectors(p.Type) || len(p.Type.Fields()) == 1) {
		forgetNumbers(v) // only what is then set becomes an override
	}
	return v, nil
}

// hasOnlyVectors is true of a vector, and of a struct of them such as Bounds.
func hasOnlyVectors(t *schema.Type) bool {
	return inspector.IsVector(t) || t.Kind == schema.Struct && len(t.Fields()) > 0 &&
		!slices.ContainsFunc(t.Fields(), func(f schema.Field) bool { return !inspector.IsVector(f.Type) })
}

func forgetNumbers(v *scene.Value) {
	if v.Kind == scene.Text && v.Key != inspector.VersionKey {
		v.Text = unknown
	}
	for _, child := range v.Children {
		if v.Kind == scene.Struct {
			forgetNumbers(child)
		}
	}
}
