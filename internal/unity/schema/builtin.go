package schema

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cc4u/internal/unity/yaml"
)

//go:embed tables/builtin.txt
var builtinTable string

// Builtin is a resource that comes with the Editor, such as the Cube mesh.
type Builtin struct {
	Name    string // no other has it: a shader's ends in " shader", and that of a sprite's texture in " texture"
	ClassID int
	Ref     yaml.Ref
}

// Builtins returns those that are not hidden.
var Builtins = sync.OnceValue(func() (all []Builtin) {
	for guid, body := range blocks(builtinTable) {
		for text := range strings.Lines(body) {
			id, rest, _ := strings.Cut(strings.TrimSpace(text), ": ")
			class, name, _ := strings.Cut(rest, " ")
			b := Builtin{Name: name, Ref: yaml.Ref{GUID: guid}}
			b.Ref.ID, _ = strconv.ParseInt(id, 10, 64)
			b.ClassID, _ = strconv.Atoi(class)
			all = append(all, b)
		}
	}
	return all
})

// BuiltinAt returns the resource that a reference points to. The fileID alone decides, since some moved to the other file.
func BuiltinAt(ref yaml.Ref) (Builtin, bool) {
	return builtinWhere(func(b Builtin) bool { return b.Ref.ID == ref.ID && ref.IsBuiltin() })
}

// BuiltinNamed returns the resource of a name, whatever its letter case.
func BuiltinNamed(name string) (Builtin, bool) {
	return builtinWhere(func(b Builtin) bool { return strings.EqualFold(b.Name, name) })
}

func builtinWhere(test func(Builtin) bool) (Builtin, bool) {
	if i := slices.IndexFunc(Builtins(), test); i >= 0 {
		return Builtins()[i], true
	}
	return Builtin{}, false
}
