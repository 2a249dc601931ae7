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
func (ed *editor) field(of slot, typed string) (slot, error) {
	key, err := ed.realName(of, typed)
	if err != nil {
		return slot{}, err
	}
	if p, ok := of.ShaderProperty(key); ok {
		return slot{Value: p.Value, element: of.element, path: p.Path}, nil
	}
	next := slot{Value: of.Get(key), element: of.element, path: strings.TrimPrefix(of.path+"."+key, "."), declared: builtinTypes[key]}
	var declared csharp.Field
	if of.class != nil {
		for _, field := range of.class.Fields {
			if field.Name == key {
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
	case of.path == "" && ed.mayHaveMoreFields(of.element):
		next.Value = ed.anotherUse(of.element, key).Get(key)
	}
	if next.Value == nil && (ed.shapeless[of.Value] || ed.invented[of.Value]) {
		next.Value, ed.invented[of.Value] = ed.blank(key, "", 0), true
	}
	if next.Value == nil {
		return slot{}, &scene.NoPropertyError{In: cmp.Or(of.path, of.element.Type), Key: key, Names: of.names()}
	}
	delete(ed.shapeless, of.Value)
	of.Kind, of.Children = scene.Struct, append(of.Children, next.Value)
	return next, nil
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
