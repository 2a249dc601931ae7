package scene

import (
	"fmt"
	"strings"

	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

const builtinPrefix = "built-in "

func describeBuiltin(ref yaml.Ref) string {
	if resource, known := schema.BuiltinAt(ref); known {
		return builtinPrefix + resource.Name
	}
	return fmt.Sprintf("%s#%d", builtinPrefix, ref.ID)
}

// Builtin is the reverse of Describe for a built-in resource.
func Builtin(description string) (yaml.Ref, bool) {
	name, isBuiltin := strings.CutPrefix(strings.ToLower(description), builtinPrefix)
	if !isBuiltin {
		return yaml.Ref{}, false
	}
	resource, known := schema.BuiltinNamed(name)
	return resource.Ref, known
}
