package guard

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"cc4u/internal/unity/scene"
)

// view is the project as it is now, and keeps what one round of suspects has had to work out.
type view struct {
	*state
	declared func() declarations
	loader   *scene.Loader
}

func newView(s *state) *view {
	return &view{state: s, declared: sync.OnceValue(s.code.declarations), loader: scene.NewLoader(s.snapshot)}
}

// classesOf resolves the scripts that have these GUIDs.
func (v *view) classesOf(guids []string) classes {
	paths := make([]string, len(guids))
	for i, guid := range guids {
		paths[i] = v.pathOf(guid)
	}
	return newClasses(v.snapshot, v.code, v.declared(), paths)
}

func (v *view) pathOf(guid string) string {
	name, _ := v.snapshot.PathOf(guid)
	return name
}

// assetsWhere returns the files that have an element which passes the test.
// It parses only those that hold one of the words.
func (v *view) assetsWhere(files set, words []string, test func(*scene.Element) bool) []string {
	return slices.DeleteFunc(files.sorted(), func(name string) bool {
		data, _ := v.snapshot.ReadFile(name)
		if !slices.ContainsFunc(words, func(word string) bool { return mayHold(data, word) }) {
			return true
		}
		asset, err := v.loader.Load(name)
		return err != nil || !slices.ContainsFunc(elementsOf(asset), test) // a damaged file is for check to report
	})
}

// mayHold allows for the escapes in which Unity may write what is not ASCII.
func mayHold(data []byte, word string) bool {
	return bytes.Contains(data, []byte(word)) || strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf })
}

func elementsOf(asset *scene.Asset) []*scene.Element {
	elements := slices.Clone(asset.Others)
	for object := range asset.Objects() {
		elements = append(elements, object.Components...)
	}
	return elements
}
