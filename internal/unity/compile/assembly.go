package compile

import (
	"crypto/sha256"
	"os"
	"slices"
)

type state int

const (
	unvisited state = iota
	current         // the Editor's output stands
	rebuilt         // the cache has a newer one
	broken          // there is none to refer to
)

// assembly is one of the last build's.
type assembly struct {
	name     string
	last     build
	response response
	own      []string // its scripts that the user can edit, as they are now
	packaged []string // the rest, which never change
	state    state
}

func (a *assembly) sources() []string { return slices.Concat(a.packaged, a.own) }

// changed reports whether the Editor's output is missing, or was made from something else.
// Either is so if the assembly failed in the Editor.
func (a *assembly) changed() bool {
	built := modified(a.last.path(a.name + ".dll"))
	if modified(a.last.path(a.name+".rsp")).After(built) || !slices.Equal(sorted(a.sources()), sorted(a.response.sources)) {
		return true
	}
	if len(a.own) == 0 { // most of a build is packages, which aren't worth reading
		return false
	}
	isNewer := func(o option) bool { return o.isInput() && modified(absolute(a.last.root, o.value)).After(built) }
	return slices.ContainsFunc(a.response.options, isNewer) || !builtFrom(a.last.path(a.name+".pdb"), a.own)
}

func sorted(paths []string) []string { return slices.Sorted(slices.Values(paths)) }

// builtFrom looks for each script's checksum in the debug symbols, where the compiler recorded it.
// File times would mislead: a copy on Windows keeps its old one, and a checkout renews them for nothing.
func builtFrom(pdb string, scripts []string) bool {
	wanted := map[[sha256.Size]byte]bool{}
	for _, script := range scripts {
		data, err := os.ReadFile(script)
		if err != nil {
			return false
		}
		wanted[sha256.Sum256(data)] = true
	}
	symbols, _ := os.ReadFile(pdb)
	for i := range len(symbols) - sha256.Size {
		if symbols[i] == sha256.Size { // a blob starts with its length
			delete(wanted, [sha256.Size]byte(symbols[i+1:]))
		}
	}
	return len(wanted) == 0
}
