package meta

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/refs"
	"cc4u/internal/unity/schema"
)

// addClassUses finds the assets that name a class together with the assembly that the move takes it out of.
func (b *breakage) addClassUses(ctx context.Context, m moves, before, after *model.Snapshot) error {
	classes := m.reassembled(before, after)
	if len(classes) == 0 {
		return nil
	}
	type broken struct {
		refs.Reference
		advice string
	}
	var mu sync.Mutex
	var found []broken
	target := model.ClassesOf(classes...)
	_, err := before.SearchTexts(ctx, before.NewReader(model.ManyPrefabs).Visiting(func(file *model.File) {
		_ = file.Uses(target, func(use model.Use) { // a damaged file is for a check to report
			if advice := m.adviceOn(use, before, after); advice != "" {
				mu.Lock()
				defer mu.Unlock()
				found = append(found, broken{refs.UseReference(before, file.Path, use), advice})
			}
		})
	}))
	slices.SortFunc(found, func(a, b broken) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	for _, f := range found {
		b.references, b.lines = append(b.references, f.Reference), append(b.lines, fmt.Sprintf("%s:%d: %s", m.follow(f.File), f.Line, f.advice))
	}
	return err
}

// reassembled returns the classes that come to be in another assembly. To move a definition can do that to the scripts that stay.
func (m moves) reassembled(before, after *model.Snapshot) (classes []*schema.Type) {
	entries := m.entries(before.Snapshot)
	if slices.ContainsFunc(entries, func(e project.Entry) bool { return schema.DefinesAssembly(e.Path) }) {
		entries = before.OwnEntries()
	}
	for _, e := range entries {
		if project.IsScript(e.Path) && before.Types().AssemblyOf(e.Path) != after.Types().AssemblyOf(m.follow(e.Path)) {
			classes = append(classes, before.Types().Declared(e.Path)...)
		}
	}
	return classes
}

// adviceOn is "" for a use that goes on working.
func (m moves) adviceOn(use model.Use, before, after *model.Snapshot) string {
	name := use.Class.Saved
	class := before.Types().Saved(name)
	if class == nil || use.Kind == model.Control || use.Kind == model.TargetType {
		return ""
	}
	assembly := after.Types().AssemblyOf(m.follow(class.File))
	if use.Kind != model.ManagedType {
		return fmt.Sprintf("%s is named with its assembly, %s; change that to %s", name.FullName(), name.Assembly, assembly)
	}
	if after.Types().Saved(name) != nil {
		return ""
	}
	return fmt.Sprintf("a [SerializeReference] %s is saved with its assembly, %s, and not %s; put %s on the class, using UnityEngine.Scripting.APIUpdating",
		name.FullName(), name.Assembly, assembly, name.MovedFromAttribute())
}
