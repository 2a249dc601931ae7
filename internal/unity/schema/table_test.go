package schema

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

var sampleVersions = []string{"2019.4.41f2", "2020.3.48f1", "2021.3.45f1", "2022.3.62f1", "2023.2.20f1", "6000.0.58f1", "6000.4.0f1", "6000.7.0a3"}

// A slip in the table that is kept by hand would otherwise pass for a fact that isn't known.
func TestFactsNameWhatExists(t *testing.T) {
	for heading, body := range blocks(strings.Join(handKept(), "")) {
		if heading == valuesHeading {
			continue
		}
		name, _, _ := strings.Cut(heading, " ")
		e := tables().find(strings.ReplaceAll(name, "+", "."))
		if e.kind == "enum" {
			continue
		}
		fields := fieldsEverOf(e)
		for _, l := range (&entry{blocks: []string{body}}).lines(0) {
			names := []string{l.key}
			switch {
			case l.key == ".zero" && l.value != "*", l.key == ".versionAfter":
				names = items(l.value)
			case l.isFact() || l.isMethod():
				continue
			}
			for _, field := range names {
				if !slices.Contains(fields, field) {
					t.Errorf("%s has no field %s in any version", name, field)
				}
			}
		}
	}
}

// fieldsEverOf has those of derived classes too, which a fact of their base applies to.
func fieldsEverOf(e *entry) (names []string) {
	for _, version := range sampleVersions {
		c := catalogOf(version)
		for _, other := range tables().entries {
			if other == e || other.kind == "class" && c.typeOf(other).AssignableTo(c.typeOf(e)) == Yes {
				for _, f := range c.typeOf(other).Fields() {
					names = append(names, f.Name)
				}
			}
		}
	}
	return names
}

func TestEveryTypeResolvesAndEveryDefaultFits(t *testing.T) {
	for _, version := range sampleVersions {
		c := catalogOf(version)
		for _, e := range tables().entries {
			typ := c.current(e)
			if typ == nil {
				continue
			}
			if base := c.define(e).fact(".base"); base != "" && typ.Kind != Enum && typ.Base == nil {
				t.Errorf("%s: %s has the unknown base %s", version, typ, base)
			}
			typ.Methods()
			typ.Requires()
			typ.Conflicts(typ)
			for _, f := range typ.Fields() {
				item := f.Type
				for item.Elem != nil {
					item = item.Elem
				}
				if item.Kind == Unknown || item.Kind == Unserializable || item.Kind == Enum && len(item.Members) == 0 {
					t.Errorf("%s: %s.%s has the unknown type %s", version, typ, f.Name, item.FullName())
				} else if f.Default != nil && !fits(f.Default, f.Type) {
					t.Errorf("%s: the default of %s.%s is no %s", version, typ, f.Name, f.Type)
				}
			}
		}
	}
}

// fits also wants a default for each field that a struct's value leaves out.
func fits(v *Value, t *Type) bool {
	var err error
	switch t.Kind {
	case Bool:
		return v.Text == "0" || v.Text == "1"
	case Integer, Enum:
		if _, err = strconv.ParseUint(v.Text, 10, t.Bits); t.Signed {
			_, err = strconv.ParseInt(v.Text, 10, t.Bits)
		}
	case Float:
		_, err = strconv.ParseFloat(v.Text, t.Bits)
	case List:
		return v.Text == "" && !slices.ContainsFunc(v.Children, func(item *Value) bool { return !fits(item, t.Elem) })
	case Struct:
		return v.Text == "" && !slices.ContainsFunc(v.Children, func(child *Value) bool {
			return t.Field(child.Key) == nil || !fits(child, t.Field(child.Key).Type)
		}) && !slices.ContainsFunc(t.Fields(), func(f Field) bool { return f.Default == nil && v.Get(f.Name) == nil })
	case Object:
		return v.Text == "" && v.Children == nil
	default:
	}
	return err == nil
}
