package edit

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/scene"
)

var number = regexp.MustCompile(`^(-?(\d+(\.\d+)?([eE][-+]?\d+)?|Infinity)|NaN)$`)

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
	case value[0] == '[' && packedWidth(to) > 0:
		return assignPacked(to, value)
	}
	scalar, err := scalarOf(value)
	if err != nil {
		return fmt.Errorf("%s holds one number or text, not %.40s", to.path, value)
	}
	if err := checkScalar(to, scalar); err != nil {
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
	}
	delete(ed.shapeless, to.Value)
	return nil
}

// scalarOf keeps a number's digits: a round trip through a float would change them.
func scalarOf(value json.RawMessage) (text string, err error) {
	switch literal := string(value); {
	case literal == "true":
		return "1", nil
	case literal == "false":
		return "0", nil
	case !number.MatchString(literal):
		if literal == "null" {
			return "", errors.New("null is no text")
		}
		return text, json.Unmarshal(value, &text)
	case strings.Contains(literal, ".") && !strings.ContainsAny(literal, "eE"):
		return strings.TrimSuffix(strings.TrimRight(literal, "0"), "."), nil
	default:
		return literal, nil
	}
}

// checkScalar refuses what Unity would silently read as zero.
func checkScalar(to slot, text string) error {
	name := to.Key
	isText := to.declared == "string" || slices.Contains([]string{"m_Name", "m_TagString"}, name) || strings.HasSuffix(strings.ToLower(name), "text")
	// A script's string field can hold digits too, so without its source only the parts of vectors are sure.
	isSure := to.element.Class != scene.ClassMonoBehaviour || len(name) == 1 || name == "m_Enabled"
	_, notWhole := strconv.ParseInt(text, 10, 64)
	switch {
	case isWhole(to.declared, to.class) && notWhole != nil && strings.Trim(text, "0123456789") != "", isWhole(to.declared, to.class) && text == "":
		return fmt.Errorf("%s is of type %s, and takes a whole number, not %q", to.path, to.declared, text)
	case number.MatchString(text):
	case isNumber(to.declared, to.class), !isText && isSure && (number.MatchString(to.Text) || to.Text == unknown) && len(to.Text) < 32:
		return fmt.Errorf("%s takes a number, not %q", to.path, text)
	}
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
	switch {
	case to.Get("m_Texture") != nil && (value[0] != '{' || isExplicitReference(value)): // a material's texture
		keys, values = []string{"m_Texture"}, []json.RawMessage{value}
	case value[0] == '[' && len(axes(to.Value)) <= 4 && len(strings.Join(axes(to.Value), "")) == len(to.Children) && json.Unmarshal(value, &values) == nil && len(values) == len(to.Children):
		keys = axes(to.Value)
	case value[0] != '{':
		return fmt.Errorf("%s takes an object with some of the fields %s", to.path, strings.Join(axes(to.Value), ", "))
	}
	for i, key := range keys {
		if to.path == "" && structural[key] != "" {
			return fmt.Errorf("%s can't be set by itself", key)
		}
		field, err := ed.field(to, key)
		if err == nil {
			err = ed.assign(field, values[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// axes returns a struct's keys. A rotation's are x, y, z, w, though an instance lists w first.
func axes(v *scene.Value) []string {
	if len(v.Children) == 4 && v.Get("w") != nil {
		return []string{"x", "y", "z", "w"}
	}
	return keysOf(v)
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

func assignPacked(to slot, value json.RawMessage) error {
	var items []json.RawMessage
	if err := json.Unmarshal(value, &items); err != nil {
		return err
	}
	if to.element.Instance != nil {
		return fmt.Errorf("%s is a packed array, which can be set only in its prefab", to.path)
	}
	var packed []byte
	width := packedWidth(to)
	for _, item := range items {
		text, _ := scalarOf(item)
		n, err := strconv.ParseInt(text, 10, min(8*width+1, 64))
		if err != nil {
			return fmt.Errorf("%s is of type %s, and can't hold %.40s", to.path, to.declared, item)
		}
		packed = append(packed, binary.LittleEndian.AppendUint64(nil, uint64(n))[:width]...)
	}
	to.Text = hex.EncodeToString(packed)
	return nil
}
