package scene

import (
	"cmp"
	"fmt"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// Describe says what a reference of this asset points to, in words instead of numbers.
func (a *Asset) Describe(ref yaml.Ref) string {
	switch {
	case ref.IsNull():
		return "None"
	case ref.IsLocal():
		if e := a.byID[ref.ID]; e != nil {
			return e.describe()
		}
		return fmt.Sprintf("Missing #%d", ref.ID)
	case ref.IsBuiltin():
		return "built-in " + cmp.Or(builtinNames[ref.ID], fmt.Sprintf("#%d", ref.ID))
	}
	file, known := a.loader.files.PathOf(ref.GUID)
	if !known {
		return cmp.Or(KnownScript(ref), "unresolved "+ref.GUID)
	}
	// The main object of an asset has its class's number times 100,000.
	if ref.ID%100_000 == 0 && ref.ID > 0 && ref.ID < 1e9 && !project.IsPrefab(file) {
		return file
	}
	switch e := a.Resolve(ref); {
	case e == nil && ref.ID == PrefabID:
		return file
	case e == nil:
		return fmt.Sprintf("%s #%d", file, ref.ID)
	case e.IsObject() && e.Owner.Parent == nil:
		return file
	default:
		return file + " > " + e.describe()
	}
}

func (e *Element) describe() string {
	switch object, component := e.Place(); {
	case component == "":
		return object
	case object == "":
		return fmt.Sprintf("#%d (%s)", e.ID, component)
	default:
		return fmt.Sprintf("%s (%s)", object, e.Label())
	}
}

// mayHoldObjects keeps Resolve from reading a texture or a model only to find it binary.
func mayHoldObjects(file string) bool {
	switch project.Ext(file) {
	case ".prefab", ".asset", ".controller", ".mixer", ".playable", ".mat":
		return true
	}
	return false
}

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
