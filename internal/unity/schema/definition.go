package schema

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// definition is an entry of the tables as one release has it.
type definition struct {
	catalog *catalog
	lines   []line
	layout  *definition // whose fields come before its own; mostly the base
	typ     *Type
}

func (c *catalog) typeOf(e *entry) *Type { return c.define(e).typ }

func (c *catalog) define(e *entry) *definition {
	d, known := c.definitions.Load(e)
	if !known {
		d, _ = c.definitions.LoadOrStore(e, c.read(e))
	}
	return d.(*definition)
}

// read defines the bases, but leaves the types of fields and parameters until they are asked for.
func (c *catalog) read(e *entry) *definition {
	d := &definition{catalog: c, lines: e.lines(c.release)}
	t := &Type{
		Name: e.name(), ClassID: e.classID, key: cmp.Or(d.fact(".key"), e.native),
		Flow: d.has(".flow"), Abstract: d.has(".abstract"), Interface: d.has(".interface"), DisallowMultiple: d.has(".single"),
	}
	d.typ = t
	t.Namespace, t.Outer = e.scope()
	root, _, _ := strings.Cut(t.Namespace, ".")
	t.Assembly, t.EditorOnly = cmp.Or(d.fact(".assembly"), root), root == "UnityEditor"
	if e.kind == "enum" {
		d.readEnum()
		return d
	}
	if base := tables().find(d.fact(".base")); base != nil {
		d.layout = c.define(base)
		t.Base = withArgs(d.layout.typ, c.spelledAll(d.fact(".baseArguments")))
	}
	if like := tables().find(d.fact(".like")); like != nil {
		d.layout = c.define(like)
	}
	if d.layout != nil && e.native == "" {
		t.ClassID, t.key = d.layout.typ.ClassID, d.layout.typ.key
	}
	switch {
	case e.kind == "class":
		t.Kind = Object
	case d.has(".unsaved"):
		t.Kind, t.Why = Unserializable, "Unity does not serialize "+t.Name
	default:
		t.Kind = Struct
	}
	d.placeVersion()
	t.fields, t.methods = sync.OnceValue(d.fields), sync.OnceValue(d.methods)
	t.hadMethod = func(name string) bool {
		return slices.ContainsFunc(d.lines, func(l line) bool { return !l.current && strings.HasPrefix(l.key, name+"(") })
	}
	t.requires = sync.OnceValue(func() []*Type { return d.classes(".requires") })
	t.excludes = sync.OnceValue(func() []*Type { return d.classes(".excludes") })
	return d
}

// lookup returns the value of a fact's last line.
func (d *definition) lookup(key string) (value string, found bool) {
	for _, l := range slices.Backward(d.lines) {
		if l.current && l.key == key {
			return l.value, true
		}
	}
	return "", false
}

func (d *definition) fact(key string) string {
	value, _ := d.lookup(key)
	return value
}

func (d *definition) has(key string) bool {
	_, found := d.lookup(key)
	return found
}

// inherited is lookup in the nearest class that has the fact.
func (d *definition) inherited(key string) (value string, found bool) {
	for ; d != nil && !found; d = d.layout {
		value, found = d.lookup(key)
	}
	return value, found
}

// placeVersion puts serializedVersion where a class's own code takes over from its base's, unless a fact says otherwise.
func (d *definition) placeVersion() {
	if d.typ.Version, _ = strconv.Atoi(d.fact(".version")); d.typ.Version == 0 {
		return
	}
	after, given := d.inherited(".versionAfter")
	if !given && d.layout != nil {
		own := d.declared()
		for _, l := range d.layout.declared() {
			if l.current && slices.ContainsFunc(own, func(o line) bool { return o.current && o.key == l.key }) {
				after = l.key
			}
		}
	}
	d.typ.VersionAfter = after
}

func (d *definition) readEnum() {
	t, storage := d.typ, Primitive(cmp.Or(d.fact(".base"), "int"))
	t.Kind, t.Bits, t.Signed, t.Flags, t.Open = Enum, storage.Bits, storage.Signed, d.has(".flags"), d.has(".open")
	for _, l := range d.lines {
		if l.current && !l.isFact() {
			value, _ := strconv.ParseInt(l.value, 10, 64)
			t.Members = append(t.Members, EnumMember{l.key, value})
		}
	}
}

func (d *definition) classes(key string) (classes []*Type) {
	for _, l := range d.lines {
		if !l.current || l.key != key {
			continue
		}
		for _, name := range items(l.value) {
			if class := d.catalog.current(tables().find(name)); class != nil {
				classes = append(classes, class)
			}
		}
	}
	return classes
}

func (d *definition) methods() (methods []Method) {
	for _, l := range d.lines {
		if !l.current || !l.isMethod() {
			continue
		}
		name, params, _ := strings.Cut(strings.TrimSuffix(l.key, ")"), "(")
		methods = append(methods, Method{Name: name, Params: d.catalog.spelledAll(params), Public: true, Owner: d.typ})
	}
	return methods
}

func (c *catalog) spelledAll(list string) (types []*Type) {
	for _, text := range items(list) {
		types = append(types, c.spelled(text))
	}
	return types
}

// guidType is 32 hexadecimal digits.
var guidType = &Type{Kind: String, Name: "GUID"}

// spelled returns the type that a table spells so.
func (c *catalog) spelled(text string) *Type {
	if item, isList := strings.CutPrefix(text, "[]"); isList {
		return ListOf(c.spelled(item))
	}
	switch word, rest, _ := strings.Cut(strings.TrimPrefix(text, "*"), " "); word {
	case "guid":
		return guidType
	case "map", "pair":
		return &Type{Kind: Map, Elem: c.spelled(rest)}
	case "pairs":
		return &Type{Kind: List, Elem: c.spelled(rest), EmptyInBraces: true}
	case "managed":
		return &Type{Kind: Managed, Elem: c.spelled(rest)}
	default:
		if t := Primitive(word); t != nil {
			return t
		}
		if e := tables().find(word); e != nil {
			return c.typeOf(e)
		}
		if text[0] == '*' { // a class that the tables leave out
			return c.spelled("Object")
		}
		dot := strings.LastIndex(word, ".")
		return &Type{Name: word[dot+1:], Namespace: word[:max(dot, 0)]}
	}
}
