package guard

import (
	"fmt"
	"maps"
	"slices"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
)

// suspectScripts compares the classes that a change can have affected with what they were.
// A script is followed by its GUID, as assets follow it.
func suspectScripts(d *delta, now *view) (suspects []suspect) {
	var guids, oldPaths []string
	for _, name := range d.oldCode.dependents(d.scripts).sorted() {
		guid, _ := d.before.GUIDOf(name)
		isChanged := slices.Contains(d.scripts, name)
		if d.oldCode[name] != nil && resolves(now.snapshot, guid) && (isChanged || len(now.usage.users[guid]) > 0) {
			guids, oldPaths = append(guids, guid), append(oldPaths, name)
		}
	}
	if len(guids) == 0 {
		return nil
	}
	before, after := newClasses(d.before, d.oldCode, d.oldCode.declarations(), oldPaths), now.classesOf(guids)
	fields, methods := lostFields{}, lostMethods{}
	for i, guid := range guids {
		was, is := before.of(oldPaths[i]), after.of(now.pathOf(guid))
		if was == nil || !mayBeComponent(was) {
			continue
		}
		if !was.Abstract && was.Name == project.Stem(oldPaths[i]) && !isAttachable(is, now.pathOf(guid)) {
			suspects = append(suspects, lostClass{guid, was.Name})
		}
		if is != nil {
			fields.add(guid, before, before.slots(was), after.slots(is))
			methods.add(guid, before, was, is)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		suspects = append(suspects, fields[key])
	}
	for _, key := range slices.Sorted(maps.Keys(methods)) {
		suspects = append(suspects, methods[key])
	}
	return suspects
}

func isAttachable(class *csharp.Script, file string) bool {
	return class != nil && class.Name == project.Stem(file) && mayBeComponent(class) && !class.Abstract
}

// lostClass is a script that had a component or ScriptableObject of its own name.
type lostClass struct{ guid, name string }

func (l lostClass) breakage(now *view) string {
	file, users := now.pathOf(l.guid), now.usage.users[l.guid].sorted()
	class := now.classesOf([]string{l.guid}).of(file)
	usedBy := ""
	if len(users) > 0 {
		usedBy = ". Used by " + prose.Few(users, maxNames)
	}
	switch {
	case file == "" || isAttachable(class, file):
		return ""
	case class != nil && class.Name != project.Stem(file):
		return fmt.Sprintf("class-mismatch: %s holds the class %s, and Unity finds a script's class by the file's name; "+
			"rename the class to %s, or move the file with its .meta file to %s.cs%s", file, class.Name, project.Stem(file), class.Name, usedBy)
	case len(users) > 0:
		return fmt.Sprintf("class-mismatch: %s no longer has %s as a MonoBehaviour or ScriptableObject that is not abstract; restore it, or remove its uses%s",
			file, l.name, usedBy)
	}
	return ""
}
