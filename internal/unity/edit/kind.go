package edit

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// derived has the classes below a base whose names don't end in the base's.
var derived = map[string][]string{
	"Graphic":  {"Image", "RawImage", "Text", "TextMeshProUGUI"},
	"TMP_Text": {"TextMeshPro", "TextMeshProUGUI"},
	"Collider": {"CharacterController"},
	"Texture":  {"Texture2D", "Texture3D", "Texture2DArray", "Cubemap"},
}

// engineBases are the classes of Unity's own that end the names of those below them.
var engineBases = []string{"Transform", "Collider", "Collider2D", "Renderer", "Texture"}

// isA reports whether an element is of a class or derives from it.
func (ed *editor) isA(e *scene.Element, class string) bool {
	if script := ed.scriptOf(e); script != nil {
		return slices.Contains(script.Lineage, class)
	}
	isBase := slices.Contains(engineBases, class) && e.Class != scene.ClassMonoBehaviour && e.Type != "CanvasRenderer"
	return e.Type == class || slices.Contains(derived[class], e.Type) || (isBase && strings.HasSuffix(e.Type, class))
}

// requireKind refuses a reference that is certainly not to a wanted class, which Unity would read as None.
func (ed *editor) requireKind(ref yaml.Ref, name, wanted string) error {
	e := ed.asset.Resolve(ref)
	if ref.IsBuiltin() {
		e = &scene.Element{Type: builtinKind(ref.ID)}
	} else if e == nil || e.Class == 0 {
		return nil
	}
	_, isImported := importedKinds[wanted]
	_, hasTemplate := templateOf(wanted)
	ofEngine := isImported || hasTemplate || slices.Contains(slices.Concat(engineBases, onlyOne, []string{"Material", "Mesh", "AudioSource"}), wanted)
	ofProject := wanted != "Object" && ed.scripts.Type(wanted) != nil && (e.Class != scene.ClassMonoBehaviour || ed.scriptOf(e) != nil)
	if (ofEngine || ofProject) && !ed.isA(e, wanted) {
		return fmt.Errorf("that takes a %s, and %s is a %s", wanted, name, e.Type)
	}
	return nil
}

// builtinKind goes by the ranges in which Unity numbers its own resources.
func builtinKind(id int64) string {
	switch id / 100 {
	case 0:
		return "Shader"
	case 100:
		return "Texture2D"
	case 101:
		return "Font"
	case 102:
		return "Mesh"
	case 109:
		return "Sprite"
	}
	return "Material"
}
