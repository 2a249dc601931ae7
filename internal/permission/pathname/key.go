package pathname

import "strings"

// Key is a path in the form in which two spellings of it are equal.
type Key string

// Key does not look at the disk: pass it the result of Resolve to see through links.
func (s System) Key(name string) Key {
	name = s.Fold(s.Clean(name))
	if !s.Windows {
		return Key(name)
	}
	// Windows opens ".git" when asked for ".git." or ".git::$INDEX_ALLOCATION".
	root, rest := s.splitRoot(name)
	elements := strings.Split(rest, "/")
	for i, element := range elements {
		element, _, _ = strings.Cut(element, ":")
		if element = strings.TrimRight(element, ". "); element != "" {
			elements[i] = element
		}
	}
	return Key(root + strings.Join(elements, "/"))
}

// Rel returns the part of other below k, and whether other is k or inside it.
func (k Key) Rel(other Key) (string, bool) {
	rest, ok := strings.CutPrefix(string(other), strings.TrimSuffix(string(k), "/"))
	if !ok || k == "" || (rest != "" && rest[0] != '/') {
		return "", false
	}
	return strings.TrimPrefix(rest, "/"), true
}

// Contains reports whether other is k or inside it.
func (k Key) Contains(other Key) bool {
	_, ok := k.Rel(other)
	return ok
}
