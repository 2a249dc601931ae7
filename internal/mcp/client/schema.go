package client

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
)

var (
	parameterName = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)
	jsonTypes     = []string{"object", "array", "string", "number", "integer", "boolean", "null"}
)

//go:embed portable.json
var portableJSON []byte

var portableSchemas = sync.OnceValue(func() *jsonschema.Resolved {
	var schema jsonschema.Schema
	err := json.Unmarshal(portableJSON, &schema)
	resolved, unresolved := schema.Resolve(nil)
	if err = errors.Join(err, unresolved); err != nil {
		panic(err)
	}
	return resolved
})

// vetSchema refuses what a model's API would: one such schema in a request fails the whole request.
// It fills in the type and properties that servers leave out of a tool with no parameters.
func vetSchema(given any) (_ json.RawMessage, portable bool, _ error) {
	top := map[string]json.RawMessage{"type": []byte(`"object"`), "properties": []byte(`{}`)}
	data, err := json.Marshal(given)
	if given != nil && (err != nil || json.Unmarshal(data, &top) != nil) {
		return nil, false, errors.New("its schema is not a JSON object")
	}
	delete(top, "$schema") // an older draft's is refused, where its keywords are not
	maps.DeleteFunc(top, func(key string, value json.RawMessage) bool { return key != "type" && string(value) == "null" })

	var schema jsonschema.Schema
	if data, err = json.Marshal(top); err == nil {
		err = json.Unmarshal(data, &schema)
	}
	switch {
	case err != nil:
		return nil, false, fmt.Errorf("its schema is not valid JSON Schema (%w)", err)
	case schema.Type != "object":
		return nil, false, errors.New(`the type of its schema is not "object"`)
	case schema.OneOf != nil || schema.AnyOf != nil || schema.AllOf != nil:
		return nil, false, errors.New("its schema has oneOf, anyOf or allOf at the top, which the APIs refuse")
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		if !parameterName.MatchString(name) {
			return nil, false, fmt.Errorf("the APIs refuse the name of its parameter %q", name)
		}
	}
	for _, part := range parts(&schema) {
		types := append(slices.Clone(part.Types), part.Type)
		if i := slices.IndexFunc(types, func(t string) bool { return t != "" && !slices.Contains(jsonTypes, t) }); i >= 0 {
			return nil, false, fmt.Errorf("its schema has the type %q, which JSON Schema doesn't", types[i])
		}
	}
	return data, isPortable(data), nil
}

// isPortable goes by a list of what is known to be safe. Any other tool is still reached through the mcp tool.
func isPortable(schema []byte) bool {
	var value any
	return json.Unmarshal(schema, &value) == nil && portableSchemas().Validate(value) == nil
}

// parts returns a schema and those inside it.
func parts(s *jsonschema.Schema) []*jsonschema.Schema {
	if s == nil {
		return nil
	}
	all := []*jsonschema.Schema{s}
	inner := slices.Concat(s.AnyOf, s.OneOf, s.AllOf, s.PrefixItems, []*jsonschema.Schema{s.Items, s.AdditionalProperties, s.Not, s.If, s.Then, s.Else})
	for _, named := range []map[string]*jsonschema.Schema{s.Properties, s.PatternProperties, s.Defs, s.Definitions} {
		for _, name := range slices.Sorted(maps.Keys(named)) {
			inner = append(inner, named[name])
		}
	}
	for _, part := range inner {
		all = append(all, parts(part)...)
	}
	return all
}
