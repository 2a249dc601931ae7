package schema

import (
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// engine knows Unity's own types, and those of its common packages, in one version of Unity.
// Its methods are safe for concurrent use, never call back into a Set, and return nil for what they don't know.
type engine struct{}

// engineFor must cost nothing until a type is asked for.
func engineFor(*project.Project) *engine { return &engine{} }

// class returns the class of documents with that ID. That of 114 is MonoBehaviour, whose Fields start every script's.
func (e *engine) class(id int) *Type { return nil }

// named returns a class, struct or enum as scripts name it: UnityEngine.Vector3Int, UnityEngine.UI.Button.ButtonClickedEvent.
// A generic one has its name without arguments, so UnityEngine.Events.UnityEvent serves for every arity.
// ScriptableObject has the ClassID and the Fields of MonoBehaviour, but doesn't derive from it.
// A Struct's Fields have as their Default what C#'s default or new gives.
func (e *engine) named(fullName string) *Type { return nil }

// simplyNamed returns the types that have a name in any namespace, whatever its letter case.
func (e *engine) simplyNamed(name string) []*Type { return nil }

// script returns a class of a package whose source is absent, by its GUID or its fileID in a DLL.
func (e *engine) script(ref yaml.Ref) *Type { return nil }

// scriptRef is the reverse of script.
func (e *engine) scriptRef(t *Type) (yaml.Ref, bool) { return yaml.Ref{}, false }
