package patch

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"sync"

	"cc4u/internal/unity/yaml"
)

// users knows which documents have ever referred to a fileID of the draft. Whether one still does is seen when it is asked.
type users struct {
	docs    *documents
	inBase  func() []use // sorted; most edits never need it
	written map[int64][]*slot

	released map[int64]bool // the fileIDs that have lost a reference, and with true those of new stripped documents
}

type use struct {
	id  int64
	doc int // its index in the base file
}

func newUsers(docs *documents) *users {
	return &users{docs: docs, written: map[int64][]*slot{}, released: map[int64]bool{}, inBase: sync.OnceValue(func() []use {
		uses := make([]use, 0, 3*len(docs.base.Docs))
		for i := range docs.base.Docs {
			for id := range localRefs(&docs.base.Docs[i], docs.base.Docs[i].Span) {
				uses = append(uses, use{id, i})
			}
		}
		slices.SortFunc(uses, func(a, b use) int { return cmp.Compare(a.id, b.id) })
		return uses
	})}
}

// localRefs yields the fileIDs of the references within the file that touch a span of a document.
func localRefs(doc *yaml.Document, span yaml.Span) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for node := range doc.Body.Descendants() {
			if at := node.Span(); at.Start > span.End {
				return
			} else if at.End < span.Start {
				continue
			}
			if ref := node.Ref(); ref.IsLocal() && !yield(ref.ID) {
				return
			}
		}
	}
}

func (u *users) noteInserted(doc *yaml.Document) {
	if u.noteWritten(doc, doc.Span); doc.Stripped {
		u.released[doc.ID] = true
	}
}

// noteRevised takes the span of old outside which nothing has changed.
func (u *users) noteRevised(old, revised *yaml.Document, span yaml.Span) {
	u.noteRemoved(old, span)
	u.noteWritten(revised, yaml.Span{Start: revised.Span.Start + span.Start - old.Span.Start, End: revised.Span.End - (old.Span.End - span.End)})
}

func (u *users) noteWritten(doc *yaml.Document, span yaml.Span) {
	s := u.docs.slotOf(doc)
	for id := range localRefs(doc, span) {
		if !slices.Contains(u.written[id], s) {
			u.written[id] = append(u.written[id], s)
		}
	}
}

func (u *users) noteRemoved(doc *yaml.Document, span yaml.Span) {
	for id := range localRefs(doc, span) {
		if _, noted := u.released[id]; !noted {
			u.released[id] = false
		}
	}
}

// candidates yields the documents that may refer to a fileID, some of them more than once.
func (u *users) candidates(id int64) iter.Seq[*yaml.Document] {
	return func(yield func(*yaml.Document) bool) {
		for _, s := range u.written[id] {
			if s.doc != nil && !yield(s.doc) {
				return
			}
		}
		uses := u.inBase()
		i, _ := slices.BinarySearchFunc(uses, id, func(u use, id int64) int { return cmp.Compare(u.id, id) })
		for ; i < len(uses) && uses[i].id == id; i++ {
			if doc := u.docs.slots[uses[i].doc].doc; doc != nil && !yield(doc) {
				return
			}
		}
	}
}

func (u *users) isUsed(id int64) bool {
	for doc := range u.candidates(id) {
		for other := range localRefs(doc, doc.Span) {
			if other == id {
				return true
			}
		}
	}
	return false
}

// MayUse returns, in order, every document that refers to one of the draft's fileIDs, and perhaps some that once did.
func (d *Draft) MayUse(ids []int64) []*yaml.Document {
	found := map[*yaml.Document]bool{}
	for _, id := range ids {
		for doc := range d.users.candidates(id) {
			found[doc] = true
		}
	}
	return slices.SortedFunc(maps.Keys(found), d.Compare)
}

// Unused is a stripped document that nothing refers to.
type Unused struct {
	*yaml.Document
	IsNew bool
}

// Unused returns the stripped documents that were added, or lost their last reference, since Settle, and have none.
func (d *Draft) Unused() (unused []Unused) {
	for id, isNew := range d.users.released {
		if doc := d.Asset().Document(id); doc != nil && doc.Stripped && !d.users.isUsed(id) {
			unused = append(unused, Unused{doc, isNew})
		}
	}
	return unused
}

// Settle ends the stretch of commits that Unused tells of.
func (d *Draft) Settle() { d.users.released = map[int64]bool{} }
