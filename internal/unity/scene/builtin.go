package scene

import (
	"strings"

	"cc4u/internal/unity/yaml"
)

// builtinNames are the built-in resources that scenes use most.
var builtinNames = map[int64]string{
	46: "Standard shader", 10001: "Spot Cookie", 10102: "default font",
	10202: "Cube", 10206: "Cylinder", 10207: "Sphere", 10208: "Capsule", 10209: "Plane", 10210: "Quad",
	10302: "Default-Diffuse", 10303: "Default-Material", 10304: "Default-Skybox", 10754: "Sprites-Default",
	10901: "Checkmark", 10905: "UISprite", 10907: "Background", 10911: "InputFieldBackground",
	10913: "Knob", 10915: "DropdownArrow", 10917: "UIMask",
}

// Builtin is the reverse of Describe for a built-in resource.
func Builtin(description string) (yaml.Ref, bool) {
	const resources, extras = "0000000000000000e000000000000000", "0000000000000000f000000000000000"
	for id, name := range builtinNames {
		if !strings.EqualFold(description, "built-in "+name) {
			continue
		}
		if id > 10000 && id < 10300 {
			return yaml.Ref{ID: id, GUID: resources}, true
		}
		return yaml.Ref{ID: id, GUID: extras}, true
	}
	return yaml.Ref{}, false
}
