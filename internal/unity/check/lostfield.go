package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

var lostFields = &Analyzer{
	Name: "fields",
	Doc:  "with --since, saved values of a field that Unity no longer loads, or loads as something else",
	Run: func(p *Pass) {
		type key struct {
			field     string
			isRetyped bool
		}
		lost := map[key]*lostField{}
		for h, was := range p.changedHolders() {
			is := h.class(p)
			if is == nil {
				continue
			}
			search := fieldSearch{types: p.Now.Types(), found: func(field *schema.Field, name, property string, isRetyped bool) {
				k := key{field.File + " " + field.Owner.Name + "." + name, isRetyped}
				if isRetyped { // a generic class's field has a type for each use
					k.field += " " + field.Type.String()
				}
				if lost[k] == nil {
					lost[k] = &lostField{name, field, p.whereNow(field.File), fieldPaths{}}
				}
				lost[k].paths[h] = append(lost[k].paths[h], property)
			}}
			search.compare("", []*schema.Type{was}, is)
		}
		for _, k := range slices.SortedFunc(maps.Keys(lost), func(a, b key) int { return strings.Compare(a.field, b.field) }) {
			if k.isRetyped {
				p.reportLoss(&lostValue{lostField: *lost[k]})
			} else {
				p.reportLoss(lost[k])
			}
		}
	},
}

// fieldSearch finds the names under which one class loaded values, and no longer does, or does as another type.
type fieldSearch struct {
	types *schema.Set // as they are now
	found func(field *schema.Field, name, property string, isRetyped bool)
	seen  int
}

// compare takes the old type as the last of those that hold each other, and what stands in its place now, which may be nil.
func (s *fieldSearch) compare(prefix string, holders []*schema.Type, is *schema.Type) {
	const mostFields = 10_000 // types that each hold several of the next would take any time
	fields := holders[len(holders)-1].Fields()
	for i := range fields {
		field := &fields[i]
		if s.seen++; field.File == "" { // the engine's
			continue
		}
		inline := itemType(field.Type)
		isInline := inline.Kind == schema.Struct && inline.File != "" && !slices.ContainsFunc(holders, inline.Is) && s.seen < mostFields
		for _, name := range append([]string{field.Name}, field.Former...) {
			next := typeAt(is, []scene.Step{{Key: name}})
			switch {
			case next != nil && isRetyped(field.Type, is.Loads(name).Type):
				s.found(field, name, prefix+name, true)
			case isInline && (next != nil || s.lostItsAttribute(inline)):
				s.compare(prefix+name+".", append(slices.Clip(holders), inline), next)
			case next == nil:
				s.found(field, name, prefix+name, false)
			}
		}
	}
}

// lostItsAttribute is true of a type that is no longer [Serializable]. That is its own doing, and not its holder's.
func (s *fieldSearch) lostItsAttribute(inline *schema.Type) bool {
	return slices.ContainsFunc(s.types.Declared(inline.File), func(t *schema.Type) bool { return t.Kind == schema.Unserializable && t.Is(inline) })
}

// lostField is a name under which values were loaded, and no longer are.
type lostField struct {
	name   string        // the field's, or a former one
	field  *schema.Field // as it was
	script string        // that declared it
	paths  fieldPaths
}

func (l *lostField) judge(p *Pass) (Finding, bool) {
	var values []foundUse
	for property, holders := range l.paths.byProperty(p, func(now *schema.Field) bool { return now == nil }) {
		target, files := p.savedValues(property, holders)
		values = append(values, p.usesIn(p.Now, target, files, holdsValue)...)
	}
	if len(values) == 0 {
		return Finding{}, false
	}
	subject := l.field.Owner.Name + "." + schema.NameInCode(l.name)
	// It is a warning, since a field is often removed on purpose.
	return Finding{Rule: LostField, Severity: Warning, File: l.script, subject: subject, users: filesOf(values), Message: fmt.Sprintf(
		"%s is no longer serialized, so its values would be lost; %s. %s", subject, l.remedy(p), heldBy(values))}, true
}

// holdsValue is false for an empty reference, which is nothing to lose.
func holdsValue(use model.Use) bool {
	return isSaved(use) && (use.Kind != model.Value || !use.Node.IsRef() || !use.Node.Ref().IsNull())
}

// remedy takes a field for the lost one's successor if it is the only new one of its type.
func (l *lostField) remedy(p *Pass) string {
	var successor schema.Field
	successors := 0
	for _, owner := range p.Now.Types().Declared(l.script) {
		if owner.Name != l.field.Owner.Name {
			continue
		}
		for _, f := range owner.Fields() {
			isNew := l.field.Owner.Field(f.Name) == nil
			if f.File == l.script && f.Type.String() == l.field.Type.String() && (isNew || f.Name == l.field.Name && f.Name != l.name) {
				successor, successors = f, successors+1
			}
		}
	}
	if successors == 1 {
		return fmt.Sprintf("if it is now %s (%s:%d), put %s on that, using UnityEngine.Serialization",
			schema.NameInCode(successor.Name), successor.File, successor.Line, schema.FormerlySerializedAs(l.name, successor.Name))
	}
	return fmt.Sprintf("serialize it again or, if it was renamed, put %s on the new field, using UnityEngine.Serialization", schema.FormerlySerializedAs(l.name, l.name))
}
