package find

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// marker tells from a file's text whether it may have what a term wants. The term can hold
// in a file only if the marker is true of it, or of a prefab that it places at any depth.
type marker func(*scannedFile) bool

// scannedFile is a file that has not been parsed.
type scannedFile struct {
	*model.File
	sources []string // the paths of the prefabs and models that it places; "" for one that is not on disk
}

func scan(snapshot *model.Snapshot, file *model.File) *scannedFile {
	f := &scannedFile{File: file}
	if !project.IsPrefab(f.Path) && !project.IsScene(f.Path) {
		return f
	}
	for _, key := range []string{"SourcePrefab: ", "ParentPrefab: "} { // the second before 2018.3
		for source := range f.references(key) {
			if path, _ := snapshot.PathOf(source.GUID); source.GUID != "" && !slices.Contains(f.sources, path) {
				f.sources = append(f.sources, path)
			}
		}
	}
	return f
}

func placesAnything(f *scannedFile) bool { return len(f.sources) > 0 }

// after yields what follows each occurrence of a text.
func (f *scannedFile) after(lead string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest, found := project.Text(f.Data), true; found; {
			if _, rest, found = strings.Cut(rest, lead); found && !yield(rest) {
				return
			}
		}
	}
}

// classIDs yields that of each document.
func (f *scannedFile) classIDs() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := range f.after("!u!") {
			digits, _, _ := strings.Cut(rest, " ")
			if id, err := strconv.Atoi(digits); err == nil && !yield(id) {
				return
			}
		}
	}
}

// references yields the value of each key that ends so. A GUID lasts only as long as the file's data.
func (f *scannedFile) references(keyEnd string) iter.Seq[yaml.Ref] {
	return func(yield func(yaml.Ref) bool) {
		for rest := range f.after(keyEnd + "{") {
			inside, _, _ := strings.Cut(rest, "}")
			var ref yaml.Ref
			for field := range strings.SplitSeq(inside, ",") {
				key, value, _ := strings.Cut(field, ":")
				switch value = strings.TrimSpace(value); strings.TrimSpace(key) {
				case "fileID":
					ref.ID, _ = strconv.ParseInt(value, 10, 64)
				case "guid":
					ref.GUID = strings.ToLower(value)
				case "type":
					ref.Type, _ = strconv.Atoi(value)
				}
			}
			if !yield(ref) {
				return
			}
		}
	}
}

// textMarker looks for a piece of a text that stays whole however Unity quotes, escapes and wraps it:
// a character that has no other case, or else a word. It is nil if the text has neither.
func textMarker(text string) marker {
	if i := strings.IndexFunc(text, func(r rune) bool {
		return r > 0xff && r < utf8.RuneError && unicode.IsLetter(r) && unicode.SimpleFold(r) == r
	}); i >= 0 {
		r, _ := utf8.DecodeRuneInString(text[i:])
		escaped := yaml.Escape(string(r))
		forms := []string{string(r), escaped, strings.ToLower(escaped)}
		return func(f *scannedFile) bool {
			return slices.ContainsFunc(forms, func(form string) bool { return bytes.Contains(f.Data, []byte(form)) })
		}
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return nil
	}
	longest := slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })
	return func(f *scannedFile) bool { return containsFold(project.Text(f.Data), longest) }
}

// containsFold takes a word of ASCII letters and digits.
func containsFold(text, word string) bool {
	for _, first := range slices.Compact([]string{strings.ToLower(word[:1]), strings.ToUpper(word[:1])}) {
		for rest, found := text, true; found; {
			if _, rest, found = strings.Cut(rest, first); found && len(rest) >= len(word)-1 && strings.EqualFold(rest[:len(word)-1], word[1:]) {
				return true
			}
		}
	}
	return false
}
