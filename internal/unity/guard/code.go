package guard

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"sync"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/project"
)

// code is the project's C# by path. It never changes, so the old one outlives an update.
type code map[string]*script

type script struct {
	text  []byte
	types []*csharp.Script
}

// renewed also returns the paths that differ.
func (c code) renewed(ctx context.Context, source *project.Snapshot, d *delta) (next code, changed []string, err error) {
	var mu sync.Mutex
	read := code{}
	err = source.EachScript(ctx, func(name string, text []byte) {
		s := c[name]
		if s == nil || !bytes.Equal(s.text, text) {
			s = &script{append([]byte{}, text...), csharp.Outline(text)}
		}
		mu.Lock()
		defer mu.Unlock()
		read[name] = s
	})
	paths := d.paths
	if d.everything {
		paths = keysOfBoth(c, read)
	}
	next = make(code, len(c))
	maps.Copy(next, c)
	for _, name := range paths {
		if read[name] == c[name] {
			continue
		}
		changed = append(changed, name)
		if next[name] = read[name]; read[name] == nil {
			delete(next, name)
		}
	}
	return next, changed, err
}

// dependents returns the scripts, and those whose serialized form is built on a type of theirs.
func (c code) dependents(paths []string) set {
	reached, bases, held := set{}, set{}, set{}
	for len(paths) > 0 {
		reached.add(paths...)
		for _, name := range paths {
			for _, t := range c.typesIn(name) {
				bases.add(t.Name)
				held[t.Name] = held[t.Name] || t.Serializable
			}
		}
		isBuiltOn := func(t *csharp.Script) bool {
			return slices.ContainsFunc(t.Lineage, func(base string) bool { return bases[base] }) ||
				slices.ContainsFunc(t.Fields, func(f csharp.Field) bool { return held[csharp.SimpleName(csharp.ItemType(f.Type))] })
		}
		paths = nil
		for name, s := range c {
			if !reached[name] && slices.ContainsFunc(s.types, isBuiltOn) {
				paths = append(paths, name)
			}
		}
	}
	return reached
}

func (c code) typesIn(name string) []*csharp.Script {
	if s := c[name]; s != nil {
		return s.types
	}
	return nil
}

// declaration is a type, or one part of a partial one, with its own members only.
type declaration struct {
	*csharp.Script
	path string
}

// declarations are by simple name, and then by path.
type declarations map[string][]declaration

func (c code) declarations() declarations {
	all := declarations{}
	for _, name := range slices.Sorted(maps.Keys(c)) {
		for _, t := range c[name].types {
			all[t.Name] = append(all[t.Name], declaration{t, name})
		}
	}
	return all
}

// owner returns the declaration in a class's lineage that passes the test, or failing that just the class.
func (all declarations) owner(class *csharp.Script, declares func(declaration) bool) declaration {
	for _, name := range class.Lineage {
		if i := slices.IndexFunc(all[name], declares); i >= 0 {
			return all[name][i]
		}
	}
	return declaration{Script: class}
}
