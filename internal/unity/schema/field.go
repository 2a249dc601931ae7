package schema

import (
	"slices"
	"strings"

	"cc4u/internal/unity/csharp"
)

// rulesKnownBefore is the release from which Unity may serialize more: the source of 6000.7 takes a Dictionary with [SerializeField].
const rulesKnownBefore = "6000.5"

// allFields is the one function of the resolver that is called outside its lock, since it asks the base class.
func (r *resolver) allFields(t *Type) fieldSet {
	var all fieldSet
	if t.Base != nil {
		all = t.Base.fieldSet()
		all.saved = slices.Clone(all.saved)
	}
	all.incomplete = all.incomplete || t.definition.baseDependsOnSymbol()
	if t.runsUnknownCode() {
		for i := range all.saved {
			if all.saved[i].File != "" || t.Kind != Object || r.engine.class(classMonoBehaviour).Field(all.saved[i].Name) == nil {
				all.saved[i].Default = nil
			}
		}
	}
	for _, f := range locked(r, func() []Field { return r.ownFields(t, true) }) {
		i := slices.IndexFunc(all.saved, func(other Field) bool { return other.Name == f.Name })
		switch {
		case i < 0:
			all.saved = append(all.saved, f)
		case all.saved[i].Owner != t:
			all.saved[i].Redeclared = true
		case all.saved[i].Type.Is(f.Type): // the branches of an #if
			all.saved[i].Default = nil
		default:
			all.saved[i].Type, all.saved[i].Default = &Type{Name: f.Type.String()}, nil
		}
	}
	if r.cachedPackage(t.File) != "" {
		r.engine.annotate(t, all.saved)
	}
	return all
}

// ownFields returns those that are saved, or else the others.
func (r *resolver) ownFields(t *Type, saved bool) (fields []Field) {
	for at, m := range t.members() {
		why := whyNotSaved(m)
		if m.Kind != csharp.FieldMember && m.Kind != csharp.PropertyMember || saved && why != "" {
			continue
		}
		f := Field{
			Name: m.Name, Type: r.fieldType(at, m), Why: why, Owner: t, File: at.path, Line: m.Line,
			Conditional: m.Conditional || at.Conditional && len(t.definition.parts) > 1,
		}
		if why == "" && f.Type.Kind == Unserializable {
			f.Why = f.Type.Why
		}
		if (f.Why == "") != saved {
			continue
		}
		if saved {
			f.Name, f.Former, f.Default = savedName(m), r.formerNames(at, m), r.defaultOf(at, m, f.Type)
		}
		if f.Name != m.Name {
			f.Aliases = []string{m.Name}
		}
		fields = append(fields, f)
	}
	return fields
}

func savedName(m *csharp.Member) string {
	if m.Kind == csharp.PropertyMember {
		return BackingField(m.Name)
	}
	return m.Name
}

// BackingField is the name under which an auto-property is saved.
func BackingField(property string) string { return "<" + property + ">k__BackingField" }

// NameInCode is the reverse of BackingField. The name of a plain field stays as it is.
func NameInCode(saved string) string {
	return strings.TrimSuffix(strings.TrimPrefix(saved, "<"), ">k__BackingField")
}

// FormerlySerializedAs spells the attribute that lets a field or an auto-property, given by its saved name, load a former one.
func FormerlySerializedAs(former, saved string) string {
	target := ""
	if saved != NameInCode(saved) {
		target = "field: "
	}
	return "[" + target + `FormerlySerializedAs("` + former + `")]`
}

// fieldHas reports whether an attribute is on a field, or on a property's backing field.
func fieldHas(m *csharp.Member, name string) bool {
	return slices.ContainsFunc(m.Attributes, func(a csharp.Attribute) bool {
		return a.Name == name && (m.Kind == csharp.FieldMember || a.Target == "field")
	})
}

// whyNotSaved judges a member by all but its type. It is "" for one that Unity serializes.
func whyNotSaved(m *csharp.Member) string {
	marked, isProperty := fieldHas(m, "SerializeField") || fieldHas(m, "SerializeReference"), m.Kind == csharp.PropertyMember
	switch {
	case m.Is("const"):
		return "it is a constant"
	case m.Is("static"):
		return "it is static"
	case isProperty && !m.Auto:
		return "it is a property"
	case m.Is("readonly") || isProperty && m.Setter == nil:
		return "it is read-only"
	case fieldHas(m, "NonSerialized"):
		return "it is marked [NonSerialized]"
	case isProperty && !marked:
		return "it is a property without [field: SerializeField]"
	case !m.Is("public") && !marked:
		return "it is not public and has no [SerializeField]"
	}
	return ""
}

// fieldType returns the type as which a member would be saved.
func (r *resolver) fieldType(at site, m *csharp.Member) *Type {
	declared := r.resolve(at, m.Type)
	if m.Is("fixed") {
		return &Type{Name: "fixed " + declared.String()}
	}
	if declared.Kind != List {
		saved := r.savedAs(declared, m)
		if saved == at.owner && saved.Kind == Struct { // whether Unity saves it down to MaxDepth or not at all is not documented
			return &Type{Name: saved.String()}
		}
		return saved
	}
	switch item := r.savedAs(declared.Elem, m); item.Kind {
	case List:
		return unserializable(declared.String(), "a list of lists")
	case Unserializable:
		return &Type{Kind: Unserializable, Name: declared.String(), Why: item.Why}
	default:
		return ListOf(item)
	}
}

// savedAs applies the rules that depend on the field, or on Unity's version, to its type or to that of its items.
func (r *resolver) savedAs(t *Type, m *csharp.Member) *Type {
	switch kind := r.link(t).Kind; {
	case fieldHas(m, "SerializeReference") && (kind == Struct || kind == Unserializable || kind == Unknown) && !t.isValueType():
		return &Type{Kind: Managed, Elem: t}
	case kind == Struct && len(t.Args) > 0 && t.Name != "ExposedReference" && r.version().before("2020.1"):
		return unserializable(t.String(), "a generic class before version 2020.1")
	case kind == Enum && t.Bits == 64 && r.version().before(rulesKnownBefore):
		return unserializable(t.String(), "an enum of 64 bits")
	case kind == Enum && t.Bits == 64,
		t.FullName() == "System.Collections.Generic.Dictionary" && fieldHas(m, "SerializeField") && !r.version().before(rulesKnownBefore):
		return &Type{Name: t.String()}
	}
	return t
}

func (r *resolver) formerNames(at site, m *csharp.Member) (names []string) {
	for _, a := range m.Attributes {
		if a.Name != "FormerlySerializedAs" || len(a.Args) != 1 || m.Kind == csharp.PropertyMember && a.Target != "field" {
			continue
		}
		if name := r.evaluate(at, a.Args[0]); name.typ == stringType {
			names = append(names, name.text)
		}
	}
	return names
}
