package model

import (
	"bytes"
	"cmp"
	"slices"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// Member is a field or a method, under the names that files have for it.
type Member struct {
	fields  [][]scene.Step
	methods []string
	of      func(Class) bool
	words
}

// Members is the target of fields, by property path, and methods of the classes that of is true of. Those may be
// saved anywhere: as a document, inside another class, or by [SerializeReference].
// A path that passes through an array with no index stands for every item: gears.label.
func Members(fields, methods []string, of func(Class) bool) Target {
	m := &Member{methods: methods, of: of}
	names := slices.Clone(methods)
	for _, field := range fields {
		steps := scene.ParsePath(field)
		m.fields = append(m.fields, steps)
		names = append(names, wordOf(steps))
	}
	if len(methods) > 0 {
		// An override can aim a listener of a prefab at the class without naming the method again.
		names = append(names, "].m_Target")
	}
	m.words = wordsFor(names)
	return Target{Member: m}
}

// Of is a test for Members: the classes, and those derived from them.
func Of(classes ...*schema.Type) func(Class) bool {
	return func(c Class) bool {
		return slices.ContainsFunc(classes, func(class *schema.Type) bool {
			if c.Type == nil {
				return c.Name == class.Name && (c.Saved.Name == "" || c.Saved.FullName() == class.FullName())
			}
			return c.Type.AssignableTo(class) == schema.Yes
		})
	}
}

// wordOf returns a path's longest name, which is likely to be its rarest.
func wordOf(steps []scene.Step) string {
	return slices.MaxFunc(steps, func(a, b scene.Step) int { return len(a.Key) - len(b.Key) }).Key
}

// words are texts of which every file that uses something has one.
type words [][]byte

func wordsFor(names []string) (w words) {
	for _, name := range names {
		names = append(names, yaml.Escape(name))
	}
	slices.SortFunc(names, func(a, b string) int { return len(a) - len(b) })
	for _, name := range names {
		if !w.foundIn([]byte(name)) { // else a shorter word finds it already
			w = append(w, []byte(name))
		}
	}
	return w
}

func (w words) foundIn(data []byte) bool {
	return slices.ContainsFunc(w, func(word []byte) bool { return bytes.Contains(data, word) })
}

// fieldIn finds the step at which a property path comes to one of the fields, and the class that has it there.
// rootOf gives the class of a [SerializeReference] object, or for "" that of the document.
func (m *Member) fieldIn(property string, rootOf func(rid string) Class) (holder Class, step int, found bool) {
	if !m.foundIn(project.Bytes(property)) {
		return Class{}, 0, false
	}
	steps, rid := scene.ParsePath(property), ""
	if steps[0].Kind == scene.Managed {
		rid = steps[0].Key
	}
	holder = rootOf(rid)
	for i, step := range steps {
		if step.Kind != scene.Field {
			continue
		}
		if slices.ContainsFunc(m.fields, func(field []scene.Step) bool { return startsWith(steps[i:], field) }) && m.of(holder) {
			return holder, i, true
		}
		if holder, found = holder.inline(step.Key); !found {
			break
		}
	}
	return Class{}, 0, false
}

// startsWith reports whether a path is a field's, or that of a part of it. The field's may leave out indexes.
func startsWith(steps, field []scene.Step) bool {
	for _, step := range steps {
		switch {
		case len(field) == 0:
		case step == field[0]:
			field = field[1:]
		case step.Kind != scene.Item || field[0].Kind == scene.Item:
			return false
		}
	}
	return len(field) == 0
}

// Class is a class as an asset names it. The zero Class is unknown.
type Class struct {
	Name   string
	Script yaml.Ref         // of a script's document
	Saved  schema.SavedName // where the asset spells its name
	Type   *schema.Type     // nil if it is not at hand
}

// inline returns the class of a field, or of its items, if that is saved inside this one.
func (c Class) inline(key string) (Class, bool) {
	field := c.Type.Loads(key)
	if field == nil {
		return Class{}, false
	}
	t := field.Type
	if t.Kind == schema.List {
		t = t.Elem
	}
	return Class{Name: t.Name, Type: t}, t.Kind == schema.Struct || t.Kind == schema.Unknown
}

func (f *File) classOf(e *scene.Element) Class {
	return Class{Name: e.Type, Script: e.Script(), Type: f.reader.snapshot.TypeOf(e)}
}

func (f *File) managedClass(name schema.SavedName) Class {
	if name.Name == "" {
		return Class{}
	}
	return Class{Name: name.Simple(), Saved: name, Type: f.reader.snapshot.types.Instance(name)}
}

// savedClass returns the class that a curve or a preset is for.
func (f *File) savedClass(classID, script yaml.Node) Class {
	types, ref := f.reader.snapshot.types, script.Ref()
	if ref.IsNull() {
		if t := types.Class(int(classID.Int())); t != nil {
			return Class{Name: t.Name, Type: t}
		}
		return Class{}
	}
	class := Class{Name: scene.KnownScript(ref), Script: ref, Type: types.Script(ref)}
	if file, known := f.reader.PathOf(ref.GUID); known {
		class.Name = cmp.Or(class.Name, project.Stem(file))
	}
	return class
}
