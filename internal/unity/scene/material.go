package scene

import "cc4u/internal/unity/yaml"

// ShaderProperty is one of a material's textures, numbers or colours.
type ShaderProperty struct {
	Name  string // such as _Color
	Path  string // where the file has it
	Value *Value
}

// ShaderProperties returns those of a material's properties, and none for any other value.
func (v *Value) ShaderProperties() (found []ShaderProperty) {
	saved := v.Get("m_SavedProperties")
	if saved == nil {
		return nil
	}
	for _, list := range saved.Children {
		for i, item := range list.Children {
			prefix := saved.Key + "." + list.Key + "." + yaml.ItemPath(i) + "."
			if value := item.Get("second"); value != nil { // before 2017
				found = append(found, ShaderProperty{item.Get("first").Get("name").String(), prefix + value.Key, value})
				continue
			}
			for _, value := range item.Children {
				found = append(found, ShaderProperty{value.Key, prefix + value.Key, value})
			}
		}
	}
	return found
}

// ShaderProperty finds one by its name.
func (v *Value) ShaderProperty(name string) (ShaderProperty, bool) {
	for _, p := range v.ShaderProperties() {
		if p.Name == name {
			return p, true
		}
	}
	return ShaderProperty{}, false
}
