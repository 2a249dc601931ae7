// Package filename compares file names as people read them.
//
// An é or a ガ is one character as it is typed, and two in a name that macOS has decomposed.
// Such names reach the other systems in archives.
package filename

import (
	"os"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Compose returns a name as it would be typed.
func Compose(name string) string { return norm.NFC.String(name) }

// Fold returns the same text for names that differ only in letter case or composition.
func Fold(name string) string { return strings.ToLower(Compose(name)) }

// EqualFold reports whether two names differ in no more than that.
func EqualFold(a, b string) bool { return strings.EqualFold(Compose(a), Compose(b)) }

// OnDisk returns a name as the folder's entry composes it, or as it is if there is no such entry.
func OnDisk(dir, name string) string {
	composed := Compose(name)
	if composed == norm.NFD.String(name) { // it has one form only
		return name
	}
	found := name
	entries, _ := os.ReadDir(dir) // a folder that can't be read holds none
	for _, entry := range entries {
		if entry.Name() == name {
			return name
		} else if Compose(entry.Name()) == composed {
			found = entry.Name()
		}
	}
	return found
}
