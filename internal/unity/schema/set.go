package schema

import (
	"context"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

const classMonoBehaviour = 114

// Set is the types of a project at one moment. It reads no more scripts than it must.
type Set struct {
	snapshot *project.Snapshot
	engine   *engine
}

// New reads nothing yet.
func New(snapshot *project.Snapshot) *Set {
	return &Set{snapshot: snapshot, engine: engineFor(snapshot.Project)}
}

// With returns the types of a later snapshot that differs in no files but the changed ones,
// which may be of any kind. It keeps what has been read of the others.
func (s *Set) With(snapshot *project.Snapshot, changed []string) *Set {
	return &Set{snapshot: snapshot, engine: s.engine}
}

// Load reads those of the project's own scripts and assembly definitions that the set doesn't hold yet, and keeps their text,
// so that its answers stay as they are when the files change on disk. It parses none.
func (s *Set) Load(ctx context.Context) error { return ctx.Err() }

// Changes returns the scripts that differ between two loaded sets, or that only one has, sorted.
func (s *Set) Changes(old *Set) []string { return nil }

// Class returns the engine's class with that ID, or nil.
func (s *Set) Class(id int) *Type { return s.engine.class(id) }

// Script returns the class that an m_Script refers to: from its source, else from the table of packages. It is nil if neither has it.
// The class is an Object with MonoBehaviour's fields even if a base class is unknown.
func (s *Set) Script(ref yaml.Ref) *Type { return s.engine.script(ref) }

// ScriptRef is the reverse of Script. It fails for a class that no m_Script can refer to.
func (s *Set) ScriptRef(t *Type) (yaml.Ref, bool) { return s.engine.scriptRef(t) }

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
func (s *Set) File(path string) *Type { return nil }

// Declared returns each type of which a script has a declaration, nested ones too, in the file's order.
func (s *Set) Declared(path string) []*Type { return nil }

// Named returns the types that a person may mean by a name, which may be qualified: Enemy, Game.Enemy, Alpha.Settings.
// The project's come first, then the packages' and the engine's. Letter case counts only if some type matches in it.
func (s *Set) Named(name string) []*Type { return s.engine.simplyNamed(name) }

// Instance returns the Struct of a [SerializeReference] value, by the class, ns and asm of its type in the file, or nil.
func (s *Set) Instance(class, namespace, assembly string) *Type { return nil }

// Derived returns the project's own classes that derive from t or implement it, at any remove, by full name.
func (s *Set) Derived(t *Type) []*Type { return nil }

// Dependents returns the scripts, and those of the project's own whose saved form or methods may
// be built on a type of theirs: as another part, a base class or an inline field. They are sorted.
func (s *Set) Dependents(paths []string) []string { return paths }

// Mentioning returns the project's own scripts whose text has a word, such as a method's name, sorted.
func (s *Set) Mentioning(word string) []string { return nil }
