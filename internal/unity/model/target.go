package model

import (
	"fmt"
	"strings"

	"cc4u/internal/nearest"
)

// CutLabel understands tag:Enemy, layer:Water and sortinglayer:Front.
func CutLabel(target string) (kind NameKind, name string, ok bool) {
	prefix, name, found := strings.Cut(target, ":")
	prefix = strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(prefix))
	kind = map[string]NameKind{"tag": TagName, "layer": LayerName, "sortinglayer": SortingLayerName}[prefix]
	return kind, strings.Trim(name, ` "'`), found && kind != 0 && !strings.HasPrefix(name, ":") // Tag::name is a class's member
}

// CutPart understands "Assets/Hero.controller > Grabbed" and "Assets/Heli.prefab > Body/Rotor".
func CutPart(target string) (file, part string, ok bool) {
	file, part, found := strings.Cut(target, ">")
	return strings.TrimSpace(file), strings.TrimSpace(part), found && !strings.Contains(file, "<") // <Speed>k__BackingField is a field
}

// FindLabel takes a name, or another spelling of just one.
func (m *TagManager) FindLabel(kind NameKind, typed string) (name string, label Label, err error) {
	name = typed
	if same := nearest.Same(typed, m.Names(kind)); len(same) == 1 {
		name = same[0]
	}
	label, defined := m.Label(kind, name)
	if !defined {
		err = fmt.Errorf("there is no %s %q%s", label.Noun(), typed, nearest.Suggest(typed, m.Names(kind)))
	}
	return name, label, err
}
