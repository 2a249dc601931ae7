package edit

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
)

// requireUnused refuses to remove a label that objects have, whose outcome says what would become of them.
// With force they are left to verify, as are the scripts that are sure to mean it.
func (ed *editor) requireUnused(kind model.NameKind, name, outcome string, force bool) error {
	label, _ := ed.tags().Label(kind, name)
	var users []string
	unread, err := ed.eachLabelUse(label, func(path string, use model.Use) {
		if e := use.Element; use.Kind != model.Namesake && e != nil && e.Owner != nil {
			users = append(users, path+" > "+e.Owner.Path())
		}
	})
	for _, file := range unread {
		if file.Err != nil {
			users = append(users, file.Path+" (it can't be read)")
		}
	}
	if slices.Sort(users); len(users) > 0 && !force {
		return fmt.Errorf(`%s is still used by %s; change those first, or add "force": true, and they %s`, name, prose.Few(slices.Compact(users), maxUsersNamed), outcome)
	}
	if len(users) > 0 {
		ed.warn("its users %s", outcome)
	}
	lines, searchErr := ed.snapshot.LabelInCode(ed.ctx, kind, name)
	var scripts []string
	for _, line := range lines {
		if !ed.snapshot.NamesLabel(line.Literal) {
			scripts = append(scripts, line.File)
		}
	}
	if len(scripts) > 0 {
		ed.warn("the text %q stands in %s", name, prose.Few(slices.Compact(scripts), maxUsersNamed))
	}
	if len(unread) > 0 {
		ed.warn("%s could not be searched for users, such as %s", prose.Count(len(unread), "file"), unread[0].Path)
	}
	return cmp.Or(err, searchErr)
}

// eachLabelUse visits the uses in the whole project, one at a time, and returns the files that may have more.
func (b *batch) eachLabelUse(label model.Label, visit func(path string, use model.Use)) ([]project.Skipped, error) {
	var mu sync.Mutex
	var damaged []project.Skipped
	skipped, err := b.snapshot.SearchTexts(b.ctx, b.snapshot.NewReader(model.ManyPrefabs).Visiting(func(f *model.File) {
		var uses []model.Use
		err := f.LabelUses(label, func(use model.Use) { uses = append(uses, use) })
		mu.Lock()
		defer mu.Unlock()
		if err != nil {
			damaged = append(damaged, project.Skipped{Path: f.Path, Err: err})
		}
		for _, use := range uses {
			visit(f.Path, use)
		}
	}))
	return append(skipped, damaged...), err
}
