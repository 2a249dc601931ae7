package edit

import (
	"slices"
	"strings"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/scene"
)

// Unity stops serializing nested classes at this depth.
const maxClassNesting = 10

var (
	vectors = map[string]string{
		"Vector2": "xy", "Vector2Int": "xy", "Vector3": "xyz", "Vector3Int": "xyz", "Vector4": "xyzw", "Quaternion": "xyzw", "Color": "rgba",
	}
	// engineObjects are the endings of the names of Unity's own classes that fields most often refer to.
	engineObjects = []string{
		"GameObject", "Transform", "Rigidbody", "Rigidbody2D", "Collider", "Collider2D", "Renderer", "Filter", "Animator", "Controller",
		"Camera", "Light", "Material", "Mesh", "Sprite", "Texture", "Texture2D", "Clip", "AudioSource", "ParticleSystem", "Canvas", "CanvasGroup",
		"Shader", "Font", "TextAsset", "SceneAsset", "Text", "Image", "Button", "Slider", "Toggle", "TextMeshPro", "TextMeshProUGUI", "InputField", "Object",
	}
)

// shortType drops the namespace, and keeps any type arguments.
func shortType(declared string) string {
	name, _, _ := strings.Cut(declared, "<")
	return declared[strings.LastIndex(name, ".")+1:]
}

// absent is a declared field that a file lacks. It holds no more than is then set, since the rest has the
// values of the script's initialisers, which zeros would replace.
func (ed *editor) absent(of *scene.Value, field csharp.Field) *scene.Value {
	for _, name := range field.FormerNames {
		if old := of.Get(name); old != nil { // the new name will hide it
			renamed := old.Clone()
			renamed.Key = field.Name
			return renamed
		}
	}
	v := ed.blank(field.Name, field.Type, 0)
	switch {
	case vectors[shortType(field.Type)] != "":
		for _, part := range v.Children {
			part.Text = unknown
		}
	case v.Kind == scene.Struct && ed.scripts.Type(field.Type) != nil && v.Get("m_PersistentCalls") == nil:
		v.Children = nil
	}
	return v
}

// blank is the empty value of a C# type. Where the type's form is unknown it is shapeless,
// and takes the form of the first value that it is given.
func (ed *editor) blank(key, declared string, depth int) *scene.Value {
	name, class := shortType(declared), ed.scripts.Type(csharp.ItemType(declared))
	inherits := func(base string) bool { return class != nil && slices.Contains(class.Lineage, base) }
	switch {
	case strings.EqualFold(name, "string"), packedWidth(slot{declared: declared, class: class}) > 0:
		return text(key, "")
	case csharp.ItemType(declared) != declared:
		return &scene.Value{Key: key, Kind: scene.Array}
	case isNumber(name, class):
		return text(key, "0")
	case vectors[name] != "":
		v := fields(key)
		for _, axis := range vectors[name] {
			v.Children = append(v.Children, text(string(axis), "0"))
		}
		return v
	case name == "LayerMask":
		return fields(key, text("serializedVersion", "2"), text("m_Bits", "0"))
	case strings.HasPrefix(name, "UnityEvent"), inherits("UnityEvent"):
		return fields(key, fields("m_PersistentCalls", &scene.Value{Key: "m_Calls", Kind: scene.Array}))
	case class != nil && class.Serializable && !inherits("MonoBehaviour") && !inherits("ScriptableObject") && depth < maxClassNesting:
		v := fields(key)
		for _, field := range class.Fields {
			if child := ed.blank(field.Name, field.Type, depth+1); !ed.shapeless[child] {
				v.Children = append(v.Children, child)
			}
		}
		return v
	case class != nil, slices.ContainsFunc(engineObjects, func(ending string) bool { return strings.HasSuffix(name, ending) }):
		return local(key, 0)
	}
	v := text(key, "")
	ed.shapeless[v] = true
	return v
}
