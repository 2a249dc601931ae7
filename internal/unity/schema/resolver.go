package schema

import (
	"slices"
	"sync"

	"cc4u/internal/unity/csharp"
)

// Generics can name ever larger types, and a chain of bases or constants can be of any length. Past these limits a type or a value is unknown.
const (
	maxTypeSize   = 32   // the names in one type: Pool<List<Enemy>> has 3
	maxVariants   = 2000 // of one generic type
	maxRecursion  = 200
	maxDirectives = 3 // aliases and static usings that are followed one inside another
)

// resolver makes types of scripts. Its methods are for use inside locked, and must not call the functions that a script's Type holds.
type resolver struct {
	mu sync.Mutex
	*sources
	engine *engine
	moved  func() []*Type // not for use inside locked

	definitions map[*csharp.Type]*scriptType
	constants   map[*csharp.Member]constant
	// A type is made first and linked to its base later, since a base's arguments may name the type itself.
	unlinked   map[*Type]bool
	linking    []*Type
	depth      int // of the constants being worked out
	directives int // being followed
}

func newResolver(sources *sources, engine *engine) *resolver {
	r := &resolver{
		sources: sources, engine: engine,
		definitions: map[*csharp.Type]*scriptType{}, constants: map[*csharp.Member]constant{}, unlinked: map[*Type]bool{},
	}
	r.moved = lazily(r, r.findMoved)
	return r
}

// locked does some work, and finishes every type that it made before anyone else can see one.
func locked[T any](r *resolver, work func() T) T {
	r.mu.Lock()
	defer r.mu.Unlock()
	result := work()
	for len(r.unlinked) > 0 {
		for t := range r.unlinked {
			r.link(t)
		}
	}
	return result
}

func lazily[T any](r *resolver, work func() T) func() T {
	return sync.OnceValue(func() T { return locked(r, work) })
}

// declared returns the type of a declaration, with its parameters unfilled.
func (r *resolver) declared(p part) *Type {
	d := r.definitionOf(p)
	return r.variant(d, d.params)
}

// variant returns a definition's type for these arguments. Only its names are set until it is linked.
func (r *resolver) variant(d *scriptType, args []*Type) *Type {
	for _, t := range d.types {
		if slices.EqualFunc(t.Args, args, sameArgument) {
			return t
		}
	}
	main := d.main()
	t := &Type{
		Name: main.Name, Outer: outerNames(main.Type), Namespace: main.Scope.Namespace, Assembly: d.assembly.Name, Args: args,
		Generic: len(args) > 0 && slices.Equal(args, d.params), File: main.path, Line: main.Line, definition: d,
		Interface:        main.Keyword == csharp.Interface,
		Abstract:         main.Keyword == csharp.Interface || d.is("abstract") || d.is("static"),
		EditorOnly:       d.assembly.EditorOnly() || !slices.ContainsFunc(d.parts, func(p part) bool { return !p.EditorOnly }),
		DisallowMultiple: d.has("DisallowMultipleComponent"),
	}
	if !t.Generic && (t.size() > maxTypeSize || len(d.types) >= maxVariants) {
		return &Type{Name: t.Name}
	}
	d.types, r.unlinked[t] = append(d.types, t), true
	t.fields = sync.OnceValue(func() fieldSet { return r.allFields(t) })
	t.unserialized = lazily(r, func() []Field { return r.ownFields(t, false) })
	t.methods = lazily(r, func() []Method { return r.ownMethods(t) })
	t.requires = lazily(r, func() []*Type { return r.ownRequirements(t) })
	t.movedFrom = lazily(r, func() SavedName { return r.movedFrom(t) })
	t.interfaces = lazily(r, func() []*Type { return r.ownInterfaces(t) })
	return t
}

// sameArgument is Is for types that may not be linked yet. It keeps apart two type parameters of one name.
func sameArgument(a, b *Type) bool {
	switch {
	case a == b:
		return true
	case a.Kind == List && b.Kind == List:
		return sameArgument(a.Elem, b.Elem)
	}
	return a.File == "" && b.File == "" && a.Kind != Unknown && a.Kind == b.Kind && a.sameDeclaration(b) && slices.EqualFunc(a.Args, b.Args, sameArgument)
}

func (t *Type) size() int {
	size := 1
	if t.Elem != nil {
		size += t.Elem.size()
	}
	for _, arg := range t.Args {
		size += arg.size()
	}
	return size
}

// link gives a type its base and its kind, if it has none yet, and returns it.
func (r *resolver) link(t *Type) *Type {
	if !r.unlinked[t] {
		return t
	}
	delete(r.unlinked, t)
	r.linking = append(r.linking, t)
	defer func() { r.linking = r.linking[:len(r.linking)-1] }()

	switch t.definition.main().Keyword {
	case csharp.Enum:
		r.linkEnum(t)
	case csharp.Interface:
		t.Kind, t.Why = Unserializable, "Unity serializes an interface only with [SerializeReference]"
	case csharp.Delegate:
		t.Kind, t.Why = Unserializable, "Unity does not serialize a delegate"
	case csharp.Class:
		t.Base = r.baseOf(t)
		t.classify()
	case csharp.Struct:
		t.classify()
	}
	return t
}

// classify sets the kind of a class or a struct whose base is linked.
func (t *Type) classify() {
	switch base := t.Base; {
	case base != nil && base.Kind == Object:
		t.Kind, t.ClassID, t.EditorOnly = Object, classMonoBehaviour, t.EditorOnly || base.EditorOnly
	case base != nil && base.Kind == Unknown:
	case t.Abstract:
		t.Kind, t.Why = Unserializable, "Unity serializes an abstract class only with [SerializeReference]"
	case !t.definition.has("Serializable"):
		t.Kind, t.Why = Unserializable, t.Name+" is not marked [Serializable]"
	default:
		t.Kind = Struct
	}
}

// baseOf returns a class's base class, or nil. Where the branches of an #if name several, it is unknown unless just one exists.
func (r *resolver) baseOf(t *Type) *Type {
	var known, missing []*Type
	for _, p := range t.definition.parts {
		for _, name := range p.Bases {
			switch base := r.baseNamed(site{part: p, owner: t, inHeading: true}, name); {
			case base == nil:
			case base.missing():
				missing = append(missing, base)
			case !slices.ContainsFunc(known, base.Is):
				known = append(known, base)
			}
		}
	}
	switch {
	case len(known) == 1:
		return known[0]
	case len(known) > 1:
		return &Type{Name: known[0].Name}
	case len(missing) > 0:
		return missing[0]
	}
	return nil
}

// baseNamed returns nil for an interface, or for what adds nothing to a class.
func (r *resolver) baseNamed(at site, name csharp.TypeName) *Type {
	at.mayBeInterface = looksLikeInterface(name.Last())
	switch base := r.resolve(at, name); {
	case base.Interface || base == csharpObject || base.Kind == List || base.missing() && at.mayBeInterface:
		return nil
	case slices.Contains(r.linking, base) || len(r.linking) > maxRecursion:
		return &Type{Name: base.Name}
	default:
		return r.link(base)
	}
}

func (r *resolver) ownInterfaces(t *Type) (interfaces []*Type) {
	for _, p := range t.definition.parts {
		for _, name := range slices.Concat(p.Bases, p.Interfaces) {
			named := r.resolve(site{part: p, owner: t, inHeading: true}, name)
			if named.Interface || named.missing() && (t.Base == nil || t.Base.Name != named.Name) {
				interfaces = append(interfaces, named)
			}
		}
	}
	return interfaces
}

func (r *resolver) ownRequirements(t *Type) (required []*Type) {
	for _, p := range t.definition.parts {
		for _, arg := range p.Args("RequireComponent") {
			if arg.Kind == csharp.Assign {
				arg = arg.Args[0]
			}
			if arg.Kind == csharp.TypeOf {
				required = append(required, r.resolve(site{part: p, owner: t}, arg.Type))
			}
		}
	}
	return required
}

func (r *resolver) ownMethods(t *Type) (methods []Method) {
	for at, m := range t.members() {
		method := Method{Name: m.Name, Public: m.Is("public") || t.Interface, Owner: t, File: at.path, Line: m.Line}
		params := m.Params
		switch {
		case m.Is("static"):
			continue
		case m.Kind == csharp.PropertyMember && m.Setter != nil:
			method.Name, method.Public, params = "set_"+m.Name, method.Public && len(m.Setter.Modifiers) == 0, []csharp.TypeName{m.Type}
		case m.Kind != csharp.MethodMember:
			continue
		default:
			method.Unbindable = m.Type.Last() != "void" || len(m.TypeParams) > 0
		}
		at.methodParams = m.TypeParams
		for _, param := range params {
			method.Params = append(method.Params, r.resolve(at, param))
		}
		methods = append(methods, method)
	}
	return methods
}
