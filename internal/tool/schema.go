package tool

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/llm"
)

// schema is the part of JSON Schema that cc4u's own tools use.
type schema struct {
	Type        string          `json:"type,omitempty"` // with none, any value will do
	Description string          `json:"description,omitempty"`
	Enum        []string        `json:"enum,omitempty"`
	Required    []string        `json:"required,omitempty"`
	Properties  object[*schema] `json:"properties,omitempty"`
	Items       *schema         `json:"items,omitempty"`
	AnyOf       json.RawMessage `json:"anyOf,omitempty"`
	Additional  json.RawMessage `json:"additionalProperties,omitempty"`
}

// newSpec normalises text that was embedded from a checkout, which may have CRLF endings.
func newSpec(name, description, schema string) llm.ToolSpec {
	var compact bytes.Buffer
	if err := json.Compact(&compact, []byte(schema)); err != nil {
		panic(fmt.Sprintf("the schema of %s: %v", name, err))
	}
	description = strings.TrimSpace(strings.ReplaceAll(description, "\r\n", "\n"))
	return llm.ToolSpec{Name: name, Description: description, Schema: compact.Bytes()}
}

func schemaOf(spec llm.ToolSpec) *schema {
	s := &schema{}
	if err := json.Unmarshal(spec.Schema, s); err != nil {
		panic(fmt.Sprintf("the schema of %s: %v", spec.Name, err))
	}
	return s
}

// Without returns the spec with some parameters left out. The tool still takes them.
func (t Tool) Without(parameters ...string) llm.ToolSpec {
	spec := t.Spec
	if len(parameters) > 0 {
		s := schemaOf(spec)
		s.Properties = slices.DeleteFunc(s.Properties, func(m member[*schema]) bool { return slices.Contains(parameters, m.name) })
		spec.Schema = encode(s)
	}
	return spec
}
