package schema

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

const classMonoBehaviour = 114

// Set is the types of a project at one moment. It reads no more scripts than it must.
type Set struct {
	snapshot *project.Snapshot
	engine   *engine
	scripts  *resolver
	byRef    sync.Map // yaml.Ref -> *Type
}

// New reads nothing yet.
func New(snapshot *project.Snapshot) *Set {
	e := engineFor(snapshot.Project)
	return &Set{snapshot: snapshot, engine: e, scripts: newResolver(newSources(snapshot), e)}
}

// With returns the types of a later snapshot that differs in no files but the changed ones,
// which may be of any kind. It keeps what has been read of the others.
func (s *Set) With(snapshot *project.Snapshot, changed []string) *Set {
	affectsTypes := false
	for _, path := range changed {
		switch path {
		case "ProjectSettings/ProjectVersion.txt", "Packages/manifest.json", "Packages/packages-lock.json":
			return New(snapshot)
		}
		affectsTypes = affectsTypes || project.Ext(path) == ".cs" || DefinesAssembly(path)
	}
	if !affectsTypes {
		return &Set{snapshot: snapshot, engine: s.engine, scripts: s.scripts}
	}
	next := locked(s.scripts, func() *sources { return s.scripts.with(snapshot, changed) })
	return &Set{snapshot: snapshot, engine: s.engine, scripts: newResolver(next, s.engine)}
}

// Load reads those of the project's own scripts and assembly definitions that the set doesn't hold yet, and keeps their text,
// so that its answers stay as they are when the files change on disk. It parses none.
func (s *Set) Load(ctx context.Context) error {
	return locked(s.scripts, func() error { return s.scripts.load(ctx) })
}

// Changes returns the scripts that differ between two loaded sets, or that only one has, sorted.
func (s *Set) Changes(old *Set) (changed []string) {
	if s.scripts == old.scripts {
		return nil
	}
	before, now := old.scripts.texts(), s.scripts.texts()
	for path, text := range now {
		if was, existed := before[path]; !existed || !bytes.Equal(was, text) {
			changed = append(changed, path)
		}
		delete(before, path)
	}
	changed = slices.AppendSeq(changed, maps.Keys(before))
	slices.Sort(changed)
	return changed
}

func (r *resolver) texts() map[string][]byte {
	return locked(r, func() map[string][]byte {
		texts := make(map[string][]byte, len(r.scripts))
		for _, path := range r.ownPaths() {
			texts[path] = r.scripts[path].text
		}
		return texts
	})
}

// Class returns the engine's class with that ID, or nil.
func (s *Set) Class(id int) *Type { return s.engine.class(id) }

// OfUnity is Named for the engine's classes and those in the table of packages. It reads no script.
func (s *Set) OfUnity(simpleName string) []*Type { return s.engine.simplyNamed(simpleName) }

// NativesDerived returns the engine's classes with an ID of their own that derive from one of the engine's: BoxCollider for Collider.
func (s *Set) NativesDerived(base *Type) (derived []*Type) {
	for _, id := range slices.Sorted(maps.Keys(tables().byID)) {
		if t := s.Class(id); t != nil && id != base.ClassID && t.AssignableTo(base) == Yes {
			derived = append(derived, t)
		}
	}
	return derived
}

// AssemblyOf names the assembly that a script is compiled into. It is "" if that is unknown.
func (s *Set) AssemblyOf(script string) string {
	return locked(s.scripts, func() string { return s.scripts.assemblyOf(script).Name })
}

// Script returns the class that an m_Script refers to: from its source, else from the table of packages. It is nil if neither has it.
// The class is an Object with MonoBehaviour's fields even if a base class is unknown.
func (s *Set) Script(ref yaml.Ref) *Type {
	t, known := s.byRef.Load(ref)
	if !known {
		t, _ = s.byRef.LoadOrStore(ref, s.findScript(ref))
	}
	return t.(*Type)
}

func (s *Set) findScript(ref yaml.Ref) *Type {
	var t *Type
	if ref.GUID != "" && !ref.IsBuiltin() {
		if path, found := s.snapshot.PathOf(ref.GUID); found {
			t = s.File(path)
		}
	}
	switch {
	case t == nil:
		return s.engine.script(ref)
	case t.Kind != Unknown:
		return t
	}
	saved := *t
	saved.Kind, saved.ClassID = Object, classMonoBehaviour
	saved.fields = sync.OnceValue(func() fieldSet {
		return fieldSet{saved: slices.Concat(s.Class(classMonoBehaviour).Fields(), t.Fields()), incomplete: true}
	})
	return &saved
}

// ScriptRef is the reverse of Script. It fails for a class that no m_Script can refer to.
func (s *Set) ScriptRef(t *Type) (yaml.Ref, bool) {
	if t.File == "" {
		return s.engine.scriptRef(t)
	}
	guid, hasGUID := s.snapshot.GUIDOf(t.File)
	misnamed := project.Stem(t.File) != t.Name && s.scripts.version().before("2022.2")
	if !hasGUID || misnamed || !t.Is(s.File(t.File)) {
		return yaml.Ref{}, false
	}
	return yaml.Ref{ID: sourceScriptID, GUID: guid, Type: 3}, true
}

// Document returns the class of a document that is not stripped, or nil if it or its script is unknown.
// One of the engine's is in the form of the document's serializedVersion, by which Unity reads it.
func (s *Set) Document(doc *yaml.Document) *Type {
	if doc.Class == classMonoBehaviour {
		return s.Script(doc.Body.Get("m_Script").Ref())
	}
	return s.engine.catalog().savedAs(doc)
}

// File returns the class that a script stands for, or nil: the one named like the file or, as newer
// versions of Unity allow, the only one that may be a MonoBehaviour or a ScriptableObject.
func (s *Set) File(path string) *Type {
	isClass := func(t *csharp.Type) bool { return t.Keyword == csharp.Class && t.Outer == nil }
	if named := s.declaredWhere(path, func(t *csharp.Type) bool { return isClass(t) && t.Name == project.Stem(path) }); len(named) > 0 {
		return slices.MinFunc(named, func(a, b *Type) int { return len(a.Args) - len(b.Args) })
	}
	others := filter(s.declaredWhere(path, isClass), func(t *Type) bool { return (t.Kind == Object || t.Kind == Unknown) && !t.Abstract && !t.Generic })
	if len(others) != 1 {
		return nil
	}
	return others[0]
}

// Declared returns each type of which a script has a declaration, nested ones too, in the file's order.
func (s *Set) Declared(path string) []*Type {
	return s.declaredWhere(path, func(*csharp.Type) bool { return true })
}

func (s *Set) declaredWhere(path string, wanted func(*csharp.Type) bool) []*Type {
	return locked(s.scripts, func() []*Type { return s.scripts.declaredWhere([]string{path}, wanted) })
}

func (r *resolver) declaredWhere(paths []string, wanted func(*csharp.Type) bool) (types []*Type) {
	for _, path := range filter(paths, r.isScript) {
		for _, declaration := range filter(r.outline(path).Types, wanted) {
			if t := r.declared(part{declaration, path}); !slices.Contains(types, t) {
				types = append(types, t)
			}
		}
	}
	return types
}

// Named returns the types that a person may mean by a name, which may be qualified: Enemy, Game.Enemy, Alpha.Settings.
// The project's come first, then the packages' and the engine's. Letter case counts only if some type matches in it.
// The package cache is searched only if the project has no such type, and only in files that are named like it.
func (s *Set) Named(name string) []*Type {
	name, _, _ = strings.Cut(name, "<")
	simple := name[strings.LastIndexByte(name, '.')+1:]
	fits := func(t *Type) bool {
		return strings.HasSuffix(strings.ToLower("."+t.FullName()), strings.ToLower("."+name))
	}
	types := locked(s.scripts, func() []*Type {
		if own := filter(s.scripts.namedIn(s.scripts.own().declaring, simple), fits); len(own) > 0 {
			return own
		}
		return filter(s.scripts.namedIn(s.scripts.cachedByName(), simple), fits)
	})
	for _, t := range filter(s.engine.simplyNamed(simple), fits) {
		if !slices.ContainsFunc(types, t.Is) {
			types = append(types, t)
		}
	}
	if exact := filter(types, func(t *Type) bool { return strings.HasSuffix("."+t.FullName(), "."+name) }); len(exact) > 0 {
		return exact
	}
	return types
}

// namedIn returns the types of a name in any letter case, given the scripts that may declare each name.
func (r *resolver) namedIn(declaring map[string][]string, name string) []*Type {
	var paths []string
	for spelling, scripts := range declaring {
		if strings.EqualFold(spelling, name) {
			paths = append(paths, scripts...)
		}
	}
	slices.Sort(paths)
	return r.declaredWhere(paths, func(t *csharp.Type) bool { return strings.EqualFold(t.Name, name) })
}
