package tool

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/nearest"
)

// maxMembers is far above any schema's. A larger object is left for the check to refuse.
const maxMembers = 100

// coerce returns a value in the form that the schema asks for, where its meaning is plain. Anything else is left as it is.
func (s *schema) coerce(value json.RawMessage) json.RawMessage {
	if s.Type == "" {
		return value
	}
	if s.Type == "string" {
		return s.coerceString(value)
	}
	given := value
	if text, ok := stringIn(value); ok { // "5", "true", "[{...}]"
		if s.Type == "boolean" {
			text = strings.ToLower(text)
		}
		if text = strings.TrimSpace(text); json.Valid([]byte(text)) {
			value = []byte(text)
		}
	}
	switch kind := typeOf(value); {
	case s.Type == "array" && s.Items != nil && (kind == "array" || s.Items.accepts(s.Items.coerce(value))):
		return s.coerceArray(value)
	case s.Type == "object" && kind == "object" && len(s.Properties) > 0:
		return s.coerceObject(value)
	case s.Type == "integer" && kind == "number":
		if n, err := strconv.ParseFloat(string(value), 64); err == nil && n == math.Trunc(n) && math.Abs(n) < 1<<53 {
			return strconv.AppendInt(nil, int64(n), 10)
		}
	case s.Type == kind:
		return value
	}
	return given
}

func (s *schema) coerceString(value json.RawMessage) json.RawMessage {
	if typeOf(value) == "number" { // an object named 123
		return encode(string(value))
	}
	if len(s.Enum) > 0 {
		text, _ := stringIn(value)
		if same := nearest.Same(text, s.Enum); len(same) == 1 {
			return encode(same[0])
		}
	}
	return value
}

// coerceArray takes a single item for a list of one.
func (s *schema) coerceArray(value json.RawMessage) json.RawMessage {
	var items []json.RawMessage
	if json.Unmarshal(value, &items) != nil {
		items = []json.RawMessage{value}
	}
	for i, item := range items {
		items[i] = s.Items.coerce(item)
	}
	return encode(items)
}

func (s *schema) coerceObject(value json.RawMessage) json.RawMessage {
	var given object[json.RawMessage]
	if json.Unmarshal(value, &given) != nil || len(given) > maxMembers {
		return value
	}
	if len(given) == 1 && slices.Contains(envelopes, given[0].name) && s.Properties.index(given[0].name) < 0 {
		if inner := s.coerce(given[0].value); typeOf(inner) == "object" {
			return inner
		}
	}
	var coerced object[json.RawMessage]
	for _, m := range s.gatherItem(s.rename(given)) {
		if property, known := s.Properties.get(m.name); known {
			if property.isBlank(m.value) {
				continue
			}
			m.value = property.coerce(m.value)
			if slices.Contains(pathParameters, m.name) {
				m.value = withSlashes(m.value)
			}
		}
		coerced = append(coerced, m)
	}
	return encode(coerced)
}

// rename gives parameters the schema's names. Of two that would share a name but not a value, one stays unknown.
func (s *schema) rename(given object[json.RawMessage]) (renamed object[json.RawMessage]) {
	ours := s.Properties.names()
	for _, m := range given {
		name, known := meant(m.name, ours, parameterSynonyms)
		for _, c := range choices {
			if c.theirs == m.name && c.value == string(m.value) && slices.Contains(ours, c.ours) {
				name, m.value = c.ours, []byte(c.setting)
			}
		}
		if !known && slices.Contains(remarks, m.name) {
			continue
		}
		if name != m.name {
			twin, taken := slices.Concat(renamed, given).get(name)
			if taken && bytes.Equal(twin, m.value) {
				continue
			}
			if !taken {
				m.name = name
			}
		}
		renamed = append(renamed, m)
	}
	return renamed
}

// gatherItem makes a missing list from the fields of its one item, where those stand among the parameters.
func (s *schema) gatherItem(given object[json.RawMessage]) object[json.RawMessage] {
	for _, name := range s.Required {
		list, _ := s.Properties.get(name)
		if list.Items == nil || len(list.Items.Required) == 0 || given.index(name) >= 0 {
			continue
		}
		var own, item object[json.RawMessage]
		for _, m := range given {
			if s.Properties.index(m.name) >= 0 {
				own = append(own, m)
			} else {
				item = append(item, m)
			}
		}
		if item.index(list.Items.Required[0]) >= 0 {
			return append(own, member[json.RawMessage]{name, encode(item)})
		}
	}
	return given
}

func withSlashes(value json.RawMessage) json.RawMessage {
	if path, ok := stringIn(value); ok {
		return encode(strings.ReplaceAll(path, `\`, "/"))
	}
	return value
}

// isBlank reports whether a value only fills in a parameter that the model didn't want.
func (s *schema) isBlank(value json.RawMessage) bool {
	return s.Type != "" && (typeOf(value) == "null" || s.Type != "string" && string(value) == `""`)
}

func stringIn(value json.RawMessage) (text string, ok bool) {
	ok = typeOf(value) == "string" && json.Unmarshal(value, &text) == nil
	return text, ok
}

// typeOf names the type of valid JSON as a schema would.
func typeOf(value json.RawMessage) string {
	switch bytes.TrimSpace(value)[0] {
	case '{':
		return "object"
	case '[':
		return "array"
	case '"':
		return "string"
	case 't', 'f':
		return "boolean"
	case 'n':
		return "null"
	}
	return "number"
}
