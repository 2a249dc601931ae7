package guard

import (
	"slices"
	"strings"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/project"
)

// classes resolves some scripts' classes. Its index holds only the files that those are built on,
// so no lookup reads the whole project, and old code serves as well as new.
type classes struct {
	code     code
	declared declarations
	index    *csharp.Index
}

func newClasses(snapshot *project.Snapshot, c code, declared declarations, paths []string) classes {
	texts := map[string][]byte{}
	for queue := slices.Clone(paths); len(queue) > 0; queue = queue[1:] {
		s := c[queue[0]]
		if _, seen := texts[queue[0]]; seen || s == nil {
			continue
		}
		texts[queue[0]] = s.text
		for _, t := range s.types {
			queue = append(queue, declared.foundationsOf(t)...)
		}
	}
	return classes{c, declared, csharp.NewIndex(snapshot.Only(texts))}
}

// foundationsOf returns the files that may hold a type's other parts, its bases, and the types that it serializes inline.
func (all declarations) foundationsOf(t *csharp.Script) (paths []string) {
	for _, name := range t.Lineage {
		for _, d := range all[name] {
			paths = append(paths, d.path)
		}
	}
	for _, field := range t.Fields {
		for _, d := range all[csharp.SimpleName(csharp.ItemType(field.Type))] {
			if d.Serializable {
				paths = append(paths, d.path)
			}
		}
	}
	return paths
}

// of returns the class that a script stands for, even under another name than the file's, or nil.
func (c classes) of(path string) *csharp.Script {
	if class := c.index.Script(path); class != nil {
		return class
	}
	for _, t := range c.code.typesIn(path) {
		if class := c.index.Type(qualified(t.Namespace, t.Name)); class != nil && mayBeComponent(class) {
			return class
		}
	}
	return nil
}

// mayBeComponent includes ScriptableObjects, and a class whose base is not on disk.
func mayBeComponent(class *csharp.Script) bool {
	return isComponent(class) || !class.Complete && len(class.Lineage) > 1
}

func isComponent(class *csharp.Script) bool {
	return slices.Contains(class.Lineage, "MonoBehaviour") || slices.Contains(class.Lineage, "ScriptableObject")
}

// inlineType returns the [Serializable] type of a field of holder, or nil.
func (c classes) inlineType(holder *csharp.Script, field csharp.Field) *csharp.Script {
	name := csharp.ItemType(field.Type)
	if len(c.declared[csharp.SimpleName(name)]) == 0 {
		return nil
	}
	for _, scope := range slices.Concat(holder.Lineage, []string{holder.Namespace, ""}) {
		if t := c.index.Type(qualified(scope, name)); t != nil {
			if !t.Serializable || isComponent(t) {
				return nil
			}
			return t
		}
	}
	return nil
}

func qualified(scope, name string) string { return strings.Trim(scope+"."+name, ".") }

// slot is a place that Unity loads a saved value into.
type slot struct {
	holder *csharp.Script
	field  csharp.Field
}

// slots returns a class's slots by property path, under former names too. A path has no indexes: gears.label.
func (c classes) slots(class *csharp.Script) map[string]slot {
	const maxSlots = 10_000 // types that each hold several of the next would fill any memory
	all := map[string]slot{}
	var add func(prefix string, holders []*csharp.Script)
	add = func(prefix string, holders []*csharp.Script) {
		holder := holders[len(holders)-1]
		for _, field := range holder.Fields {
			inline := c.inlineType(holder, field)
			for _, name := range append([]string{field.Name}, field.FormerNames...) {
				all[prefix+name] = slot{holder, field}
				if inline != nil && !slices.Contains(holders, inline) && len(all) < maxSlots {
					add(prefix+name+".", append(slices.Clip(holders), inline))
				}
			}
		}
	}
	add("", []*csharp.Script{class})
	return all
}
