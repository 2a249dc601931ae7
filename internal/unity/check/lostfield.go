package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

var lostFields = &Analyzer{
	Name: "fields",
	Doc:  "with --since, saved values of a field that Unity no longer loads",
	Run: func(p *Pass) {
		lost := map[string]*lostField{}
		for _, c := range p.changedClasses() {
			if c.is == nil {
				continue
			}
			search := fieldSearch{types: p.Now.Types(), found: func(field *schema.Field, name, property string) {
				key := field.File + " " + field.Owner.Name + "." + name
				if lost[key] == nil {
					lost[key] = &lostField{name, field, p.whereNow(field.File), map[string][]string{}}
				}
				lost[key].paths[c.guid] = append(lost[key].paths[c.guid], property)
			}}
			search.compare("", []*schema.Type{c.was}, c.is)
		}
		for _, key := range slices.Sorted(maps.Keys(lost)) {
			p.reportLoss(lost[key])
		}
	},
}

// fieldSearch finds the names under which one class loaded values, and no longer does.
type fieldSearch struct {
	types *schema.Set // as they are now
	found func(field *schema.Field, name, property string)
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
			case isInline && (next != nil || s.lostItsAttribute(inline)):
				s.compare(prefix+name+".", append(slices.Clip(holders), inline), next)
			case next == nil:
				s.found(field, name, prefix+name)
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
	name   string              // the field's, or a former one
	field  *schema.Field       // as it was
	script string              // that declared it
	paths  map[string][]string // the properties that it was, by the GUID of a script that inherits or holds it. They have no indexes
}

func (l *lostField) judge(p *Pass) (Finding, bool) {
	scriptsByProperty := map[string][]string{}
	for guid, properties := range l.paths {
		_, class := p.script(guid)
		for _, property := range properties {
			if class != nil && typeAt(class, scene.ParsePath(property)) == nil {
				scriptsByProperty[property] = append(scriptsByProperty[property], guid)
			}
		}
	}
	var holders []string
	for property, guids := range scriptsByProperty {
		target := model.Members([]string{property}, nil, func(c model.Class) bool { return slices.Contains(guids, c.Script.GUID) })
		holders = append(holders, p.filesWith(target, p.index(p.Now).Reach(guids, project.Prefab), holdsValue)...)
	}
	if len(holders) == 0 {
		return Finding{}, false
	}
	slices.Sort(holders)
	holders = slices.Compact(holders)
	subject := l.field.Owner.Name + "." + l.name
	// It is a warning, since a field is often removed on purpose.
	return Finding{Rule: LostField, Severity: Warning, File: l.script, subject: subject, users: holders, Message: fmt.Sprintf(
		"%s is no longer serialized, so its values would be lost; %s. Held by %s", subject, l.remedy(p), prose.Few(holders, maxNames))}, true
}

// holdsValue is false for an empty reference, which is nothing to lose.
func holdsValue(use model.Use) bool {
	return use.Kind == model.Override || use.Kind == model.Value && (!use.Node.IsRef() || !use.Node.Ref().IsNull())
}

// remedy takes a field for the lost one's successor if it is the only new one of its type.
func (l *lostField) remedy(p *Pass) string {
	attribute := fmt.Sprintf("[FormerlySerializedAs(%q)]", l.name)
	if strings.HasPrefix(l.name, "<") {
		attribute += " (on a property, with field: before the attribute's name)"
	}
	var successors []string
	for _, owner := range p.Now.Types().Declared(l.script) {
		if owner.Name != l.field.Owner.Name {
			continue
		}
		for _, f := range owner.Fields() {
			isNew := l.field.Owner.Field(f.Name) == nil
			if f.File == l.script && f.Type.String() == l.field.Type.String() && (isNew || f.Name == l.field.Name && f.Name != l.name) {
				successors = append(successors, fmt.Sprintf("%s (%s:%d)", f.Name, f.File, f.Line))
			}
		}
	}
	if len(successors) == 1 {
		return fmt.Sprintf("if it is now %s, put %s on that, using UnityEngine.Serialization", successors[0], attribute)
	}
	return fmt.Sprintf("serialize it again or, if it was renamed, put %s on the new field, using UnityEngine.Serialization", attribute)
}
