package edit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// renamedText is a file with the changes that a rename has in store for it. No draft may change the file meanwhile.
type renamedText struct {
	text    string                            // what the offsets refer to
	encode  func(text string) ([]byte, error) // in the file's own way
	splices []patch.Splice
	changes []diff.Change
	err     error // of reading it
}

func (r *renaming) text(path string) *renamedText {
	if r.texts[path] != nil {
		return r.texts[path]
	}
	data, err := r.snapshot.ReadFile(path)
	t := &renamedText{err: err}
	r.texts[path] = t
	switch hides := r.snapshot.Project.Hides; {
	case hides != nil && hides(r.snapshot.Abs(path)):
		t.err = fmt.Errorf("denied: a rule forbids reading %s", path)
	case err != nil:
	case project.IsScript(path):
		t.text, t.encode, t.err = csharp.Editable(data)
	default:
		whole := project.Text(data)
		if t.text = whole; project.IsMeta(path) { // which is parsed without its byte order mark
			t.text = strings.TrimPrefix(whole, "\uFEFF")
		}
		mark := whole[:len(whole)-len(t.text)]
		t.encode = func(text string) ([]byte, error) { return []byte(mark + text), nil }
	}
	return t
}

// splice changes a file's text. Saying so twice is harmless.
func (r *renaming) splice(path string, s patch.Splice) {
	t := r.text(path)
	t.splices = append(t.splices, s)
}

// setScalar changes a value in a text asset or a .meta file.
func (r *renaming) setScalar(path string, n yaml.Node, text string) {
	r.splice(path, patch.Respell(n, text))
}

// tell adds a line to the result: a property, of an element that may be nil, has changed from one name to another.
func (r *renaming) tell(path string, e *scene.Element, property, from, to string) {
	change := diff.Change{File: path, Kind: diff.Changed, Property: property, Old: from, New: to}
	if e != nil {
		change.Object, change.Component = e.Place()
	}
	t := r.text(path)
	t.changes = append(t.changes, change)
}

// tellRenamed is tell for a property whose own name has changed.
func (r *renaming) tellRenamed(path string, e *scene.Element, property, from string) {
	r.tell(path, e, property, from, "")
	changes := r.text(path).changes
	changes[len(changes)-1].Kind, changes[len(changes)-1].New = diff.Renamed, property
}

// isIdle reports whether the rename has found nothing to change or to tell.
func (r *renaming) isIdle() bool {
	isChanged := func(t *renamedText) bool { return len(t.splices) > 0 }
	return !r.wrote && len(r.lines)+len(r.moves)+len(r.warnings) == 0 && !slices.ContainsFunc(slices.Collect(maps.Values(r.texts)), isChanged)
}

// write hands the changed files to the transaction. What follows sees them as they are now.
func (r *renaming) write() error {
	r.wrote = !r.isIdle()
	for _, path := range slices.Sorted(maps.Keys(r.texts)) {
		if err := r.writeText(path, r.texts[path]); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	r.renames.lines = append(r.renames.lines, r.lines...)
	for _, from := range slices.Sorted(maps.Keys(r.moves)) {
		if err := r.move(from, r.moves[from]); err != nil {
			return err
		}
	}
	r.texts, r.moves, r.lines = map[string]*renamedText{}, map[string]string{}, nil
	return r.leave()
}

func (r *renaming) writeText(path string, t *renamedText) error {
	if len(t.splices) == 0 {
		return nil
	}
	if t.err != nil {
		return t.err
	}
	text, err := patch.Spliced(t.text, t.splices)
	if err != nil {
		return err
	}
	data, err := t.encode(text)
	if err != nil {
		return err
	}
	if project.IsScript(path) {
		t.changes = append(t.changes, r.changedLines(path, t)...)
	}
	r.renames.changes[path] = append(r.renames.changes[path], t.changes...)
	return r.txn.Replace(path, data)
}

// move takes the .meta file along, and so keeps the GUID.
func (r *renaming) move(from, to string) error {
	entry, _ := r.snapshot.Entry(from)
	err := r.txn.Move(from, to)
	if entry.HasMeta {
		err = cmp.Or(err, r.txn.Move(entry.Meta, to+project.MetaExt))
	}
	changes := append([]diff.Change{{Kind: diff.Moved, Old: from, New: to}}, r.renames.changes[from]...)
	for i := range changes {
		changes[i].File = to
	}
	delete(r.renames.changes, from)
	r.renames.changes[to], r.renames.changes[to+project.MetaExt] = changes, nil
	for i, line := range r.renames.lines {
		if line.File == from {
			r.renames.lines[i].File = to
		}
	}
	return err
}
