package edit

import (
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

func text(key, value string) *scene.Value { return &scene.Value{Key: key, Text: value} }

func reference(key string, ref yaml.Ref) *scene.Value {
	return &scene.Value{Key: key, Kind: scene.Reference, Ref: ref}
}

func local(key string, id int64) *scene.Value { return reference(key, yaml.Ref{ID: id}) }

func fields(key string, children ...*scene.Value) *scene.Value {
	return &scene.Value{Key: key, Kind: scene.Struct, Children: children}
}
