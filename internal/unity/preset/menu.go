package preset

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"cc4u/internal/nearest"
)

// item is a line of the menu.
type item struct {
	path    string
	aliases string // for the last part of the path, as plain spells them
	build   func(Project) Object
}

func menu() []item {
	return []item{
		{"Empty", "createempty gameobject emptyobject", func(Project) Object { return Object{Name: "GameObject"} }},
		{"3D/Cube", "box", primitive("Cube", "BoxCollider")},
		{"3D/Sphere", "", primitive("Sphere", "SphereCollider")},
		{"3D/Capsule", "", primitive("Capsule", "CapsuleCollider")},
		{"3D/Cylinder", "", primitive("Cylinder", "CapsuleCollider")},
		{"3D/Plane", "", primitive("Plane", "MeshCollider")},
		{"3D/Quad", "", primitive("Quad", "MeshCollider")},
		{"2D/Sprite", "", emptySprite},
		{"2D/Square", "", shape("Square", 7482667652216324306, "311925a002f4447b3a28927169b83ea6")},
		{"2D/Circle", "", shape("Circle", -2413806693520163455, "a86470a33a6bf42c4b3595704624658b")},
		{"Camera", "", camera},
		{"Main Camera", "", mainCamera},
		{"Light/Directional", "directionallight", light("Directional", `{"localEulerAngles": [50, -30, 0]}`)},
		{"Light/Point", "pointlight", light("Point", "")},
		{"Light/Spot", "spotlight", light("Spot", `{"localEulerAngles": [90, 0, 0]}`)},
		{"Audio/Audio Source", "source", audioSource},
		{"Effects/Particle System", "particles", particleSystem},
		{"Effects/Trail", "trailrenderer", trail},
		{"Effects/Line", "linerenderer", line},
		{"UI/Canvas", "", NewCanvas},
		{"UI/EventSystem", "", NewEventSystem},
		{"UI/Panel", "", control(panel)},
		{"UI/Image", "", control(plainImage)},
		{"UI/RawImage", "", control(rawImage)},
		{"UI/Text", "label", control(plainText)},
		{"UI/Button", "", control(button)},
		{"UI/Toggle", "checkbox", control(toggle)},
		{"UI/Slider", "", control(slider)},
		{"UI/Scrollbar", "", control(plainScrollbar)},
		{"UI/InputField", "input", control(inputField)},
		{"UI/Dropdown", "", control(dropdown)},
		{"UI/ScrollView", "scrollrect", control(scrollView)},
	}
}

// Names returns the name of each preset.
func Names() (names []string) {
	for _, it := range menu() {
		names = append(names, it.path)
	}
	return names
}

// Find takes a preset's name, its path in any version's menu, or the last part of either.
func Find(typed string, p Project) (Object, error) {
	name := plain(typed)
	p.textMeshPro = !p.DefaultFont.IsNull()
	if rest := strings.NewReplacer("textmeshprougui", "", "textmeshpro", "", "tmp", "").Replace(name); rest != name {
		if name, p.textMeshPro = rest, true; name == "" || strings.HasSuffix(name, "/") {
			name += "text"
		}
	} else if strings.Contains(name, "legacy") {
		name, p.textMeshPro = strings.ReplaceAll(name, "legacy", ""), false
	}
	parts := strings.FieldsFunc(strings.TrimPrefix(name, "gameobject/"), func(r rune) bool { return r == '/' })
	for _, it := range menu() {
		if len(parts) == 0 || !it.goesBy(parts) {
			continue
		}
		o := it.build(p)
		if o.refusal != "" {
			return o, errors.New(o.refusal)
		}
		return o, nil
	}
	return Object{}, fmt.Errorf("there is no preset %.60q%s", typed, offer(typed))
}

// goesBy holds a typed submenu to the item's, so that 2D/Capsule is not the 3D one.
func (it item) goesBy(parts []string) bool {
	submenu, name := path.Split(plain(it.path))
	submenu = strings.TrimSuffix(submenu, "/")
	last := parts[len(parts)-1]
	isNamed := last == name || last == submenu+name || slices.Contains(strings.Fields(it.aliases), last)
	return isNamed && (len(parts) == 1 || strings.HasPrefix(parts[0], submenu))
}

func plain(name string) string {
	return strings.NewReplacer(" ", "", "-", "", "_", "", "(", "", ")", "", `\`, "/", ">", "/").Replace(strings.ToLower(name))
}

func offer(typed string) string {
	if near := nearest.Names(typed, Names()); len(near) > 0 {
		return nearest.Offer(near)
	}
	return "; use one of " + strings.Join(Names(), ", ")
}
