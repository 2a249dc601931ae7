package check

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// lostValue is a field that is still serialized, with another type or with other numbers in its enum.
type lostValue struct {
	lostField
	// stale are the values that were saved for the old type. One that has changed since was meant for the new.
	stale map[savedValue]bool
}

func (l *lostValue) judge(p *Pass) (Finding, bool) {
	was := l.field.Type
	var is *schema.Type
	var lost []foundUse
	for property, holders := range l.paths.byProperty(p, func(now *schema.Field) bool { return now != nil && isRetyped(was, now.Type) }) {
		is = fieldAt(holders[0].class(p), property).Type
		target, files := p.savedValues(property, holders)
		found := p.usesIn(p.Now, target, files, func(use model.Use) bool {
			return isSaved(use) && conversion{p.Now, use.Element}.losesAt(use, property, was, is)
		})
		if l.stale == nil {
			found = p.savedBefore(target, found)
		}
		lost = append(lost, found...)
	}
	if l.stale == nil {
		l.stale = map[savedValue]bool{}
		for _, use := range lost {
			l.stale[use.savedValue] = true
		}
	}
	if lost = slices.DeleteFunc(lost, func(use foundUse) bool { return !l.stale[use.savedValue] }); len(lost) == 0 {
		return Finding{}, false
	}
	subject := l.field.Owner.Name + "." + schema.NameInCode(l.name)
	return Finding{Rule: LostValue, Severity: Warning, File: l.script, subject: subject, users: filesOf(lost),
		Message: describeRetyping(subject, was, is) + ". " + heldBy(lost)}, true
}

// savedBefore keeps the values that the earlier snapshot has too. Where its assets can't be read, those of unchanged files.
func (p *Pass) savedBefore(target model.Target, values []foundUse) []foundUse {
	changed, _ := p.Now.Differences(p.Before.Snapshot)
	past := sync.OnceValue(func() *history { return newHistory(p) })
	var files []string
	for _, file := range filesOf(values) {
		if slices.Contains(changed, file) && !p.lacksPastAssets {
			files = append(files, past().formerPath(file))
		}
	}
	earlier := map[savedValue]bool{}
	for _, use := range p.usesIn(p.Before, target, files, isSaved) {
		earlier[use.savedValue] = true
	}
	return slices.DeleteFunc(values, func(use foundUse) bool { return slices.Contains(changed, use.file) && !earlier[use.savedValue] })
}

func describeRetyping(subject string, was, is *schema.Type) string {
	if from, to := itemType(was), itemType(is); from.Kind == schema.Enum && to.Kind == schema.Enum && was.Kind == is.Kind {
		var numbers []string
		for _, m := range from.Members {
			if isRenumbered(m.Value, from, to) {
				numbers = append(numbers, fmt.Sprintf("%s = %d", m.Name, m.Value))
			}
		}
		return fmt.Sprintf("%s is saved as a number, and the members of %s have other numbers now, so its values change their meaning; keep %s, and give new members new numbers",
			subject, to, strings.Join(numbers[:min(len(numbers), 8)], ", "))
	}
	return fmt.Sprintf("%s was %s and is %s now, so its values no longer load; change it back, or set them anew", subject, spellType(was), spellType(is))
}

func spellType(t *schema.Type) string {
	if itemType(t).Kind == schema.Managed {
		return "[SerializeReference] " + t.String()
	}
	return t.String()
}

// isRetyped reports whether some value of one type may not load as the other. A script's structs are compared by their fields instead.
func isRetyped(was, is *schema.Type) bool {
	switch {
	case was.Kind == schema.List && is.Kind == schema.List:
		return isRetyped(was.Elem, is.Elem)
	case was.Kind == schema.Unknown || is.Kind == schema.Unknown:
		return was.Kind == schema.List || is.Kind == schema.List
	case was.Kind != is.Kind:
		return true
	case was.Kind == schema.Enum:
		return !slices.Equal(was.Members, is.Members) || was.Bits != is.Bits
	case was.Kind == schema.Struct && was.File != "":
		return false
	}
	return !was.Is(is)
}

// conversion judges how Unity loads the values of an element as another type. What it can't tell is no loss.
type conversion struct {
	now     *model.Snapshot
	element *scene.Element
}

// losesAt follows an override's path from the field down to the part that it sets.
func (c conversion) losesAt(use model.Use, property string, was, is *schema.Type) bool {
	steps := scene.ParsePath(use.Property)[use.Step:]
	for names := len(scene.ParsePath(property)); names > 0; steps = steps[1:] {
		if steps[0].Kind == scene.Field {
			names--
		}
	}
	for _, step := range steps {
		switch from, to := was.Loads(step.Key), is.Loads(step.Key); {
		case step.Kind != scene.Field && (is.Kind != schema.List || was.Kind != schema.List):
			return was.Kind == schema.List && !isBlank(use.Node)
		case step.Kind == scene.Size:
			return false
		case step.Kind == scene.Item:
			was, is = was.Elem, is.Elem
		case from == nil || is.Kind == schema.Unknown:
			return false
		case to == nil:
			return !isBlank(use.Node)
		default:
			was, is = from.Type, to.Type
		}
	}
	return c.loses(use.Node, was, is)
}

func (c conversion) loses(n yaml.Node, was, is *schema.Type) bool {
	switch {
	case !isRetyped(was, is) || isConverted(was, is):
		return false
	case was.Kind == schema.Enum && is.Kind == schema.Enum:
		return losesMember(n.Int(), was, is)
	case isBlank(n):
		return false
	case was.Kind == schema.List && is.Kind == schema.List:
		return c.losesItems(n, was, is)
	case isScalar(was) && isScalar(is):
		return !holdsText(is, n.Text())
	case was.Kind != is.Kind:
		return true
	case was.Kind == schema.Object:
		return c.losesReference(n.Ref(), was, is)
	case was.Kind == schema.Managed:
		registry := c.element.Properties().Registry()
		id := n.Get("rid", "id").Text() + n.Text() // an override has the bare number
		return c.now.Types().Instance(scene.ClassOf(registry.Entry(id))).AssignableTo(is.Elem) == schema.No
	}
	return slices.ContainsFunc(was.Fields(), func(f schema.Field) bool { return is.Complete() && is.Loads(f.Name) == nil && !isBlank(n.Get(f.Name)) })
}

// isConverted is true of the engine's types that Unity reads in each other's form.
func isConverted(was, is *schema.Type) bool {
	return strings.HasPrefix(was.Name, "Color") && strings.HasPrefix(is.Name, "Color") && was.File+is.File == "" || was.Kind == schema.Integer && is.Name == "LayerMask"
}

func (c conversion) losesItems(n yaml.Node, was, is *schema.Type) bool {
	if n.Kind() == yaml.Sequence {
		return slices.ContainsFunc(slices.Collect(n.Children()), func(item yaml.Node) bool { return c.loses(item, was.Elem, is.Elem) })
	}
	if !is.Packed || is.Elem.Bits != was.Elem.Bits { // the digits are read in another way
		return was.Packed && is.Elem.Kind != schema.Float
	}
	return was.Elem.Kind == schema.Enum && is.Elem.Kind == schema.Enum && slices.ContainsFunc(inspector.Unpack(was.Elem, n.Text()), func(item *scene.Value) bool {
		number, _ := strconv.ParseInt(item.Text, 10, 64)
		return losesMember(number, was.Elem, is.Elem)
	})
}

// losesReference asks the object itself, or else the types: nothing is of two classes unless one derives from the other.
func (c conversion) losesReference(ref yaml.Ref, was, is *schema.Type) bool {
	if target := c.element.Asset().Resolve(ref); target != nil && c.now.TypeOf(target) != nil {
		return c.now.TypeOf(target).AssignableTo(is) == schema.No
	}
	mayBeRenamed := was.File != "" && is.File != ""
	return !mayBeRenamed && was.AssignableTo(is) == schema.No && is.AssignableTo(was) == schema.No
}

func isScalar(t *schema.Type) bool {
	return slices.Contains([]schema.Kind{schema.Bool, schema.Integer, schema.Float, schema.String, schema.Enum}, t.Kind)
}

func holdsText(t *schema.Type, text string) bool {
	number, err := strconv.ParseFloat(text, 64)
	switch {
	case t.Kind == schema.String:
		return true
	case err != nil || t.Kind == schema.Float:
		return err == nil
	case t.Kind == schema.Bool:
		return number == 0 || number == 1
	}
	least, limit := 0.0, math.Exp2(float64(t.Bits))
	if t.Signed {
		least, limit = -limit/2, limit/2
	}
	return number == math.Trunc(number) && least <= number && number < limit
}

// isBlank is true of what a new field has too: null, zero, or nothing.
func isBlank(n yaml.Node) bool {
	switch {
	case n.IsRef():
		return n.Ref().IsNull()
	case n.Kind() == yaml.Sequence:
		return n.Len() == 0
	case n.Kind() == yaml.Mapping:
		return n.Get("rid").Text() == scene.NullRID ||
			!slices.ContainsFunc(slices.Collect(n.Children()), func(field yaml.Node) bool { return field.Key() != "serializedVersion" && !isBlank(field) })
	}
	return n.Text() == "" || n.Text() == "0"
}

// losesMember reports whether a saved number now means something else.
func losesMember(number int64, was, is *schema.Type) bool {
	if !was.Flags || number <= 0 {
		return isRenumbered(number, was, is)
	}
	return slices.ContainsFunc(was.Members, func(m schema.EnumMember) bool {
		return m.Value > 0 && number&m.Value == m.Value && isRenumbered(m.Value, was, is)
	})
}

// isRenumbered reports whether the member that had a number has another, or is gone. One that was only renamed keeps its values.
func isRenumbered(number int64, was, is *schema.Type) bool {
	has := func(t *schema.Type, name string) bool {
		return slices.ContainsFunc(t.Members, func(m schema.EnumMember) bool { return m.Name == name })
	}
	var had, moved bool
	for _, m := range was.Members {
		if m.Value == number {
			if slices.Contains(is.Members, m) {
				return false
			}
			had, moved = true, moved || has(is, m.Name)
		}
	}
	renamed := slices.ContainsFunc(is.Members, func(m schema.EnumMember) bool { return m.Value == number && !has(was, m.Name) })
	return moved || had && !renamed && !is.Open
}
