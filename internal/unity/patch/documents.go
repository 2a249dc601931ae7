package patch

import (
	"iter"
	"slices"

	"cc4u/internal/unity/yaml"
)

// documents are a draft's, in order: those of the base file that stand, and those that commits have parsed.
type documents struct {
	base    *yaml.File
	slots   []slot // of the base's documents, by their index
	written map[*yaml.Document]*slot
	order   []*slot
	settled int // how many at the start of order know their position
}

// slot holds one version after another of a document, and nil once it is removed.
type slot struct {
	doc      *yaml.Document
	position int
}

func newDocuments(base *yaml.File) *documents {
	count := len(base.Docs)
	l := &documents{base: base, slots: make([]slot, count), written: map[*yaml.Document]*slot{}, order: make([]*slot, count), settled: count}
	for i := range count {
		l.slots[i], l.order[i] = slot{&base.Docs[i], i}, &l.slots[i]
	}
	return l
}

func (l *documents) slotOf(doc *yaml.Document) *slot {
	if i := doc.Index(); i < len(l.slots) && doc == &l.base.Docs[i] {
		return &l.slots[i]
	}
	return l.written[doc]
}

// has is false of an earlier version of a document.
func (l *documents) has(doc *yaml.Document) bool {
	return doc != nil && l.slotOf(doc) != nil && l.slotOf(doc).doc == doc
}

// All yields the documents in order.
func (l *documents) All() iter.Seq[*yaml.Document] { return l.from(0) }

func (l *documents) from(position int) iter.Seq[*yaml.Document] {
	return func(yield func(*yaml.Document) bool) {
		for _, s := range l.order[position:] {
			if !yield(s.doc) {
				return
			}
		}
	}
}

func (l *documents) last() *yaml.Document {
	if len(l.order) == 0 {
		return nil
	}
	return l.order[len(l.order)-1].doc
}

// Position counts from 0.
func (l *documents) Position(doc *yaml.Document) int {
	s := l.slotOf(doc)
	for ; s.position >= l.settled || l.order[s.position] != s; l.settled++ {
		l.order[l.settled].position = l.settled
	}
	return s.position
}

func (l *documents) insert(next *yaml.Document, docs []*yaml.Document) {
	if len(docs) == 0 {
		return
	}
	position := len(l.order)
	if next != nil {
		position = l.Position(next)
	}
	slots := make([]*slot, len(docs))
	for i, doc := range docs {
		slots[i] = &slot{doc: doc}
		l.written[doc] = slots[i]
	}
	l.order, l.settled = slices.Insert(l.order, position, slots...), min(l.settled, position)
}

func (l *documents) replace(old, revised *yaml.Document) {
	s := l.slotOf(old)
	delete(l.written, old)
	s.doc, l.written[revised] = revised, s
}

func (l *documents) remove(docs []*yaml.Document) {
	if len(docs) == 0 {
		return
	}
	first, last := len(l.order), 0
	for _, doc := range docs {
		first, last = min(first, l.Position(doc)), max(last, l.Position(doc))
	}
	for _, doc := range docs {
		l.slotOf(doc).doc = nil
		delete(l.written, doc)
	}
	kept := slices.DeleteFunc(l.order[first:last+1], func(s *slot) bool { return s.doc == nil })
	l.order, l.settled = slices.Delete(l.order, first+len(kept), last+1), first
}
