// Package patch changes a text asset in memory, writing values as Unity does and touching no other byte.
// It knows Unity's text, and nothing of types.
package patch

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sort"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Header starts every text asset.
const Header = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"

// Draft is an asset that is being changed. A commit parses only the documents that it touches,
// and Render puts the file's text together once.
type Draft struct {
	style style
	base  *scene.Asset   // as it was opened or last rendered
	asset *scene.Mutable // nil until the next commit
	docs  *documents
	users *users
}

// Open returns a draft with no changes. The asset stays as it is.
func Open(asset *scene.Asset, defaults Defaults) *Draft {
	d := &Draft{style: styleOf(asset.File.Text, defaults)}
	d.startFrom(asset)
	return d
}

func (d *Draft) startFrom(asset *scene.Asset) {
	d.base, d.asset, d.docs = asset, nil, newDocuments(asset.File)
	d.users = newUsers(d.docs)
}

// Asset is the hierarchy with all commits so far, but its File is the one from before them.
// After a commit, ask for it again, and look up its elements and their nodes again.
func (d *Draft) Asset() *scene.Asset {
	if d.asset == nil {
		return d.base
	}
	return d.asset.Asset
}

// Documents yields the draft's, in order.
func (d *Draft) Documents() iter.Seq[*yaml.Document] { return d.docs.All() }

// After yields the documents that follow one.
func (d *Draft) After(doc *yaml.Document) iter.Seq[*yaml.Document] {
	return d.docs.from(d.docs.Position(doc) + 1)
}

// Search returns the first document of a kind whose fileID is above id, or nil, given that those of the kind are sorted by fileID.
// Where they aren't, it still returns one of the kind, or nil.
func (d *Draft) Search(id int64, isOfKind func(*yaml.Document) bool) *yaml.Document {
	firstFrom := func(position int) *yaml.Document {
		for doc := range d.docs.from(position) {
			if isOfKind(doc) {
				return doc
			}
		}
		return nil
	}
	return firstFrom(sort.Search(len(d.docs.order), func(position int) bool {
		doc := firstFrom(position)
		return doc == nil || doc.ID > id
	}))
}

// Compare orders two documents as the draft has them.
func (d *Draft) Compare(x, y *yaml.Document) int { return d.docs.Position(x) - d.docs.Position(y) }

// Render returns the asset with its whole new text, which is the opened one if nothing was committed.
func (d *Draft) Render() (*scene.Asset, error) {
	if d.asset == nil {
		return d.base, nil
	}
	file, err := d.File()
	if err != nil {
		return nil, err
	}
	d.startFrom(d.asset.Freeze(file))
	return d.base, nil
}

// File puts together the text as it now is.
func (d *Draft) File() (*yaml.File, error) {
	header := d.base.File.Text
	if docs := d.base.File.Docs; len(docs) > 0 {
		header = header[:docs[0].Span.Start]
	} else if !strings.HasSuffix(header, "\n") {
		header += d.style.newline
	}
	return yaml.Join(d.base.Path, header, slices.AppendSeq(make([]*yaml.Document, 0, len(d.docs.order)), d.docs.All()))
}

// Edit is one change to the draft as it now is. It is good only for the next commit.
type Edit struct {
	kind editKind
	doc  *yaml.Document
	span yaml.Span
	text string
}

type editKind uint8

const (
	splice    editKind = iota // text in place of a span of doc
	insertion                 // whole documents before doc, or with none at the end
	removal
)

// Insert puts the text of documents before another, or with nil at the end.
func Insert(next *yaml.Document, text string) Edit {
	return Edit{kind: insertion, doc: next, text: text}
}

// Remove takes out a document.
func Remove(doc *yaml.Document) Edit { return Edit{kind: removal, doc: doc} }

// revision is what a commit does to one document, or inserts before it.
type revision struct {
	doc      *yaml.Document
	splices  []Edit
	removed  bool
	revised  *yaml.Document
	inserted []*yaml.Document
}

// Commit makes edits, which must not overlap. After an error the draft is of no more use.
func (d *Draft) Commit(edits ...Edit) error { return d.commit(edits, (*scene.Mutable).Update) }

// Restructure is Commit for edits that hand a fileID from one document to another. It builds the whole hierarchy again.
func (d *Draft) Restructure(edits ...Edit) error {
	return d.commit(edits, func(asset *scene.Mutable, _ []scene.Change) error { return asset.Rebuild() })
}

func (d *Draft) commit(edits []Edit, update func(*scene.Mutable, []scene.Change) error) error {
	if len(edits) == 0 {
		return nil
	}
	revisions, err := d.revise(edits)
	if err != nil {
		return err
	}
	if d.asset == nil {
		d.asset = scene.NewMutable(d.base, d.docs)
	}
	var changes []scene.Change
	var removed []*yaml.Document
	for _, r := range revisions {
		d.docs.insert(r.doc, r.inserted)
		for _, doc := range r.inserted {
			d.users.noteInserted(doc)
			changes = append(changes, scene.Change{New: doc})
		}
	}
	for _, r := range revisions {
		switch {
		case r.removed:
			d.users.noteRemoved(r.doc, r.doc.Span)
			removed, changes = append(removed, r.doc), append(changes, scene.Change{Old: r.doc})
		case r.revised != nil:
			d.docs.replace(r.doc, r.revised)
			d.users.noteRevised(r.doc, r.revised, yaml.Span{Start: r.splices[0].span.Start, End: r.splices[len(r.splices)-1].span.End})
			changes = append(changes, scene.Change{Old: r.doc, New: r.revised})
		}
	}
	d.docs.remove(removed)
	return update(d.asset, changes)
}

// revise groups edits by document, and parses what they write.
func (d *Draft) revise(edits []Edit) (revisions []*revision, err error) {
	if last := d.docs.last(); last != nil && !strings.HasSuffix(last.Text(), "\n") && slices.ContainsFunc(edits, Edit.appends) {
		edits = append(slices.Clip(edits), insertText(last, last.Span.End, d.style.newline))
	}
	byDocument := map[*yaml.Document]*revision{}
	for _, edit := range edits {
		if !edit.appends() && !d.docs.has(edit.doc) {
			return nil, errors.New("the file lacks a field that has to be changed; see what check says")
		}
		r := byDocument[edit.doc]
		if r == nil {
			r = &revision{doc: edit.doc}
			byDocument[edit.doc], revisions = r, append(revisions, r)
		}
		switch edit.kind {
		case splice:
			r.splices = append(r.splices, edit)
		case removal:
			r.removed = true
		case insertion:
			docs, err := d.parse(edit.text)
			if err != nil {
				return nil, err
			}
			r.inserted = append(r.inserted, docs...)
		}
	}
	for _, r := range revisions {
		if len(r.splices) > 0 && !r.removed {
			if r.revised, err = d.spliced(r.doc, r.splices); err != nil {
				return nil, err
			}
		}
	}
	return revisions, nil
}

func (e Edit) appends() bool { return e.kind == insertion && e.doc == nil }

// spliced also sorts the splices.
func (d *Draft) spliced(doc *yaml.Document, splices []Edit) (*yaml.Document, error) {
	slices.SortStableFunc(splices, func(a, b Edit) int { return cmp.Compare(a.span.Start, b.span.Start) })
	old, pos := doc.Text(), 0
	parts := make([]string, 0, 2*len(splices)+1)
	for _, s := range splices {
		parts = append(parts, old[pos:s.span.Start-doc.Span.Start], s.text)
		pos = s.span.End - doc.Span.Start
	}
	docs, err := d.parse(strings.Join(append(parts, old[pos:]), ""))
	if err != nil {
		return nil, err
	}
	if len(docs) != 1 {
		return nil, fmt.Errorf("the result can't be read back: #%d became %d objects", doc.ID, len(docs))
	}
	return docs[0], nil
}

func (d *Draft) parse(text string) ([]*yaml.Document, error) {
	file, err := yaml.Parse(d.base.Path, text)
	if err != nil {
		return nil, fmt.Errorf("the result can't be read back: %w", err)
	}
	docs := make([]*yaml.Document, len(file.Docs))
	for i := range docs {
		docs[i] = &file.Docs[i]
	}
	return docs, nil
}
