package scene

import (
	"cmp"
	"fmt"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// Describe says what a reference of this asset points to, in words instead of numbers.
func (a *Asset) Describe(ref yaml.Ref) string {
	switch {
	case ref.IsNull():
		return "None"
	case ref.IsLocal():
		if e := a.Element(ref.ID); e != nil {
			return e.describe()
		}
		return fmt.Sprintf("Missing #%d", ref.ID)
	case ref.IsBuiltin():
		return describeBuiltin(ref)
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
