package edit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"cc4u/internal/unity/scene"
)

// assign converts a JSON value to the form that a property has.
func (ed *editor) assign(to slot, value json.RawMessage) error {
	value = bytes.TrimSpace(value)
	if ed.shapeless[to.Value] {
		if err := ed.takeShape(to, value); err != nil {
			return err
		}
	}
	switch {
	case to.Kind == scene.Reference:
		return ed.assignReference(to, value)
	case to.Kind == scene.Array:
		return ed.assignItems(to, value)
	case to.Kind == scene.Struct:
		return ed.assignFields(to, value)
	case packedWidth(to) > 0:
		return assignPacked(to, value)
	}
	value, isExplicit := explicitText(value)
	scalar, err := scalarOf(value)
	if err != nil {
		return fmt.Errorf("%s holds one number or text, not %.40s", to.path, value)
	}
	if err := checkScalar(to, scalar, isExplicit); err != nil {
		return err
	}
	to.Text = scalar
	return nil
}

// takeShape gives a value of unknown form that of the JSON.
func (ed *editor) takeShape(to slot, value json.RawMessage) error {
	var name string
	switch {
	case value[0] == 'n', isExplicitReference(value):
		to.Kind = scene.Reference
	case value[0] == '[':
		to.Kind = scene.Array
	case value[0] == '{':
		to.Kind, ed.invented[to.Value] = scene.Struct, true
	case json.Unmarshal(value, &name) == nil && name != "" && ed.namesSomething(name):
		return fmt.Errorf(`the type of %s is unknown, so %q could be a text or a reference; for a reference write {"ref": %[2]q}`, to.path, name)
	case to.declared != "" && value[0] == '"' && !number().MatchString(name):
		return fmt.Errorf(`%s is a %s and no string; give an enum as its number, or a reference as {"ref": %q}`, to.path, to.declared, name)
	}
	delete(ed.shapeless, to.Value)
	return nil
}

func (ed *editor) assignItems(to slot, value json.RawMessage) error {
	var items []json.RawMessage
	if err := json.Unmarshal(value, &items); err != nil || value[0] != '[' || len(items) > maxItems {
		return fmt.Errorf("%s takes a list of at most %d items", to.path, maxItems)
	}
	for i, item := range items {
		ed.grow(to, i+1)
		if err := ed.assign(to.item(i), item); err != nil {
			return err
		}
	}
	to.Children = to.Children[:len(items)]
	return nil
}

// assignFields sets the fields that the JSON has, and leaves the others. A vector may be given as a list.
func (ed *editor) assignFields(to slot, value json.RawMessage) error {
	keys, values := entries(value)
	parts := axes(to)
	isVector := len(parts) > 0 && len(parts) <= 4 && len(strings.Join(parts, "")) == len(parts)
	switch {
	case to.Get("m_Texture") != nil && (value[0] != '{' || isExplicitReference(value)): // a material's texture
		keys, values = []string{"m_Texture"}, []json.RawMessage{value}
	case value[0] == '[' && isVector && json.Unmarshal(value, &values) == nil && len(values) == len(parts):
		keys = parts
	case value[0] != '{' && isVector:
		return fmt.Errorf("%s takes a list of %d numbers, or an object with some of the fields %s", to.path, len(parts), strings.Join(parts, ", "))
	case value[0] != '{':
		return fmt.Errorf("%s takes an object with some of the fields %s", cmp.Or(to.path, to.element.Type), strings.Join(parts, ", "))
	}
	for i, key := range keys {
		field, err := ed.field(to, key)
		if name := cmp.Or(field.path, key); to.path == "" && structural[name] != "" {
			return fmt.Errorf("%s can't be set by itself", name)
		}
		if err == nil {
			err = ed.assign(field, values[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// axes returns a struct's keys, a vector's in their own order whatever order an instance lists them in.
func axes(s slot) []string {
	if parts := vectors[shortType(s.declared)]; parts != "" {
		return strings.Split(parts, "")
	}
	if len(s.Children) == 4 && s.Get("w") != nil {
		return []string{"x", "y", "z", "w"}
	}
	return keysOf(s.Value)
}

// entries returns a JSON object's members in their order, which a map would lose.
func entries(object json.RawMessage) (keys []string, values []json.RawMessage) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if start, _ := decoder.Token(); start != json.Delim('{') {
		return nil, nil
	}
	for decoder.More() {
		var value json.RawMessage
		key, _ := decoder.Token()
		if decoder.Decode(&value) != nil {
			break
		}
		keys, values = append(keys, fmt.Sprint(key)), append(values, value)
	}
	return keys, values
}
