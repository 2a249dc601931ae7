package tool

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"cc4u/internal/llm"
)

// newSpec normalises text that was embedded from a checkout, which may have CRLF endings.
func newSpec(name, description, schema string) llm.ToolSpec {
	var compact bytes.Buffer
	if err := json.Compact(&compact, []byte(schema)); err != nil {
		panic(fmt.Sprintf("the schema of %s: %v", name, err))
	}
	description = strings.TrimSpace(strings.ReplaceAll(description, "\r\n", "\n"))
	return llm.ToolSpec{Name: name, Description: description, Schema: compact.Bytes()}
}

// decodeInput refuses unknown parameters: ignoring a misspelt one would run another call than was meant.
func decodeInput[In any](schema, input json.RawMessage, in *In) error {
	var shape struct {
		Properties map[string]json.RawMessage `json:"properties"`
		Required   []string                   `json:"required"`
	}
	if err := json.Unmarshal(schema, &shape); err != nil {
		return fmt.Errorf("the tool's schema is broken: %w", err)
	}
	var given map[string]json.RawMessage
	if err := json.Unmarshal(input, &given); err != nil {
		return errors.New("the input is not a JSON object; send the call again")
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if _, known := shape.Properties[name]; !known {
			return fmt.Errorf("there is no parameter %q; use %s", name, strings.Join(slices.Sorted(maps.Keys(shape.Properties)), ", "))
		}
	}
	for _, name := range shape.Required {
		if value, ok := given[name]; !ok || string(value) == "null" {
			return fmt.Errorf("the parameter %q is required; send the call again with it", name)
		}
	}
	err := json.Unmarshal(input, in)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("the parameter %q must be %s, not %s; send the call again", mismatch.Field, jsonType(mismatch.Type), mismatch.Value)
	}
	return err
}

func jsonType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Int, reflect.Int64:
		return "an integer"
	case reflect.Float64:
		return "a number"
	case reflect.Slice:
		return "an array"
	default:
		return "an object"
	}
}
