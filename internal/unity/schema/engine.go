package schema

import (
	"strings"
	"sync"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// engine knows Unity's own types, and those of its common packages, in one version of Unity.
// Its methods are safe for concurrent use, never call back into a Set, and return nil for what they don't know.
type engine struct {
	version func() string
	catalog func() *catalog
}

// engineFor costs nothing until a type is asked for.
func engineFor(p *project.Project) *engine {
	version := sync.OnceValue(p.Version)
	return &engine{version, sync.OnceValue(func() *catalog { return catalogOf(version()) })}
}

// ClassAt returns the engine's class with that ID as another version of Unity, such as "2022.1", has it, or nil.
// A file keeps the form of the Editor that last saved it.
func ClassAt(version string, id int) *Type { return catalogOf(version).class(id) }

// Exact reports whether the tables cover the project's version of Unity. If not, the nearest that they cover stands in.
func (s *Set) Exact() bool {
	oldest, newest := coveredReleases()
	r := parseRelease(s.engine.version())
	return oldest <= r && r.stream() <= newest
}

// Components returns the engine's components and the known packages' that may be added to an object.
func (s *Set) Components() (components []*Type) {
	c := s.engine.catalog()
	for _, e := range tables().entries {
		if e.kind != "class" || e.guid == "" && (e.classID == 0 || e.classID == classMonoBehaviour || e.csharp == "") || !c.has(e) {
			continue
		}
		if t := c.typeOf(e); !t.Abstract && t.Base.Extends("UnityEngine.Component") {
			components = append(components, t)
		}
	}
	return components
}

// Importer returns the class of a .meta file's settings, such as the value of its TextureImporter key, or nil.
// Its Fields are named and grouped as there. A reference to nothing is {instanceID: 0} in such a file.
func (s *Set) Importer(settings yaml.Node) *Type {
	name := settings.Key()
	if name == "ModelImporter" { // which is abstract
		name = "FBXImporter"
	}
	if e := tables().byName[name]; e != nil && strings.HasSuffix(name, "Importer") {
		return s.engine.catalog().savedAs(&yaml.Document{Class: e.classID, Body: settings})
	}
	return nil
}

// class returns the class of documents with that ID. That of 114 is MonoBehaviour, whose Fields start every script's.
func (e *engine) class(id int) *Type { return e.catalog().class(id) }

// named returns a class, struct or enum as scripts name it: UnityEngine.Vector3Int, UnityEngine.UI.Button.ButtonClickedEvent.
// A generic one has its name without arguments, so UnityEngine.Events.UnityEvent serves for every arity.
// ScriptableObject has the ClassID and the Fields of MonoBehaviour, but doesn't derive from it.
// A Struct's Fields have as their Default what C#'s default or new gives.
func (e *engine) named(fullName string) *Type {
	found := tables().byName[fullName]
	if found == nil || fullName == found.native {
		return nil
	}
	return e.catalog().current(found)
}

// simplyNamed returns the types that have a name in any namespace, whatever its letter case.
// Of those that C# doesn't have, it knows only the classes that documents can be of.
func (e *engine) simplyNamed(name string) (types []*Type) {
	for _, found := range tables().entries {
		if !strings.EqualFold(found.name(), name) || found.csharp == "" && found.classID == 0 {
			continue
		}
		if t := e.catalog().current(found); t != nil && (found.csharp != "" || !t.Abstract) {
			types = append(types, t)
		}
	}
	return types
}

// Engine returns one of Unity's own types by its full name in C#, or nil. Unlike Named, it reads no script.
func (s *Set) Engine(fullName string) *Type { return s.engine.named(fullName) }

// Classes returns those that a document can be of: the engine's, and the scripts of the known packages.
func (s *Set) Classes() (classes []*Type) {
	c := s.engine.catalog()
	for _, e := range tables().entries {
		if e.kind == "class" && (e.guid != "" || e.classID != 0) && c.has(e) {
			classes = append(classes, c.typeOf(e))
		}
	}
	return classes
}
