// Package merge joins two sides' changes to a text asset or a .meta file. It needs no project and knows no types.
//
// A merge is a pure function of three files and the choices made so far. Where a conflict has no choice, the
// result holds our side, and is still a file that Unity opens.
package merge

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/check"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/yaml"
)

// Side is one of the three versions of a file.
type Side uint8

// The sides.
const (
	Base Side = iota
	Ours
	Theirs
)

var bothSides = [...]Side{Ours, Theirs}

func (s Side) other() Side { return Ours + Theirs - s }

func (s Side) String() string { return [...]string{"base", "ours", "theirs"}[s] }

// Input is a file in its three versions.
type Input struct {
	Path     string    // for messages, and to tell its conflicts from another file's
	Versions [3][]byte // by Side. The base is empty if both sides added the file
	// Project, which may be nil, gives names to scripts, assets and the parts of prefabs. The result doesn't depend on it.
	Project  func() *model.Snapshot
	Reversed bool // theirs is the user's own work, as in a rebase
}

// Result is a merged file.
type Result struct {
	Text      string
	Conflicts []Conflict // the settled ones too
}

// Open returns the conflicts that have no choice.
func (r Result) Open() []Conflict {
	return slices.DeleteFunc(slices.Clone(r.Conflicts), func(c Conflict) bool { return c.Chosen != Undecided })
}

// File merges one file. An error means that a version is no sound text asset, or that a choice doesn't fit its conflict.
func File(ctx context.Context, in Input, choices Choices) (Result, error) {
	sides, err := readVersions(in)
	if err != nil {
		return Result{}, err
	}
	for _, side := range bothSides {
		if slices.Equal(in.Versions[side], in.Versions[Base]) {
			return Result{Text: string(in.Versions[side.other()])}, nil
		}
	}
	m := &merger{in: in, sides: sides, choices: choices, disputes: map[string]*dispute{}, fingerprint: sync.OnceValue(in.fingerprint)}
	text, err := m.run(ctx)
	if err != nil {
		return Result{}, err
	}
	return Result{text, m.conflicts()}, nil
}

// merger is one merge under way.
type merger struct {
	in      Input
	sides   [3]*version
	choices Choices

	fingerprint func() string
	disputes    map[string]*dispute // by ID
	order       []*dispute
	err         error // of a choice

	restored map[int64]Side   // the documents that this side deleted, and that stay
	dropped  map[int64]int64  // those that a conflict leaves out, and what takes the place of each, or 0
	parents  map[int64]Side   // whose parent a document gets, where its own three versions don't say
	curves   map[curveID]Side // whose version a disputed curve gets
	// relinked says that a conflict has changed the hierarchy, so no side's links can be taken on trust.
	relinked bool
}

func (m *merger) run(ctx context.Context) (string, error) {
	m.restored, m.dropped, m.parents = map[int64]Side{}, map[int64]int64{}, map[int64]Side{}
	m.curves = map[curveID]Side{}
	if len(m.sides[Base].Docs) == 0 && !maps.Equal(setOf(m.sides[Ours].ids()), setOf(m.sides[Theirs].ids())) {
		return m.wholeFile(&dispute{kind: bothAddedFile})
	}
	if err := m.renumber(); err != nil {
		return "", err
	}
	if err := m.settleRemovals(); err != nil {
		return "", err
	}
	m.settleDeletions()
	m.settleTwinComponents()
	m.settleParents()
	merged, err := m.sides[Ours].reparse(m.documents())
	if err == nil && len(m.order) > 0 {
		merged, err = m.withoutLostReferences(merged)
	}
	if m.err != nil {
		return "", m.err
	}
	if err != nil {
		return m.wholeFile(&dispute{kind: brokenResult, detail: err.Error()})
	}
	if d := m.newFault(ctx, merged); d != nil {
		if m.choices.ByID[m.idOf(d.at, d.kind)].Kind != UseBoth || d.kind != missingParameter {
			return m.wholeFile(d)
		}
		m.decide(d)
	}
	return merged.Text, ctx.Err()
}

// rewrite goes on with another text for a side.
func (m *merger) rewrite(side Side, text string) error {
	file, err := m.sides[side].reparse(text)
	if err == nil {
		m.sides[side] = m.sides[side].holding(file)
	}
	return err
}

// documents joins the merged documents under our header.
func (m *merger) documents() string {
	var ids [3][]int64
	for side, v := range m.sides {
		ids[side] = v.ids()
	}
	ours := m.sides[Ours]
	var out strings.Builder
	out.Grow(len(ours.Text) + len(ours.Text)/8)
	out.WriteString(ours.header())
	for _, id := range mergeOrder(ids, func(a, b int64) bool { return a < b }) {
		if text := m.document(id); text != "" {
			if out.Len() > 0 && !strings.HasSuffix(out.String(), "\n") && !ours.isMeta {
				out.WriteString(ours.newline)
			}
			out.WriteString(text)
		}
	}
	return out.String()
}

// document returns "" for one that is left out.
func (m *merger) document(id int64) string {
	if !m.keeps(id) {
		return ""
	}
	docs := m.versionsOf(id)
	if side, oneSided := unchallenged(docs, sameText); oneSided && !m.relinked {
		return docs[side].Text()
	}
	at, bodies := place{doc: id}, bodiesOf(docs)
	if reason := whyIndivisible(docs); reason != "" {
		side, settled := m.withoutNoise(at, bodies)
		if !settled {
			side = m.decide(&dispute{kind: bothChangedDocument, at: at, nodes: single(bodies), detail: reason}).side()
		}
		return docs[side].Text()
	}
	ours := docs[Ours]
	body := entrySpan(ours.Body)
	return textOf(ours, ours.Span.Start, body.Start) + m.value(at, bodies).text + textOf(ours, body.End, ours.Span.End)
}

// versionsOf returns a document that stays, as if a side that lacks it had left it alone.
func (m *merger) versionsOf(id int64) (docs [3]*yaml.Document) {
	for side, v := range m.sides {
		docs[side] = v.byID[id]
	}
	for _, side := range bothSides {
		if docs[side] == nil {
			if docs[side] = docs[Base]; docs[side] == nil {
				docs[side] = docs[side.other()]
			}
		}
	}
	return docs
}

// unchallenged returns the side that a plain three-way comparison favours, unless both have changed in different ways.
func unchallenged[T any](versions [3]T, same func(a, b T) bool) (Side, bool) {
	switch {
	case same(versions[Base], versions[Theirs]), same(versions[Ours], versions[Theirs]):
		return Ours, true
	case same(versions[Base], versions[Ours]):
		return Theirs, true
	}
	return Ours, false
}

func sameText(a, b *yaml.Document) bool {
	return a == b || a != nil && b != nil && a.Text() == b.Text()
}

func bodiesOf(docs [3]*yaml.Document) (bodies nodes) {
	for side, doc := range docs {
		if doc != nil {
			bodies[side] = doc.Body
		}
	}
	return bodies
}

// newFault returns what is wrong with the result and with neither side, or nil.
func (m *merger) newFault(ctx context.Context, merged *yaml.File) *dispute {
	if m.sides[Ours].isMeta {
		return nil
	}
	if !m.sides[Ours].isScene() && countRoots(merged) > 1 && countRoots(m.sides[Ours].File) == 1 && countRoots(m.sides[Theirs].File) == 1 {
		return &dispute{kind: brokenResult, detail: "The prefab would have two roots"}
	}
	faults := check.Alone(ctx, merged)
	for _, side := range bothSides {
		if len(faults) > 0 {
			faults = check.Subtract(faults, check.Alone(ctx, m.sides[side].File))
		}
	}
	if i := slices.IndexFunc(faults, func(f check.Finding) bool { return f.Rule != check.MissingParameter }); i >= 0 {
		return &dispute{kind: brokenResult, detail: faults[i].Message}
	}
	if len(faults) > 0 {
		return &dispute{kind: missingParameter, detail: faults[0].Message}
	}
	return nil
}

// wholeFile is the last resort, for changes that break the file in a way that no finer conflict describes.
func (m *merger) wholeFile(d *dispute) (string, error) {
	choice := m.decide(d)
	if choice.Kind != Undecided {
		m.order = m.order[len(m.order)-1:] // a whole side answers the others too
	}
	return string(m.in.Versions[choice.side()]), m.err
}
