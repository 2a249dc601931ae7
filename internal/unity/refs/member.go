package refs

import (
	"bytes"
	"slices"
	"strings"

	"cc4u/internal/unity/yaml"
)

// member is a field or method of a class and its descendants. Its name doesn't tell which, so both are looked for.
type member struct {
	name  string          // a field's may go on, as in stats.health
	types map[string]bool // in lower case

	fields  []string // its property paths: as a field, and as a property's backing field
	methods []string // as a method, and as a property's setter
	needles [][]byte // one is in every file that uses it
}

func newMember(name string, types map[string]bool) *member {
	name = strings.ReplaceAll(strings.ReplaceAll(name, ".Array.data[", "["), "[", ".Array.data[")
	first, _, _ := strings.Cut(name, ".")
	return &member{
		name: name, types: types,
		fields:  []string{name, "<" + first + ">k__BackingField" + name[len(first):]},
		methods: []string{name, "set_" + name},
		// An override can aim a listener of a prefab at the class without naming the method again.
		needles: [][]byte{[]byte(first), []byte(yaml.Escape(first)), []byte("].m_Target")},
	}
}

func (m *member) isOf(class string) bool { return m.types[strings.ToLower(class)] }

func (m *member) isField(property string) bool {
	return slices.ContainsFunc(m.fields, func(field string) bool {
		rest, ok := strings.CutPrefix(property, field)
		return ok && (rest == "" || rest[0] == '.')
	})
}

func (m *member) visitor(s *search) func(path string, data []byte) {
	return func(path string, data []byte) {
		if !slices.ContainsFunc(m.needles, func(needle []byte) bool { return bytes.Contains(data, needle) }) {
			return
		}
		u := uses{member: m, document: s.open(path, data), search: s}
		switch {
		case u.asset != nil:
			u.inAsset()
		case u.file != nil && len(u.file.Docs) > 0:
			u.inImportSettings(u.file.Docs[0].Body)
		case yaml.Sniff(u.text) == yaml.Asset:
			u.inDamagedText()
		}
		s.add(u.found)
	}
}
