package tool

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"cc4u/internal/llm"
)

// schema is the part of JSON Schema that cc4u's own tools use.
type schema struct {
	Type       string // with none, any value will do
	Enum       []string
	Required   []string
	Properties object[*schema]
	Items      *schema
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
