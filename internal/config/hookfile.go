package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cc4u/internal/hook"
)

// AddGuardHooks writes groups into the "hooks" of another agent's JSON file, and returns the events that had no hook of cc4u's yet.
// It leaves the rest of the file as it is.
func AddGuardHooks(path string, groups map[hook.Event]hook.Group) (added []string, err error) {
	f, err := openJSONFile(path, "hooks")
	if err != nil {
		return nil, err
	}
	text := f.text
	for _, event := range slices.Sorted(maps.Keys(groups)) {
		next, err := withGuardHook(text, event, groups[event], f.indentUnit())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if next != text {
			text, added = next, append(added, string(event))
		}
	}
	if len(added) == 0 {
		return nil, nil
	}
	return added, f.save(text, sharedPerm)
}

func withGuardHook(text string, event hook.Event, group hook.Group, unit string) (string, error) {
	groups, plain := []hook.Group{group}, plainJSON(text)
	top := objectAt(plain, strings.IndexByte(plain, '{'))
	hooks, found := top.member("hooks")
	if !found {
		return top.with(text, "hooks", map[hook.Event][]hook.Group{event: groups}, unit), nil
	}
	if hooks.value[0] != '{' {
		return "", errors.New(`"hooks" must be an object, with a key for each event`)
	}
	events := objectAt(plain, hooks.end-len(hooks.value))
	list, found := events.member(string(event))
	if !found {
		return events.with(text, string(event), groups, unit), nil
	}
	var present []hook.Group
	if list.value[0] != '[' || json.Unmarshal(list.value, &present) != nil {
		return "", fmt.Errorf("%s must be a list of matchers and their hooks", event)
	}
	if slices.ContainsFunc(present, func(g hook.Group) bool { return slices.ContainsFunc(g.Hooks, hook.Handler.IsGuard) }) {
		return text, nil
	}
	return withItem(text, list, group, unit), nil
}

// withItem returns text with one more item at the end of a member that is an array.
func withItem(text string, list member, item any, unit string) string {
	outer := indentAt(text, list.start)
	encoded, _ := json.MarshalIndent(item, outer+unit, unit) // callers give only text and numbers
	end := len(strings.TrimRight(plainJSON(text)[:list.end-1], blanks))
	added := "\n" + outer + unit + string(encoded)
	if text[end-1] != '[' {
		added = "," + added
	}
	if !strings.Contains(text[end:list.end], "\n") {
		added += "\n" + outer
	}
	return text[:end] + added + text[end:]
}

// member returns the last of that name, which is the one that JSON readers keep.
func (o object) member(key string) (member, bool) {
	for _, m := range slices.Backward(o.members) {
		if m.key == key {
			return m, true
		}
	}
	return member{}, false
}
