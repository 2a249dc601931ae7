package scene

import (
	"strings"
	"unicode"
)

// nameKey lets a pass over many objects rule out most without reading their names, which lie all over a large file.
type nameKey struct {
	hash    uint16 // of the name after its last slash, in lower case
	isPlain bool   // it has nothing that a path gives meaning to
}

func (o *Object) setName(name string) {
	o.Name, o.key = name, nameKey{hashOfLastPart(name), !strings.ContainsAny(name, `/[]\`)}
}

func hashOfLastPart(path string) uint16 {
	var hash uint32
	for _, r := range path[strings.LastIndexByte(path, '/')+1:] {
		hash = (hash ^ uint32(unicode.ToLower(r))) * 16777619 // FNV's prime
	}
	return uint16(hash ^ hash>>16)
}

// hashSet is a set of nameKey's hashes.
type hashSet [1 << 16 / 64]uint64

func (s *hashSet) add(hash uint16)      { s[hash/64] |= 1 << (hash % 64) }
func (s *hashSet) has(hash uint16) bool { return s[hash/64]&(1<<(hash%64)) != 0 }

// numberUnique gives the number 1 to the siblings whose names are sure to be unique, and returns the others.
func numberUnique(siblings []*Object) (others []*Object) {
	var seen, repeated hashSet
	for _, o := range siblings {
		switch {
		case !o.key.isPlain: // it may collide with any
			return siblings
		case seen.has(o.key.hash):
			repeated.add(o.key.hash)
		}
		seen.add(o.key.hash)
	}
	for _, o := range siblings {
		if o.nth, o.contested, o.escaped = 1, false, false; repeated.has(o.key.hash) {
			others = append(others, o)
		}
	}
	return others
}
