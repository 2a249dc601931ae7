package guard

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// lostField is a name under which values were loaded, and no longer are.
type lostField struct {
	name  string // the field's, or a former one
	field csharp.Field
	owner declaration         // as it was
	paths map[string][]string // the properties that it was, by the GUID of a script that inherits or holds it
}

// lostFields are by owner and name.
type lostFields map[string]*lostField

func (all lostFields) add(guid string, before classes, old, kept map[string]slot) {
	for property, s := range old {
		dot := strings.LastIndexByte(property, '.')
		_, isKept := kept[property]
		_, holderIsKept := kept[property[:max(dot, 0)]]
		if isKept || dot >= 0 && !holderIsKept {
			continue
		}
		name := property[dot+1:]
		owner := before.declared.owner(s.holder, func(d declaration) bool {
			return slices.ContainsFunc(d.Fields, func(f csharp.Field) bool { return f.Name == s.field.Name && f.Line == s.field.Line })
		})
		key := owner.path + " " + owner.Name + "." + name
		if all[key] == nil {
			all[key] = &lostField{name, s.field, owner, map[string][]string{}}
		}
		all[key].paths[guid] = append(all[key].paths[guid], property)
	}
}

func (l *lostField) breakage(now *view) string {
	c := now.classesOf(slices.Collect(maps.Keys(l.paths)))
	unloaded := map[string][]string{}
	for guid, paths := range l.paths {
		if class := c.of(now.pathOf(guid)); class != nil {
			slots := c.slots(class)
			if paths = slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return slots[p].holder != nil }); len(paths) > 0 {
				unloaded[guid] = paths
			}
		}
	}
	candidates := now.usage.reach(now.snapshot, slices.Collect(maps.Keys(unloaded)), ".prefab")
	holders := now.assetsWhere(candidates, []string{l.name}, func(e *scene.Element) bool {
		return slices.ContainsFunc(unloaded[e.Script().GUID], func(property string) bool { return setsValue(e, property) })
	})
	if len(holders) == 0 {
		return ""
	}
	return fmt.Sprintf("lost-field: %s.%s is no longer serialized, so its values would be lost; %s. Held by %s", l.owner.Name, l.name, l.remedy(now), prose.Few(holders, maxNames))
}

// remedy takes a field for the lost one's successor if it is the only new one of its type.
func (l *lostField) remedy(now *view) string {
	attribute := fmt.Sprintf("[FormerlySerializedAs(%q)]", l.name)
	if strings.HasPrefix(l.name, "<") {
		attribute += " (on a property, with field: before the attribute's name)"
	}
	var successors []string
	for _, d := range now.declared()[l.owner.Name] {
		for _, f := range d.Fields {
			wasThere := slices.ContainsFunc(l.owner.Fields, func(old csharp.Field) bool { return old.Name == f.Name })
			if d.path == l.owner.path && f.Type == l.field.Type && (!wasThere || f.Name == l.field.Name && f.Name != l.name) {
				successors = append(successors, fmt.Sprintf("%s (%s:%d)", f.Name, d.path, f.Line))
			}
		}
	}
	if len(successors) == 1 {
		return fmt.Sprintf("if it is now %s, put %s on that, using UnityEngine.Serialization", successors[0], attribute)
	}
	return fmt.Sprintf("serialize it again or, if it was renamed, put %s on the new field, using UnityEngine.Serialization", attribute)
}

// setsValue reports whether the element's own file has a value for the property, and doesn't just inherit one.
func setsValue(e *scene.Element, property string) bool {
	steps := strings.Split(property, ".")
	if e.Instance == nil {
		return holdsValue(e.Doc.Body, steps)
	}
	return slices.ContainsFunc(e.Overrides, func(o scene.Override) bool {
		var fields []string
		for _, step := range scene.ParsePath(o.Property) {
			if step.Kind == scene.Field || step.Kind == scene.Managed {
				fields = append(fields, step.Key)
			}
		}
		return len(fields) >= len(steps) && slices.Equal(fields[:len(steps)], steps)
	})
}

// holdsValue follows the steps through every item of an array. An empty reference is nothing to lose.
func holdsValue(n yaml.Node, steps []string) bool {
	if len(steps) == 0 {
		return !n.IsRef() || !n.Ref().IsNull()
	}
	for child := range n.Children() {
		if n.Kind() == yaml.Sequence && holdsValue(child, steps) || child.Key() == steps[0] && holdsValue(child, steps[1:]) {
			return true
		}
	}
	return false
}
