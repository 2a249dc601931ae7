package show

import (
	"fmt"
	"slices"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/shader"
)

// leftOvers returns the properties of a material that its shader doesn't have, and the shader if it is known.
func (v *view) leftOvers(whole inspector.Property) (names []string, s *shader.Shader) {
	if whole.Element.Class != scene.ClassMaterial {
		return nil, nil
	}
	m := shader.MaterialOf(v.snapshot, whole.Value)
	for _, saved := range whole.ShaderProperties() {
		if m.IsLeftOver(saved) && !slices.Contains(names, saved.Name) {
			names = append(names, saved.Name)
		}
	}
	return names, m.Shader
}

// material ends the list of a material's properties.
func (v *view) material(whole inspector.Property, s *shader.Shader) {
	if !s.Ref.IsBuiltin() {
		v.add(1, fmt.Sprintf("(its shader is %s)", s.Name))
	}
	if len(v.leftOver) > 0 {
		v.add(1, "left from an earlier shader, and not drawn:")
	}
	for _, name := range v.leftOver {
		v.value(name, whole.Child(name).InWords(0), 2, false)
	}
	v.leftOver = nil
}
