package edit

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
)

// warnOfItemOverrides names the instances of this prefab that override a list's size, or its items from an index on.
// Unity leaves such an override at its index when the items move.
func (ed *editor) warnOfItemOverrides(list inspector.Property, index int) error {
	wanted := scene.ParsePath(list.Path)
	var users []string
	err := ed.eachInheritor(ed.path, list.Element.ID, func(e *scene.Element) {
		var parts []string
		for _, o := range e.Overrides {
			steps := scene.ParsePath(o.Property)
			if len(steps) <= len(wanted) || !slices.Equal(steps[:len(wanted)], wanted) {
				continue
			}
			step, part := steps[len(wanted)], "size"
			if step.Kind == scene.Item {
				part = fmt.Sprintf("[%d]", step.Index)
			}
			if (step.Kind == scene.Size || step.Kind == scene.Item && step.Index >= index) && !slices.Contains(parts, part) {
				parts = append(parts, part)
			}
		}
		if len(parts) > 0 {
			users = append(users, fmt.Sprintf("%s > %s (%s)", e.Asset().Path, e.Owner.Path(), strings.Join(parts[:min(len(parts), maxUsersNamed)], ", ")))
		}
	})
	if len(users) > 0 {
		ed.warn("overrides of %s don't move with its items, so check these instances: %s", list.Path, prose.List(users, maxUsersNamed))
	}
	return err
}

// eachInheritor visits what an element of a prefab is in each instance of it, and in each instance of the prefabs that nest it.
func (ed *editor) eachInheritor(file string, id int64, visit func(*scene.Element)) error {
	guid, known := ed.snapshot.GUIDOf(file)
	if !known || !project.IsPrefab(file) {
		return nil
	}
	users, err := ed.filesWith(guid)
	if err != nil {
		return err
	}
	for _, path := range users {
		asset, err := ed.snapshot.Load(path)
		if err != nil {
			continue // check reports it
		}
		for _, in := range asset.Instances {
			e := in.Element(id)
			if in.GUID != guid || e == nil || e.Source == nil || contains(in.Source, path, map[*scene.Asset]bool{}) {
				continue
			}
			visit(e)
			if err := ed.eachInheritor(path, e.ID, visit); err != nil {
				return err
			}
		}
	}
	return nil
}
