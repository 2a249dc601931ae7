package schema

import (
	"slices"
	"strings"

	"cc4u/internal/unity/yaml"
)

// declared returns the lines that declare fields, the inherited ones first. Those of later tables only refine them.
func (d *definition) declared() (lines []line) {
	if d.layout != nil && !d.has(".whole") {
		lines = d.layout.declared()
	}
	for _, l := range d.lines {
		if l.block == 0 && !l.isFact() && !l.isMethod() {
			lines = append(lines, l)
		}
	}
	return lines
}

func (d *definition) fields() (set fieldSet) {
	_, set.incomplete = d.inherited(".opaque")
	declared := d.declared()
	// A field of other releases is known too, since a file keeps it until it is saved again.
	slices.SortStableFunc(declared, func(a, b line) int { return rank(a) - rank(b) })
	fields, saved := make([]Field, 0, len(declared)), 0
	for _, l := range declared {
		if !l.current && slices.ContainsFunc(fields, func(f Field) bool { return f.Name == l.key }) {
			continue
		}
		f := Field{Name: l.key}
		if l.current {
			saved++
		} else {
			f.Why = "this version of Unity does not have it"
		}
		d.catalog.describe(&f, l.value)
		fields = append(fields, f)
	}
	d.refine(fields)
	set.saved, set.unserialized = fields[:saved:saved], fields[saved:]
	return set
}

func rank(l line) int {
	if l.current {
		return 0
	}
	return 1
}

// refine applies what the later tables say of fields, that of base classes first.
func (d *definition) refine(fields []Field) {
	if d.layout != nil {
		d.layout.refine(fields)
	}
	for _, l := range d.lines {
		if !l.current || l.block == 0 && l.key != ".zero" {
			continue
		}
		zeros := items(l.value)
		for i := range fields {
			switch f := &fields[i]; {
			case l.key == f.Name:
				d.catalog.describe(f, l.value)
			case l.key == ".zero" && (slices.Contains(zeros, f.Name) || l.value == "*" && f.Default == nil):
				f.Default = zeroOf(f.Type)
			}
		}
	}
}

// describe reads "[TYPE] [(NAME, was NAME)] [= DEFAULT]" into a field.
func (c *catalog) describe(f *Field, text string) {
	text, initial, hasDefault := strings.Cut(text, "= ")
	spelling, names, _ := strings.Cut(strings.TrimSuffix(strings.TrimSpace(text), ")"), "(")
	switch spelling = strings.TrimSpace(spelling); spelling {
	case "":
	case "layer":
		f.Meaning = Layer
	case "sortingLayer":
		f.Meaning = SortingLayerID
	default:
		f.Type = storedAs(c.spelled(spelling), f.Type)
	}
	for _, name := range items(names) {
		if former, was := strings.CutPrefix(name, "was "); was {
			f.Former = append(f.Former, former)
		} else {
			f.Aliases = append(f.Aliases, name)
		}
	}
	if hasDefault {
		file, err := yaml.ParseMeta("a table's default", "default: "+tables().expand(initial)+"\n")
		if err != nil {
			panic(err) // a test reads them all
		}
		f.Default = valueOf(file.Docs[0].Body.Get("default"))
	}
}

// storedAs gives an enum the width of the number in which the engine keeps it.
func storedAs(t, storage *Type) *Type {
	if storage == nil || storage.Kind != Integer || t.Kind != Enum {
		return t
	}
	enum := *t
	enum.Bits, enum.Signed = storage.Bits, storage.Signed
	return &enum
}

func valueOf(node yaml.Node) *Value {
	switch {
	case node.Kind() == yaml.Scalar:
		return &Value{Text: node.Text()}
	case node.IsRef():
		return &Value{Ref: node.Ref()}
	}
	v := &Value{}
	for child := range node.Children() {
		inner := valueOf(child)
		inner.Key = child.Key()
		v.Children = append(v.Children, inner)
	}
	return v
}

// zeroOf leaves a struct's fields their own defaults, where they have any.
func zeroOf(t *Type) *Value {
	switch {
	case t == guidType:
		return &Value{Text: strings.Repeat("0", 32)}
	case t.Kind == Bool, t.Kind == Integer, t.Kind == Float, t.Kind == Enum:
		return &Value{Text: "0"}
	case t.Kind != Struct:
		return &Value{}
	}
	v := &Value{}
	for _, f := range t.Fields() {
		if f.Default == nil {
			inner := zeroOf(f.Type)
			inner.Key = f.Name
			v.Children = append(v.Children, inner)
		}
	}
	return v
}
