package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/find"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
)

// The limits of one operation with a query. Beyond them a mistake is likelier than a plan.
const (
	MaxMatches    = 20_000
	MaxMatchFiles = 2000
)

// bulk is one operation that is done to all that a query matches.
type bulk struct {
	*batch
	kind   operation
	op     Op
	search *find.Search

	// By their places before the operation:
	matched map[elementPlace]bool
	changed map[elementPlace]bool // it has the change, or its prefab has and it is meant to follow

	done, inherited, followed, kept, passedOver int
}

type elementPlace struct {
	file string
	id   int64
}

func placeOfElement(e *scene.Element) elementPlace { return elementPlace{e.Asset().Path, e.ID} }

func (op Op) isOneOf(names string) bool { return slices.ContainsFunc(strings.Fields(names), op.Is) }

// changesValues is true of an operation that an instance's overrides can undo, or repeat.
func (op Op) changesValues() bool {
	return op.isOneOf("set insert_item remove_item add_listener remove_listener")
}

// applyWhere goes through prefabs before the files that place them, so that an instance needs an override
// only where its prefab's change doesn't reach it.
func (b *batch) applyWhere(kind operation, op Op) error {
	switch {
	case op.Object != "" || op.As != "":
		return errors.New(`"where" stands in place of "object", and makes nothing that "as" could label`)
	case op.isOneOf("new copy rename extract") || op.IsOfSettings() && !op.isOneOf("add_layer remove_layer"):
		return errors.New(`it takes no "where"`)
	case op.isOneOf("create instantiate") && op.Parent != nil:
		return errors.New(`here "where" stands in place of "parent"; leave that out`)
	}
	if err := b.leave(); err != nil {
		return err
	}
	k := &bulk{batch: b, kind: kind, op: op, matched: map[elementPlace]bool{}, changed: map[elementPlace]bool{}}
	matches, err := k.findMatches()
	if err != nil {
		return err
	}
	assets, err := k.assetsToVisit(matches)
	if err != nil {
		return err
	}
	for _, asset := range assets {
		for _, e := range allElements(asset) {
			if err := cmp.Or(k.visit(e), b.err, b.ctx.Err()); err != nil {
				return fmt.Errorf("%s > %s: %w", asset.Path, fullName(e), err)
			}
		}
	}
	for _, m := range matches {
		if m.ID != 0 {
			continue
		}
		if err := cmp.Or(k.doIn(m.File+project.MetaExt, k.op), b.ctx.Err()); err != nil {
			return fmt.Errorf("%s: %w", m.File, err)
		}
	}
	if k.done == 0 {
		return fmt.Errorf("it applies to none of the %s: %s", prose.Count(len(matches), "match"), k.whyPassedOver())
	}
	b.summaries = append(b.summaries, k.summary(matches))
	return nil
}

// findMatches keeps to the operation's file, or the batch's, if there is one.
func (k *bulk) findMatches() ([]find.Match, error) {
	options := find.Options{Dir: k.options.Dir, Hides: k.snapshot.Project.Hides, In: cmp.Or(k.op.File, k.file)}
	if found, _ := k.labelled(options.In); found.file != "" {
		options.In = found.file
	}
	var err error
	if k.search, err = find.New(k.ctx, k.snapshot, k.op.Where, options); err != nil {
		return nil, err
	}
	result, err := k.search.Run(k.ctx)
	if err != nil {
		return nil, err
	}
	switch files := len(filesOfMatches(result.Matches)); {
	case files == 0:
		return nil, errors.New(strings.TrimSpace(result.Text(0, "")))
	case len(result.Matches) > MaxMatches || files > MaxMatchFiles:
		return nil, fmt.Errorf("the query has %d matches in %d files, and the limit is %d in %d; narrow it, as with in:FOLDER",
			len(result.Matches), files, MaxMatches, MaxMatchFiles)
	}
	for _, note := range result.Notes {
		k.note(note)
	}
	return result.Matches, nil
}

func filesOfMatches(matches []find.Match) (files []string) {
	for _, m := range matches {
		files = append(files, m.File)
	}
	return slices.Compact(files)
}

func allElements(asset *scene.Asset) (elements []*scene.Element) {
	for o := range asset.Objects() {
		elements = append(append(append(elements, o.Element), o.Components...), o.Hidden()...)
	}
	return append(elements, asset.Others...)
}

// subjectOf returns what the operation is about for a match: a component only if it is one's business, and otherwise its GameObject.
func (k *bulk) subjectOf(e *scene.Element) *scene.Element {
	if e.Owner == nil || e.IsObject() {
		return e
	}
	isAboutComponents := k.op.changesValues() || k.op.isOneOf("remove_component revert apply")
	switch key := scene.ParsePath(k.op.Property)[0].Key; {
	case !isAboutComponents:
	case k.op.Component != "":
		if e.IsCalled(k.op.Component) || k.isOfClass(e, k.op.Component) {
			return e
		}
	case key == "" || !k.hasProperty(e.Owner.Element, key) && k.hasProperty(e, k.op.Property):
		return e
	}
	return e.Owner.Element
}

// isOfClass lets "component": "Collider" stand for the BoxCollider that has matched.
func (k *bulk) isOfClass(e *scene.Element, name string) bool {
	for class := range k.snapshot.TypeOf(e).Lineage() {
		if strings.EqualFold(class.Name, name) {
			return true
		}
	}
	return false
}

// do does the operation to one element, which is as it was before the operation began.
func (k *bulk) do(e *scene.Element) error {
	op, address := k.op, fmt.Sprint("#", e.ID)
	switch {
	case op.isOneOf("create instantiate"):
		op.Parent = &address
	case e.Owner == nil && e == mainElement(e.Asset()):
	case !slices.Contains(strings.Fields(k.kind.fields), "object"):
		return errors.New("the operation is about a whole file; name its type in the query, as in t:AnimatorController")
	case e.Owner == nil || e.IsObject():
		op.Object = address
	case slices.Contains(e.Owner.Components, e):
		op.Object, op.Component = fmt.Sprint("#", e.Owner.ID), address
	default: // it is somewhere inside a model
		op.Object, op.Component = address, ""
	}
	if op.isOneOf("delete remove_component") {
		if ed, err := k.enter(e.Asset().Path); err != nil || ed.asset.Element(e.ID) == nil { // it went with an earlier match
			return err
		}
	}
	return k.doIn(e.Asset().Path, op)
}

func (k *bulk) doIn(file string, op Op) error {
	op.File, k.located[file] = file, file
	if _, isOfSettings := k.settingsFor(op); isOfSettings {
		return errors.New(`the operation is about the project's settings, and takes no "where"`)
	}
	if err := k.applyInFile(k.kind, op); err != nil {
		return err
	}
	if k.done++; k.current != nil {
		k.current.endStep()
	}
	return nil
}

// passesOver is true of a match that the operation can't be meant for.
func (k *bulk) passesOver(e *scene.Element) bool {
	if k.op.isOneOf("revert") {
		return !k.isOverridden(e)
	}
	return k.op.isOneOf("delete duplicate reparent") && project.IsPrefab(e.Asset().Path) && e.IsObject() && e.Owner.Parent == nil
}

func (k *bulk) whyPassedOver() string {
	if k.op.isOneOf("revert") {
		return "no such override"
	}
	return "a prefab's root stays as it is"
}

func (k *bulk) summary(matches []find.Match) string {
	parts := []string{fmt.Sprintf("%s where %s: %s in %s; done to %d", k.kind.name, strings.TrimSpace(k.op.Where),
		prose.Count(len(matches), "match"), prose.Count(len(filesOfMatches(matches)), "file"), k.done)}
	for _, part := range []struct {
		count int
		what  string
	}{
		{k.inherited, "in instances got it from their prefab"},
		{k.followed, "more in instances elsewhere follow their prefab"},
		{k.kept, "in instances didn't match, and kept their values by overrides"},
		{k.passedOver, "passed over (" + k.whyPassedOver() + ")"},
	} {
		if part.count > 0 {
			parts = append(parts, fmt.Sprint(part.count, " ", part.what))
		}
	}
	return strings.Join(parts, "; ") + "."
}
