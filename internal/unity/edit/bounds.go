package edit

import (
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

type vector [3]float32

var axes = [...]string{"x", "y", "z"}

func vectorOf(v *scene.Value) (parts vector) {
	for i, axis := range axes {
		parts[i] = floatOf(v.Get(axis))
	}
	return parts
}

// bounds is a box in an object's own space.
type bounds struct{ center, size vector }

// primitiveSizes are those of the built-in meshes, all of which are centred.
var primitiveSizes = map[string]vector{
	"Cube": {1, 1, 1}, "Sphere": {1, 1, 1}, "Capsule": {1, 2, 1}, "Cylinder": {1, 2, 1}, "Plane": {10, 0, 10}, "Quad": {1, 1, 0},
}

// unitSprites are the GUIDs of the Square and the Circle of the 2D Sprite package, which a fresh clone doesn't have on disk.
var unitSprites = map[string]bool{"311925a002f4447b3a28927169b83ea6": true, "a86470a33a6bf42c4b3595704624658b": true}

// spritePivots go by SpriteAlignment. The one after them is Custom.
var spritePivots = [...]vector{{0.5, 0.5}, {0, 1}, {0.5, 1}, {1, 1}, {0, 0.5}, {1, 0.5}, {0, 0}, {0.5, 0}, {1, 0}}

// drawerOf returns the component that gives an object a sprite, or else a mesh. It is nil if there is none.
func (ed *editor) drawerOf(object int64, is2D bool) *scene.Element {
	classes, key := []string{"UnityEngine.MeshFilter", "UnityEngine.SkinnedMeshRenderer"}, "m_Mesh"
	if is2D {
		classes, key = []string{"UnityEngine.SpriteRenderer"}, "m_Sprite"
	}
	for _, class := range classes {
		if drawn := ed.siblingValue(object, class, key); drawn != nil && !drawn.Ref.IsNull() {
			return ed.sibling(object, class)
		}
	}
	return nil
}

// boundsOf returns those of what a component, which may be nil, draws.
func (ed *editor) boundsOf(drawer *scene.Element) (b bounds, known bool) {
	if drawer == nil {
		return b, false
	}
	properties := drawer.Properties()
	if mesh := properties.Get("m_Mesh"); mesh != nil {
		return ed.meshBounds(mesh.Ref)
	}
	size, pivot, known := ed.spriteRect(properties.Get("m_Sprite").Ref)
	if floatOf(properties.Get("m_DrawMode")) != 0 { // sliced or tiled
		size = vectorOf(properties.Get("m_Size"))
	}
	return bounds{vector{(0.5 - pivot[0]) * size[0], (0.5 - pivot[1]) * size[1]}, size}, known
}

// meshBounds knows a built-in mesh and one that is saved as text, but none of a model's.
func (ed *editor) meshBounds(mesh yaml.Ref) (b bounds, known bool) {
	if builtin, found := schema.BuiltinAt(mesh); found {
		b.size, known = primitiveSizes[builtin.Name]
		return b, known
	}
	box := saved(ed.savedObject(mesh), "m_LocalAABB")
	extent := vectorOf(box.Get("m_Extent"))
	return bounds{vectorOf(box.Get("m_Center")), vector{2 * extent[0], 2 * extent[1], 2 * extent[2]}}, box != nil
}

// spriteRect returns a sprite's size in units, and its pivot as a part of that.
func (ed *editor) spriteRect(ref yaml.Ref) (size, pivot vector, known bool) {
	if unitSprites[ref.GUID] {
		return vector{1, 1}, spritePivots[0], true
	}
	path, _ := ed.snapshot.PathOf(ref.GUID)
	meta, err := ed.snapshot.Parse(path + ".meta")
	if path == "" || err != nil || len(meta.Docs) == 0 {
		return size, pivot, false
	}
	importer := meta.Docs[0].Body.Get("TextureImporter")
	sprite, pixels := ed.spriteSettings(path, importer, ref.ID)
	perUnit := floatOf(saved(importer, "spritePixelsToUnits"))
	if pixels[0] <= 0 || perUnit <= 0 {
		return size, pivot, false
	}
	if alignment := sprite.Get("alignment").Int(); 0 <= alignment && alignment < int64(len(spritePivots)) {
		pivot = spritePivots[alignment]
	} else {
		pivot = vectorOf(scene.ValueOf(sprite.Get("pivot", "spritePivot")))
	}
	return vector{pixels[0] / perUnit, pixels[1] / perUnit}, pivot, true
}

// spriteSettings returns the part of an importer's that is about one sprite, and its size in pixels, or zero.
func (ed *editor) spriteSettings(path string, importer yaml.Node, id int64) (settings yaml.Node, pixels vector) {
	texture := inspector.TextureAt(ed.snapshot, path)
	if texture.SingleSprite {
		width, height := inspector.PixelSize(ed.snapshot, path)
		return importer, vector{float32(width), float32(height)}
	}
	wanted, found := texture.SpriteAt(id)
	for sprite := range importer.Get("spriteSheet").Get("sprites").Children() {
		if rect := sprite.Get("rect"); found && sprite.Get("name").Text() == wanted.Name {
			return sprite, vector{floatOf(saved(rect, "width")), floatOf(saved(rect, "height"))}
		}
	}
	return settings, pixels
}
