package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// slot is a property, and what is known of the values that belong in it.
type slot struct {
	*scene.Value
	element  *scene.Element
	path     string         // as Unity spells it
	declared string         // its type in C#, or the kind of object that a built-in field takes; empty if unknown
	class    *csharp.Script // the declaration of that type, if the project has it
}

func (ed *editor) slotOf(e *scene.Element, properties *scene.Value) slot {
	return slot{Value: properties, element: e, class: ed.scriptOf(e)}
}

// scriptOf returns a component's class, or nil where its source can't be read.
func (ed *editor) scriptOf(e *scene.Element) *csharp.Script {
	if path, known := ed.snapshot.PathOf(e.Script().GUID); known {
		return ed.scripts.Script(path)
	}
	return nil
}

// builtinTypes says what the common reference fields of Unity's own components take.
var builtinTypes = map[string]string{
	"m_Materials": "Material[]", "m_Mesh": "Mesh", "m_Sprite": "Sprite", "m_Texture": "Texture", "m_Script": "MonoScript",
	"m_Shader": "Shader", "m_Camera": "Camera", "m_ProbeAnchor": "Transform", "m_ConnectedBody": "Rigidbody", "m_Sun": "Light",
	"m_TargetGraphic": "Graphic", "m_RootBone": "Transform", "m_Bones": "Transform[]",
}

// field returns a struct's field. A file lacks one that its script gained later, so that one is added.
func (ed *editor) field(of slot, key string) (slot, error) {
	next := slot{Value: of.Get(key), element: of.element, path: strings.TrimPrefix(of.path+"."+key, "."), declared: builtinTypes[key]}
	var names []string
	var declared csharp.Field
	if of.class != nil {
		for _, field := range of.class.Fields {
			if names = append(names, field.Name); field.Name == key {
				declared, next.declared, next.class = field, field.Type, ed.scripts.Type(csharp.ItemType(field.Type))
			}
		}
	}
	if next.Value != nil {
		return next, nil
	}
	if of.Kind != scene.Struct && !ed.shapeless[of.Value] {
		return slot{}, fmt.Errorf("%s has no fields, so no %s", of.path, key)
	}
	switch {
	case of.element.Doc == nil:
		return slot{}, errOpaque(of.element.Owner)
	case declared.Name != "":
		next.Value = ed.absent(of.Value, declared)
	case slices.Contains(axes(of), key): // a vector that only overrides have set parts of
		next.Value = text(key, unknown)
	case of.path == "" && of.element.Class == scene.ClassMonoBehaviour && (of.class == nil || !of.class.Complete):
		next.Value = ed.likeAnother(of.element, key)
	}
	if next.Value == nil && (ed.shapeless[of.Value] || ed.invented[of.Value]) {
		next.Value, ed.invented[of.Value] = ed.blank(key, "", 0), true
	}
	if next.Value == nil {
		names = append(names, keysOf(of.Value)...)
		for _, p := range of.ShaderProperties() {
			names = append(names, p.Name)
		}
		return slot{}, fmt.Errorf("%s has no property %q; the nearest are %s", cmp.Or(of.path, of.element.Type), key, strings.Join(nearest(key, names), ", "))
	}
	delete(ed.shapeless, of.Value)
	of.Kind, of.Children = scene.Struct, append(of.Children, next.Value)
	return next, nil
}

// likeAnother takes the form of a field from another use of a script whose source isn't at hand.
func (ed *editor) likeAnother(e *scene.Element, key string) *scene.Value {
	in := func(file *yaml.File) *scene.Value {
		for _, doc := range file.Docs {
			if field := doc.Body.Get(key); field.Exists() && doc.Body.Get("m_Script").Ref() == e.Script() {
				return withoutLocalRefs(scene.ValueOf(field))
			}
		}
		return nil
	}
	if v := in(ed.original); v != nil || e.Script().GUID == "" {
		return v
	}
	const mostFiles = 20
	paths, _ := ed.filesWith(e.Script().GUID) // its only error is the context's, which apply reports
	for _, path := range paths[:min(len(paths), mostFiles)] {
		if other, err := ed.loader.Load(path); err == nil && in(other.File) != nil {
			return in(other.File)
		}
	}
	return nil
}

func withoutLocalRefs(v *scene.Value) *scene.Value {
	if v.Ref.IsLocal() {
		v.Ref = yaml.Ref{}
	}
	for _, child := range v.Children {
		withoutLocalRefs(child)
	}
	return v
}

func (s slot) item(index int) slot {
	return slot{s.Children[index], s.element, s.path + "." + yaml.ItemPath(index), csharp.ItemType(s.declared), s.class}
}

func (s slot) requireArray() error {
	switch {
	case s.Kind == scene.Array:
		return nil
	case s.Kind == scene.Text && packedWidth(s) > 0:
		return fmt.Errorf("%s is a packed array; set the whole list", s.path)
	}
	return fmt.Errorf("%s is not a list", s.path)
}

// grow repeats the last item, as the Inspector does.
func (ed *editor) grow(array slot, size int) {
	for len(array.Children) < size {
		item := ed.blank("", csharp.ItemType(array.declared), 0)
		if last := len(array.Children) - 1; last >= 0 && !ed.shapeless[array.Children[last]] {
			item = array.Children[last].Clone()
		}
		array.Children = append(array.Children, item)
	}
}

// nearest returns a few of the names, the most like the wanted one first.
func nearest(wanted string, names []string) []string {
	plain := func(name string) string {
		return strings.ToLower(strings.TrimLeft(strings.TrimPrefix(name, "m_"), "_"))
	}
	likeness := func(name string) (score int) {
		a, b := "^"+plain(wanted)+"$", "^"+plain(name)+"$"
		for i := range len(a) - 1 {
			if strings.Contains(b, a[i:i+2]) {
				score += 100
			}
		}
		return score / (len(a) + len(b))
	}
	slices.Sort(names)
	names = slices.Compact(names)
	slices.SortStableFunc(names, func(a, b string) int { return likeness(b) - likeness(a) })
	return names[:min(len(names), 6)]
}
