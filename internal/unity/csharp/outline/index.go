package outline

import (
	"context"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/project"
)

var keywordTypes = strings.Fields(`bool byte sbyte char decimal double float int uint nint nuint
	long ulong short ushort object string void dynamic`)

// Index finds a project's types, and reads no more scripts than it must.
// It is safe for concurrent use. Callers must not change what it returns.
type Index struct {
	snapshot *project.Snapshot
	// Script paths by file name, without the extension.
	ownFiles, cachedFiles func() map[string][]string

	mu       sync.Mutex
	outlines map[string][]*Script // by path
	ownTypes map[string][]*Script // by simple name; nil until every script has been read
	resolved map[*Script]*Script  // by declaration
}

// NewIndex reads nothing yet.
func NewIndex(snapshot *project.Snapshot) *Index {
	return &Index{
		snapshot:    snapshot,
		ownFiles:    sync.OnceValue(func() map[string][]string { return scriptsByName(snapshot.OwnEntries()) }),
		cachedFiles: sync.OnceValue(func() map[string][]string { return scriptsByName(snapshot.CachedEntries()) }),
		outlines:    map[string][]*Script{},
		resolved:    map[*Script]*Script{},
	}
}

// Script returns the class named like the file at path, with its partial parts
// and all that it inherits, or nil.
func (x *Index) Script(path string) *Script {
	if project.Ext(path) != ".cs" {
		return nil
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	var class *Script
	for _, s := range x.outline(path) {
		if s.Name == project.Stem(path) && s.keyword == "class" && s.outer == "" && (class == nil || s.arity < class.arity) {
			class = s
		}
	}
	return x.resolve(class)
}

// Type is Script for any type, by its simple or qualified name.
func (x *Index) Type(name string) *Script {
	wanted := (&cursor{tokens: tokenize([]byte(name))}).name()
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.resolve(x.find(wanted.simple(), func(candidates []*Script) *Script {
		var best *Script
		for _, s := range candidates {
			if strings.HasSuffix("."+s.fullName(), "."+wanted.dotted) && (best == nil || best.arity != wanted.arity && s.arity == wanted.arity) {
				best = s
			}
		}
		return best
	}))
}

// find offers pick the declarations of a name, those that are cheapest to get first.
func (x *Index) find(name string, pick func([]*Script) *Script) *Script {
	if name == "" || slices.Contains(keywordTypes, name) {
		return nil
	}
	if s := pick(x.declaredIn(x.ownFiles()[name], name)); s != nil {
		return s
	}
	if s := pick(x.declaredIn(x.cachedFiles()[name], name)); s != nil {
		return s
	}
	return pick(x.declaredAnywhere(name))
}

func (x *Index) findBase(base typeName) *Script {
	return x.find(base.simple(), func(candidates []*Script) *Script {
		for _, scope := range base.scopes {
			for _, s := range candidates {
				if s.arity == base.arity && s.fullName() == dotted(scope, base.dotted) {
					return s
				}
			}
		}
		return nil
	})
}

// resolve completes a declaration with its other parts and its bases.
func (x *Index) resolve(declared *Script) *Script {
	if declared == nil {
		return nil
	}
	if s, ok := x.resolved[declared]; ok {
		return s
	}
	x.resolved[declared] = nil // a class that inherits from itself finds no base

	s := declared.clone()
	complete := !declared.partial || x.mergeParts(s, declared)
	hasBaseClass, hasUnknownBase := false, false
	for _, name := range s.bases {
		if name.endsLineage() {
			hasBaseClass = true
			continue
		}
		switch base := x.resolve(x.findBase(name)); {
		case base == nil:
			hasUnknownBase = hasUnknownBase || s.mayHideMembers(name)
		case base.keyword == "interface":
			s.Lineage = appendNew(s.Lineage, base.Lineage...)
		default:
			s.inherit(base)
			hasBaseClass, complete = true, complete && base.Complete
		}
	}
	// Beside a base class, whatever is unknown is an interface.
	s.Complete = complete && (hasBaseClass || !hasUnknownBase)
	x.resolved[declared] = s
	return s
}

// mergeParts reports whether it could look for them: the package cache is too large to read.
func (x *Index) mergeParts(s, declared *Script) bool {
	parts := x.declaredAnywhere(s.Name)
	if !slices.Contains(parts, declared) {
		return false
	}
	for _, part := range parts {
		if part != declared && part.partial && part.sameType(s) {
			s.merge(part)
		}
	}
	return true
}

func (x *Index) outline(path string) []*Script {
	scripts, ok := x.outlines[path]
	if !ok {
		src, _ := x.snapshot.ReadFile(path) // what can't be read declares nothing
		scripts = Outline(src)
		x.outlines[path] = scripts
	}
	return scripts
}

func (x *Index) declaredIn(paths []string, name string) (found []*Script) {
	for _, path := range paths {
		for _, s := range x.outline(path) {
			if s.Name == name {
				found = append(found, s)
			}
		}
	}
	return found
}

func (x *Index) declaredAnywhere(name string) []*Script {
	if x.ownTypes == nil {
		x.readOwnScripts()
	}
	return x.ownTypes[name]
}

func (x *Index) readOwnScripts() {
	var mu sync.Mutex
	var paths []string
	_ = x.snapshot.EachScript(context.Background(), func(path string, src []byte) { // only a context can fail it
		scripts := Outline(src)
		mu.Lock()
		defer mu.Unlock()
		paths = append(paths, path)
		if _, ok := x.outlines[path]; !ok {
			x.outlines[path] = scripts
		}
	})
	slices.Sort(paths)
	x.ownTypes = map[string][]*Script{}
	for _, path := range paths {
		for _, s := range x.outlines[path] {
			x.ownTypes[s.Name] = append(x.ownTypes[s.Name], s)
		}
	}
}

func scriptsByName(entries []project.Entry) map[string][]string {
	files := map[string][]string{}
	for _, entry := range entries {
		if !entry.IsDir && project.Ext(entry.Path) == ".cs" {
			files[project.Stem(entry.Path)] = append(files[project.Stem(entry.Path)], entry.Path)
		}
	}
	for _, paths := range files {
		slices.Sort(paths)
	}
	return files
}
