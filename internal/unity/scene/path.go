package scene

import (
	"strconv"
	"strings"
)

// Step is one part of a property path.
type Step struct {
	Kind  StepKind
	Key   string // a field's name, or a managed reference's rid
	Index int
}

// StepKind says what a Step goes to.
type StepKind uint8

// The kinds of step.
const (
	Field   StepKind = iota // name
	Item                    // Array.data[3], or [3] after a name
	Size                    // Array.size
	Managed                 // managedReferences[rid], the data of a [SerializeReference] object
)

// ParsePath splits a property path such as m_Materials.Array.data[0], or its short form m_Materials[0].
func ParsePath(path string) []Step {
	var steps []Step
	path = strings.ReplaceAll(path, ".Array.data[", "[")
	path, isSize := strings.CutSuffix(path, ".Array.size")
	for part := range strings.SplitSeq(path, ".") {
		name, indexes, _ := strings.Cut(part, "[")
		if name == "managedReferences" && indexes != "" {
			steps = append(steps, Step{Kind: Managed, Key: strings.TrimSuffix(indexes, "]")})
			continue
		}
		items, ok := parseIndexes(indexes)
		if !ok {
			name = part
		}
		steps = append(append(steps, Step{Key: name}), items...)
	}
	if isSize {
		steps = append(steps, Step{Kind: Size})
	}
	return steps
}

func parseIndexes(text string) (items []Step, ok bool) {
	if text == "" {
		return nil, true
	}
	for digits := range strings.SplitSeq(strings.TrimSuffix(text, "]"), "][") {
		index, err := strconv.Atoi(digits)
		if err != nil || index < 0 {
			return nil, false
		}
		items = append(items, Step{Kind: Item, Index: index})
	}
	return items, true
}

// Follow returns the value at the end of the steps, or nil. A Size step gives the array.
func (v *Value) Follow(steps []Step) *Value {
	for _, step := range steps {
		switch {
		case v == nil:
		case step.Kind == Field:
			v = v.Get(step.Key)
		case step.Kind == Managed:
			v = v.Registry().Entry(step.Key).Get("data")
		case v.Kind != Array || (step.Kind == Item && step.Index >= len(v.Children)):
			return nil
		case step.Kind == Item:
			v = v.Children[step.Index]
		}
	}
	return v
}
