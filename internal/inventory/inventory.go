// Package inventory lists what cc4u found of a user's and a project's set-up: what it loaded, and what it ignored and why.
package inventory

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Item is one file, or one entry of a file.
type Item struct {
	Kind    string `json:"kind"` // such as "settings" or "hook"
	Name    string `json:"name,omitempty"`
	Ignored string `json:"ignored,omitempty"` // why: it follows "because", or with no name stands alone
	// Urgent is set where the user counts on what was ignored, so that every session warns of it.
	Urgent bool `json:"urgent,omitempty"`
}

// Untrusted is the reason for whatever a folder may do only once it is trusted.
const Untrusted = "this folder is not trusted; read the file, then pass --trust once"

// List is in the order of finding.
type List []Item

// Load adds something that is in effect.
func (l *List) Load(kind, name string) { *l = append(*l, Item{Kind: kind, Name: name}) }

// Ignore adds something that has no effect, for whoever looks.
func (l *List) Ignore(kind, name, why string) { *l = append(*l, Item{kind, name, why, false}) }

// Warn is Ignore for what the user has to be told.
func (l *List) Warn(kind, name, why string) { *l = append(*l, Item{kind, name, why, true}) }

// Fault is Warn for a message that names its own subject.
func (l *List) Fault(kind, message string) { l.Warn(kind, "", message) }

// Warnings words the urgent items.
func (l List) Warnings() (warnings []string) {
	for _, item := range l {
		if item.Urgent {
			warnings = append(warnings, item.String())
		}
	}
	return warnings
}

func (i Item) String() string {
	if i.Ignored == "" || i.Name == "" {
		return i.Name + i.Ignored
	}
	return fmt.Sprintf("ignoring %s, because %s", i.Name, i.Ignored)
}

// Grouped has one item for all that was loaded of each kind, and then the ignored ones.
func (l List) Grouped() List {
	var loaded, ignored List
	for _, item := range l {
		switch i := slices.IndexFunc(loaded, func(group Item) bool { return group.Kind == item.Kind }); {
		case item.Ignored != "":
			ignored = append(ignored, item)
		case i < 0:
			loaded = append(loaded, item)
		default:
			loaded[i].Name += ", " + item.Name
		}
	}
	return append(loaded, ignored...)
}

// Text has a line for each item of Grouped.
func (l List) Text() string {
	var lines []string
	for _, item := range l.Grouped() {
		lines = append(lines, item.Kind+": "+item.String())
	}
	return strings.Join(lines, "\n")
}

// Places shortens the paths that name items.
type Places struct{ Root, Home string }

// Short gives a path from the workspace, or else from the home folder.
func (p Places) Short(path string) string {
	if rel, err := filepath.Rel(p.Root, path); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel)
	}
	if rel, err := filepath.Rel(p.Home, path); err == nil && filepath.IsLocal(rel) {
		return "~/" + filepath.ToSlash(rel)
	}
	return path
}
