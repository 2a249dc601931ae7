package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/asmdef"
	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/project"
)

// SavedName is a class as an asset names it where it has no GUID to go by.
type SavedName struct {
	Name                string // Outer/Inner for a nested class
	Namespace, Assembly string
}

// String is the class as an override has it: "Assembly-CSharp Game.Dash".
func (n SavedName) String() string {
	return strings.TrimSpace(n.Assembly + " " + dotted(n.Namespace, n.Name))
}

// FullName is that of the class's Type.
func (n SavedName) FullName() string {
	return dotted(n.Namespace, strings.ReplaceAll(n.Name, "/", "."))
}

// Simple is the Name of the class's Type.
func (n SavedName) Simple() string { return n.Name[strings.LastIndexByte(n.Name, '/')+1:] }

// IsGeneric reports whether the name has type arguments: Box`1[[System.Int32, mscorlib]].
func (n SavedName) IsGeneric() bool { return strings.Contains(n.Name, "`") }

// SavedName returns the name under which Unity saves a class that is not generic.
func (t *Type) SavedName() SavedName {
	return SavedName{strings.ReplaceAll(dotted(t.Outer, t.Name), ".", "/"), t.Namespace, t.Assembly}
}

// MovedFrom returns the name that the attribute gives, under which Unity still loads [SerializeReference] objects of the class.
func (t *Type) MovedFrom() (former SavedName, moved bool) {
	if t.movedFrom != nil {
		former = t.movedFrom()
	}
	return former, former != SavedName{}
}

// movedFrom reads MovedFrom(sourceNamespace), or MovedFrom(autoUpdateAPI, sourceNamespace, sourceAssembly, sourceClassName).
// A part that is left out or null has not changed.
func (r *resolver) movedFrom(t *Type) SavedName {
	for _, p := range t.definition.parts {
		args, former := p.Args("MovedFrom"), t.SavedName()
		positions := []string{"autoUpdateAPI", "sourceNamespace", "sourceAssembly", "sourceClassName"}
		if len(args) == 1 {
			positions = positions[1:]
		}
		parts := map[string]*string{"sourceNamespace": &former.Namespace, "sourceAssembly": &former.Assembly, "sourceClassName": &former.Name}
		for i, arg := range args[:min(len(args), len(positions))] {
			parameter := positions[i]
			if arg.Kind == csharp.Assign {
				parameter, arg = arg.Text, arg.Args[0]
			}
			if value := r.evaluate(site{part: p, owner: t}, arg); value.typ == stringType && parts[parameter] != nil {
				*parts[parameter] = value.text
			}
		}
		if len(args) > 0 {
			return former
		}
	}
	return SavedName{}
}

// WithFullName returns the types of the project's own scripts that have a name, whatever their assembly.
func (s *Set) WithFullName(name SavedName) []*Type {
	simple, fullName := name.Simple(), name.FullName()
	return filter(locked(s.scripts, func() []*Type {
		return s.scripts.declaredWhere(s.scripts.own().declaring[simple], func(t *csharp.Type) bool { return t.Name == simple })
	}), func(t *Type) bool { return t.FullName() == fullName && !t.Generic })
}

// Saved returns the class that Unity loads for a name, by [MovedFrom] if no class has it. It is nil if none
// is at hand, and for a generic class.
func (s *Set) Saved(name SavedName) *Type {
	find := func(types []*Type) *Type {
		i := slices.IndexFunc(types, func(t *Type) bool {
			return t.FullName() == name.FullName() && cmp.Or(t.Assembly, name.Assembly) == name.Assembly && !t.Generic
		})
		if i < 0 {
			return nil
		}
		return types[i]
	}
	if t := find(s.WithFullName(name)); t != nil {
		return t
	}
	if t := find(s.Named(name.FullName())); t != nil {
		return t
	}
	for _, t := range s.scripts.moved() {
		// A nested class may give its former name without that of the class around it.
		if former, _ := t.MovedFrom(); former == name || t.Outer != "" && former == (SavedName{name.Simple(), name.Namespace, name.Assembly}) {
			return t
		}
	}
	return nil
}

// findMoved returns the project's own classes that have [MovedFrom].
func (r *resolver) findMoved() []*Type {
	return r.declaredWhere(r.mentioning(r.ownPaths(), []string{"MovedFrom"}), func(t *csharp.Type) bool { return t.Has("MovedFrom") })
}

// Instance returns the Struct of a [SerializeReference] value, or nil. See Saved.
func (s *Set) Instance(name SavedName) *Type {
	t := s.Saved(name)
	if t == nil || t.Kind == Object || t.Kind == Enum {
		return nil
	}
	instance := *t
	instance.Kind, instance.Why = Struct, ""
	return &instance
}

// MovedFromAttribute spells the attribute that lets a class load the objects which were saved under the name.
func (n SavedName) MovedFromAttribute() string {
	return fmt.Sprintf("[MovedFrom(false, %q, %q, %q)]", n.Namespace, n.Assembly, n.Name)
}

// IsFormerName reports whether a class has [MovedFrom] with that full name, in whichever assembly.
func (s *Set) IsFormerName(name SavedName) bool {
	return slices.ContainsFunc(s.scripts.moved(), func(t *Type) bool {
		former, _ := t.MovedFrom()
		return former.FullName() == name.FullName()
	})
}

// OwnsAssembly reports whether an assembly is made of the project's own scripts, so that all of its classes are at hand.
func (s *Set) OwnsAssembly(name string) bool {
	return asmdef.Definition{Name: name}.IsPredefined() || locked(s.scripts, func() bool { return defines(s.scripts.ownOwners(), name) })
}

// HasForeignAssembly reports whether a cached package or a DLL is an assembly of that name.
func (s *Set) HasForeignAssembly(name string) bool {
	isLibrary := func(e project.Entry) bool { return project.EndsWith(e.Path, name+".dll") }
	return slices.ContainsFunc(s.snapshot.OwnEntries(), isLibrary) || slices.ContainsFunc(s.snapshot.CachedEntries(), isLibrary) ||
		locked(s.scripts, func() bool { return defines(s.scripts.cachedOwners(), name) })
}

func defines(owners *asmdef.Owners, assembly string) bool {
	for _, d := range owners.Assemblies() {
		if d.Name == assembly && assembly != "" {
			return true
		}
	}
	return false
}
