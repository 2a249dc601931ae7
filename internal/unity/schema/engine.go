package schema

import (
	"encoding/binary"
	"strings"
	"sync"

	"golang.org/x/crypto/md4" //nolint:staticcheck // Unity's choice of hash, and no use of ours for security

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// engine knows Unity's own types, and those of its common packages, in one version of Unity.
// Its methods are safe for concurrent use, never call back into a Set, and return nil for what they don't know.
type engine struct {
	catalog func() *catalog
}

// engineFor costs nothing until a type is asked for.
func engineFor(p *project.Project) *engine {
	return &engine{sync.OnceValue(func() *catalog { return catalogOf(p.Version()) })}
}

// ClassAt returns the engine's class with that ID as another version of Unity, such as "2022.1", has it, or nil.
// A file keeps the form of the Editor that last saved it.
func ClassAt(version string, id int) *Type { return catalogOf(version).class(id) }

// Exact reports whether the tables cover the project's version of Unity. If not, the nearest that they cover stands in.
func (s *Set) Exact() bool {
	oldest, newest := coveredReleases()
	r := parseRelease(s.snapshot.Project.Version())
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

// script returns a class of a package whose source is absent, by its GUID or its fileID in a DLL.
func (e *engine) script(ref yaml.Ref) *Type {
	if found := scriptEntry(ref); found != nil {
		return e.catalog().typeOf(found)
	}
	return nil
}

// scriptRef is the reverse of script.
func (e *engine) scriptRef(t *Type) (yaml.Ref, bool) {
	found := tables().byName[t.FullName()]
	if found == nil || found.guid == "" {
		return yaml.Ref{}, false
	}
	if id, builtin := builtinScriptID(found); builtin {
		return yaml.Ref{ID: id, GUID: defaultResources}, true
	}
	return yaml.Ref{ID: sourceScriptID, GUID: found.guid, Type: 3}, true
}

// sourceScriptID is the fileID of the class in a source file.
const sourceScriptID = 11500000

// PackageScriptName names a script of Unity's own packages, which a fresh clone doesn't have on disk. It is "" for any other.
func PackageScriptName(ref yaml.Ref) string {
	if found := scriptEntry(ref); found != nil {
		return found.name()
	}
	return ""
}

func scriptEntry(ref yaml.Ref) *entry {
	switch {
	case ref.IsNull():
		return nil
	case ref.ID == sourceScriptID:
		return tables().byGUID[ref.GUID]
	case ref.IsBuiltin():
		return tables().byGUID[builtinScriptKey(ref.ID)]
	}
	return dllScripts()[ref.ID]
}

// DLLScriptID is the fileID of a class in a DLL.
func DLLScriptID(namespace, name string) int64 {
	hash := md4.New()
	hash.Write([]byte("s\x00\x00\x00" + namespace + name))
	return int64(int32(binary.LittleEndian.Uint32(hash.Sum(nil))))
}

// dllScripts serves files from before 2019.2, when uGUI was a DLL.
var dllScripts = sync.OnceValue(func() map[int64]*entry {
	scripts := map[int64]*entry{}
	for _, e := range tables().byGUID {
		namespace, _ := e.scope()
		scripts[DLLScriptID(namespace, e.name())] = e
	}
	return scripts
})
