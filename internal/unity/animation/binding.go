package animation

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// GenericBinding is a curve's entry in m_ClipBindingConstant, which Unity derives from the curves.
type GenericBinding struct {
	Path, Attribute uint32 // mostly CRC-32s
	Script          yaml.Ref
	TypeID          int
	CustomType      int
	IsPPtr          bool
}

// The custom types that Unity's own clips have been seen with.
const (
	customEuler         = 4
	customSprite        = 23
	customEnabled       = 24
	customRectTransform = 28
)

// plainClasses are those whose fields have been seen with no custom type: GameObject, two 2D colliders, AudioSource,
// scripts, RectTransform, SpriteRenderer and CanvasGroup.
var plainClasses = []int{scene.ClassGameObject, 61, 70, 82, scene.ClassMonoBehaviour, scene.ClassRectTransform, scene.ClassSpriteRenderer, 225}

// Hash is what stands for a path or an attribute in m_ClipBindingConstant.
func Hash(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) }

// GenericBindings returns the entries whose form is known. Unity's own clips lack the entries of some curves too.
func (c *Clip) GenericBindings() (bindings []GenericBinding) {
	for _, curve := range c.Curves {
		if b, known := curve.generic(); known {
			bindings = append(bindings, b)
		}
	}
	return bindings
}

func (c Curve) generic() (b GenericBinding, known bool) {
	b = GenericBinding{
		Path: Hash(c.Path), Attribute: Hash(c.Attribute),
		Script: c.Script, TypeID: c.ClassID, IsPPtr: c.List == PPtrCurves,
	}
	for _, p := range []VectorProperty{Position, Rotation, Scale, Euler} {
		if c.List == p.List {
			b.Attribute = p.ID
			if p == Euler {
				b.CustomType = customEuler
			}
			return b, true
		}
	}
	switch {
	case c.ClassID == scene.ClassSpriteRenderer && c.Attribute == "m_Sprite":
		b.Attribute, b.CustomType = 0, customSprite
	case c.ClassID == scene.ClassMonoBehaviour && c.Attribute == "m_Enabled":
		b.CustomType = customEnabled
	case c.ClassID == scene.ClassRectTransform && c.Attribute != "m_LocalPosition.x" && c.Attribute != "m_LocalPosition.y":
		b.CustomType = customRectTransform
	default:
		isOfMaterial := strings.HasPrefix(c.Attribute, "material.") || strings.HasPrefix(c.Attribute, "m_Materials.")
		return b, slices.Contains(plainClasses, c.ClassID) && !isOfMaterial
	}
	return b, true
}

// Is reports whether an item of genericBindings is this one.
func (b GenericBinding) Is(item *scene.Value) bool {
	script := item.Get("script")
	return item.Get("path").String() == fmt.Sprint(b.Path) && item.Get("attribute").String() == fmt.Sprint(b.Attribute) &&
		item.Get("typeID").String() == fmt.Sprint(b.TypeID) && script != nil && script.Ref.GUID == b.Script.GUID
}

// MovesRoot reports whether the clip moves or turns the Animator's own object, as m_HasGenericRootTransform records.
func (c *Clip) MovesRoot() bool {
	return slices.ContainsFunc(c.Curves, func(curve Curve) bool {
		return curve.Path == "" && curve.ClassID == scene.ClassTransform && curve.List != Scale.List
	})
}
