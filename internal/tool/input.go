package tool

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// decode refuses unknown parameters: ignoring a misspelt one would run another call than was meant.
func (s *schema) decode(input json.RawMessage, in any) error {
	var given object[json.RawMessage]
	if json.Unmarshal(input, &given) != nil {
		return errors.New("the input is not a JSON object; send the call again")
	}
	for _, m := range given {
		if s.Properties.index(m.name) < 0 {
			return fmt.Errorf("there is no parameter %.60q; use %s", m.name, strings.Join(s.Properties.names(), ", "))
		}
	}
	for _, name := range s.Required {
		if value, ok := given.get(name); !ok || typeOf(value) == "null" {
			return fmt.Errorf("the parameter %q is required; send the call again with it", name)
		}
	}
	err := json.Unmarshal(input, in)
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok { // its message would speak of Go's types
		return cmp.Or(s.checkMembers("", given), errors.New("the input does not fit the tool's schema; send the call again"))
	}
	return err
}

func (s *schema) checkMembers(prefix string, given object[json.RawMessage]) error {
	for _, m := range given {
		if property, known := s.Properties.get(m.name); known && typeOf(m.value) != "null" {
			if err := property.check(prefix+m.name, m.value); err != nil {
				return err
			}
		}
	}
	return nil
}

// check names the first part of a value that has the wrong type.
func (s *schema) check(name string, value json.RawMessage) error {
	var members object[json.RawMessage]
	var items []json.RawMessage
	switch {
	case !s.accepts(value):
		return fmt.Errorf("the parameter %q must be %s, not %.60s; send the call again", name, s.typeName(), value)
	case len(s.Properties) > 0 && json.Unmarshal(value, &members) == nil:
		return s.checkMembers(name+".", members)
	case s.Items != nil && json.Unmarshal(value, &items) == nil:
		for i, item := range items {
			if err := s.Items.check(fmt.Sprintf("%s[%d]", name, i), item); err != nil {
				return err
			}
		}
	}
	return nil
}

// accepts looks only at the value's own type.
func (s *schema) accepts(value json.RawMessage) bool {
	if s.Type == "integer" {
		_, err := strconv.Atoi(string(value))
		return err == nil
	}
	return s.Type == "" || s.Type == typeOf(value)
}

func (s *schema) typeName() string {
	switch s.Type {
	case "boolean":
		return "true or false"
	case "string", "number":
		return "a " + s.Type
	}
	return "an " + s.Type
}
