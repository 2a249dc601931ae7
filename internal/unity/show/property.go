package show

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/scene"
)

// propertyAt returns the value at a path, or nil. A material's properties also go by name, as diff writes them.
func propertyAt(e *scene.Element, path string) *scene.Value {
	properties, steps := e.Properties(), scene.ParsePath(path)
	if p, ok := properties.ShaderProperty(steps[0].Key); ok && properties.Get(p.Name) == nil {
		return p.Value.Follow(steps[1:])
	}
	return properties.Follow(steps)
}

// noProperty offers the keys that hold the name, since the Inspector's Mass is m_Mass, or else all.
func noProperty(path string, keys []string) error {
	name := scene.ParsePath(strings.ReplaceAll(path, " ", ""))[0].Key
	if alike := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !containsFold(key, name) }); len(alike) > 0 {
		keys = alike
	}
	return fmt.Errorf("there is no property %q; there is %s", path, shorten(strings.Join(keys, ", "), maxLineChars))
}
