package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/project"
)

// renameKind is one kind of thing that assets hold by name.
type renameKind struct {
	example string
	takes   func(target string) bool
	do      func(r *renaming, target, name string) error
}

// renameKinds are tried in order.
func renameKinds() []renameKind {
	return []renameKind{
		{"tag:Enemy, layer:Water", isLabelName, (*renaming).renameLabel},
		{`"Hero.controller > Grabbed", "Heli.prefab > Body/Rotor"`, isPartName, (*renaming).renamePart},
		{"Tank.speed, Tank.Fire, Game.Dash", isCodeName, (*renaming).renameCode},
	}
}

// renaming is one rename under way. It finds every use in the batch's snapshot, and only then changes the files:
// halfway through, a scene's overrides would no longer fit its prefabs.
type renaming struct {
	*batch
	force bool // go ahead although some uses can't be changed
	texts map[string]*renamedText
	moves map[string]string // the new path of each asset that has to move
	lines []CodeLine
	wrote bool // an earlier write has changed or listed something
}

// renames is what the renames of a batch have to tell.
type renames struct {
	changes map[string][]diff.Change // by file. They say more than a comparison would, to which a renamed field is lost and new
	lines   []CodeLine
}

func (b *batch) rename(op Op) error {
	target, name := strings.TrimSpace(op.Target), strings.TrimSpace(op.Name)
	if file := cmp.Or(op.File, b.file); project.KindOf(file) == project.Controller && !strings.ContainsAny(target, ".:>") {
		target = file + " > " + target
	}
	kinds := renameKinds()
	var examples []string
	for _, kind := range kinds {
		examples = append(examples, kind.example)
	}
	i := slices.IndexFunc(kinds, func(kind renameKind) bool { return kind.takes(target) })
	switch {
	case i < 0:
		return fmt.Errorf(`give a "target" such as %s. To rename a file, move it`, strings.Join(examples, ", "))
	case name == "":
		return errors.New(`give the new "name"`)
	}
	if err := b.leave(); err != nil {
		return err
	}
	r := &renaming{batch: b, force: op.Force, texts: map[string]*renamedText{}, moves: map[string]string{}}
	if err := kinds[i].do(r, target, name); err != nil {
		return err
	}
	return r.write()
}

// NeedsNoFile reports whether the operation names or finds its own files.
func (op Op) NeedsNoFile() bool {
	return op.File != "" || op.Where != "" || op.Is("rename") || op.IsOfSettings()
}
