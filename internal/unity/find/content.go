package find

import (
	"regexp"
	"slices"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// eachValue visits the outermost values below a property that are wanted, as Unity would load them: with the fields
// that a script has gained, and without those that it has lost. It looks up the types only on the way to one.
func eachValue(p inspector.Property, wanted func(*scene.Value) bool, visit func(inspector.Property)) {
	descend := func(child inspector.Property) {
		if wanted(child.Value) {
			visit(child)
		} else {
			eachValue(child, wanted, visit)
		}
	}
	for i, value := range p.Children {
		if p.Parent == nil && p.IsBookkeeping(value) || !holdsAny(value, wanted) {
			continue
		}
		if child := p.Part(i); !isDropped(child) && !isSuperseded(child) {
			descend(child)
		}
	}
	if p.Type == nil || p.Type.File == "" || p.Kind != scene.Struct {
		return
	}
	for _, f := range p.Type.Fields() {
		if f.File == "" || f.Conditional || p.Get(f.Name) != nil {
			continue
		}
		if child := p.Child(f.Name); child.Former() == nil {
			if child = child.Holding(child.Loaded()); child.Value != nil {
				descend(child)
			}
		}
	}
}

// isSuperseded is true of a value under a field's former name, where the file has the present name too.
func isSuperseded(p inspector.Property) bool {
	return p.Field != nil && p.Parent.Kind == scene.Struct && p.Field.Name != p.Key && p.Parent.Get(p.Field.Name) != nil
}

func holdsAny(v *scene.Value, wanted func(*scene.Value) bool) bool {
	return wanted(v) || slices.ContainsFunc(v.Children, func(child *scene.Value) bool { return holdsAny(child, wanted) })
}

// textTerm finds a part of any string, names included, in any letter case.
func textTerm(typed string) (*term, error) {
	pattern := regexp.MustCompile("(?i)" + regexp.QuoteMeta(strings.ToValidUTF8(typed, "?")))
	isWanted := func(v *scene.Value) bool { return len(v.Text) >= len(typed) && pattern.MatchString(v.Text) }
	return &term{level: ofContent, marker: textMarker(typed), test: func(p *part) (verdict, Values) {
		var values Values
		if p.IsTransform() {
			return no, nil
		}
		eachValue(p.properties(), isWanted, func(found inspector.Property) {
			if found.Is(schema.String) || !found.Known() && !looksLikeData(found.Text) {
				values = append(values, Value{nameOf(found), around(found.Text, pattern.FindStringIndex(found.Text)[0])})
			}
		})
		return verdictOf(len(values) > 0), values
	}}, nil
}

// looksLikeData is true of a number, a GUID and a packed list.
func looksLikeData(text string) bool {
	const leastDigits = 8
	return inspector.IsNumber(text) || len(text) >= leastDigits && strings.Trim(text, "0123456789abcdef") == ""
}

// around drops the start of a long text, so that what was found at an offset is not cut off.
func around(text string, offset int) string {
	const lead = 30
	if before := []rune(text[:offset]); len(before) > 2*lead && len(text) > maxValueRunes {
		text = inspector.Ellipsis + string(before[len(before)-lead:]) + text[offset:]
	}
	return shortened(text)
}
