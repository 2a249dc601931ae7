// Package diff tells what changed between two versions of an asset or a project, in objects and properties.
package diff

import "cc4u/internal/unity/scene"

// Kind is what happened.
type Kind string

// The kinds of change. Added and Removed are of the most specific thing that the Change names.
const (
	Added       Kind = "added"
	Removed     Kind = "removed"
	Changed     Kind = "changed"
	Renamed     Kind = "renamed"
	Moved       Kind = "moved"
	Reordered   Kind = "reordered"
	Overridden  Kind = "overridden" // an instance gained an override
	Reverted    Kind = "reverted"   // an instance lost one
	GUIDChanged Kind = "guid-changed"
	Unreadable  Kind = "unreadable" // the file differs, and one version can't be parsed
)

// Change is one difference. It names things as they are now, or as they were if they are gone.
type Change struct {
	File      string `json:"file"`
	Kind      Kind   `json:"kind"`
	Object    string `json:"object"`
	Component string `json:"component"`
	Property  string `json:"property"`
	Old       string `json:"old"`
	New       string `json:"new"`
	Note      string `json:"note,omitempty"`
	Values    string `json:"values,omitempty"` // what an added object or component starts with
	Words     *Words `json:"words,omitempty"`

	element  *scene.Element // whose property it is, until the words have been found
	subject  string         // what the text calls it, in place of Object and Component
	nameless bool           // the path in Object ends in an empty name
}

// Words is a change as the Inspector would name it. The parts of one colour, mask or rotation share theirs.
type Words struct {
	Property string `json:"property"`
	Old      string `json:"old"`
	New      string `json:"new"`
}

func (c Change) as(kind Kind, from, to string) Change {
	c.Kind, c.Old, c.New = kind, from, to
	return c
}

func (c Change) noting(note string) Change {
	c.Note = note
	return c
}

// field descends to a part of the property.
func (c Change) field(name string) Change {
	if c.Property != "" {
		name = c.Property + "." + name
	}
	c.Property = name
	return c
}
