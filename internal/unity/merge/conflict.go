package merge

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"path"
	"slices"
	"strings"

	"cc4u/internal/unity/yaml"
)

// Conflict is a question that only a person can answer.
type Conflict struct {
	ID        string `json:"id"` // the same whenever these three versions are merged
	File      string `json:"file"`
	Object    string `json:"object"`
	Component string `json:"component"`
	Property  string `json:"property"`
	Base      string `json:"base"`
	Ours      string `json:"ours"`
	Theirs    string `json:"theirs"`
	Message   string `json:"message"`

	Choices    []ChoiceKind `json:"choices"`
	Suggestion ChoiceKind   `json:"suggestion,omitempty"`
	Reason     string       `json:"reason,omitempty"` // for the suggestion
	Chosen     ChoiceKind   `json:"chosen,omitempty"`

	effects string // what each choice does, where the message leaves that open
}

type disputeKind uint8

const (
	bothChanged disputeKind = iota
	bothChangedItems
	bothChangedCurve
	bothChangedDocument
	bothReordered
	bothMoved
	movedIntoEachOther
	bothAddedComponent
	deletedAndChanged
	removedPart
	sharedFileID
	bothAddedFile
	brokenResult
	missingParameter
)

// dispute is a conflict before it is put into words, which takes each side's hierarchy.
type dispute struct {
	kind   disputeKind
	at     place
	nodes  [3][]yaml.Node
	id     string
	choice Choice

	deleter  Side
	deletion *deletion
	detail   string
}

// fingerprint tells a merge from others. It leaves out the folder, which depends on where the command runs.
func (in Input) fingerprint() string {
	return fmt.Sprint(path.Base(in.Path), crc32.ChecksumIEEE(in.Versions[Ours]), crc32.ChecksumIEEE(in.Versions[Theirs]))
}

func (m *merger) idOf(at place, kind disputeKind) string {
	const digits = 6
	for salt := 0; ; salt++ {
		sum := sha256.Sum256(fmt.Appendf(nil, "%s %d %q %d %d", m.fingerprint(), at.doc, at.path, kind, salt))
		id := hex.EncodeToString(sum[:])[:digits]
		if d := m.disputes[id]; d == nil || d.kind == kind && d.at.doc == at.doc && d.at.path == at.path {
			return id
		}
	}
}

// suggestion returns the choice that the evidence favours, and why.
func (m *merger) suggestion(d *dispute) (ChoiceKind, string) {
	isNew := len(d.nodes[Base]) == 0
	switch {
	case d.kind == bothChangedItems && isNew:
		return UseBoth, "each side only added items"
	case d.kind == bothAddedComponent && same(d.nodes[Ours][0], d.nodes[Theirs][0]):
		return UseOurs, "the two are alike"
	case d.kind == deletedAndChanged && len(d.deletion.users) == 0 && !slices.ContainsFunc(d.deletion.edits, m.hasChangedValues):
		return choiceOf(d.deleter), "the change is only new fields, as when a script gains some"
	case d.kind != bothChanged:
		return Undecided, ""
	}
	for _, side := range bothSides {
		own, other := d.nodes[side], d.nodes[side.other()]
		switch {
		case len(other) == 0 || len(own) == 0 || !areBlank(own) || areBlank(other):
		case isNew && !isOverride(own[0]):
			return choiceOf(side.other()), "the field is new, and the other value is blank"
		case strings.HasPrefix(d.at.field, "m_Anchor") || d.at.field == "m_SizeDelta":
			return choiceOf(side.other()), "the other is all zeros, as Unity saves what a layout sets"
		}
	}
	return Undecided, ""
}

func areBlank(items []yaml.Node) bool {
	return !slices.ContainsFunc(items, func(item yaml.Node) bool {
		if isOverride(item) {
			item = overrideValue(item)
		}
		return !isBlank(item)
	})
}

// hasChangedValues is false of a document that differs from the base's only by fields which that lacks.
func (m *merger) hasChangedValues(doc *yaml.Document) bool {
	at := place{doc: doc.ID}
	return slices.ContainsFunc(childrenOf(m.sides[Base].byID[doc.ID].Body), func(was yaml.Node) bool {
		now := doc.Body.Get(was.Key())
		return now.Exists() && !m.resaved(at.inField(was.Key()), was, now)
	})
}
