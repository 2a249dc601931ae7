package edit

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// assignment is one operation's change to the properties of one element.
type assignment struct {
	*editor
	whole inspector.Property

	given map[*scene.Value]extent
	// A shapeless value is of an unknown type and has no form yet. An invented struct takes its fields from the input alone.
	// An assumed value stands in for an initialiser that can't be worked out.
	shapeless, invented, assumed map[*scene.Value]bool
	patterns                     []pattern
	followUps                    []func() error // what depends on several fields
	// managed has the ids of the [SerializeReference] objects that were in use at the start (true) or have been made since (false).
	managed map[string]bool
}

// extent is how much of a value the operation gave.
type extent uint8

const (
	notGiven      extent = iota
	passedThrough        // something below it
	assigned
)

func (ed *editor) assignmentTo(e *scene.Element, properties *scene.Value) *assignment {
	whole := inspector.Of(ed.snapshot, e, properties)
	whole.Value = properties // and not a copy
	return &assignment{
		editor: ed, whole: whole, given: map[*scene.Value]extent{}, managed: properties.Registry().Reached(properties),
		shapeless: map[*scene.Value]bool{}, invented: map[*scene.Value]bool{}, assumed: map[*scene.Value]bool{},
	}
}

// finish must follow the last assign.
func (a *assignment) finish() error {
	a.resetPatterns()
	for _, followUp := range a.followUps {
		if err := followUp(); err != nil {
			return err
		}
	}
	return a.settleManaged()
}

// assign converts an input to the form that a property's type has, or where that is unknown the form that the file has.
func (a *assignment) assign(to inspector.Property, in inspector.Input) error {
	a.given[to.Value] = assigned
	if a.shapeless[to.Value] {
		if err := a.takeShape(to, in); err != nil {
			return err
		}
	}
	if to.IsRotation() && inspector.IsEuler(in) {
		return a.assignEuler(to, in)
	}
	if id, position := to.SortingLayer(); id.Value != nil && in.Kind == inspector.String && !inspector.IsNumber(in.Text) {
		to, a.given[id.Value] = id, assigned
		if position.Value != nil {
			defer func() { position.Text = id.SortingPosition() }()
		}
	}
	in, note, err := to.Read(in)
	if err != nil {
		return err
	}
	a.note(note)
	a.watchRotation(to)
	a.watchCurve(to)
	a.watchBuildScene(to)
	switch {
	case isManaged(to):
		return a.assignManaged(to, in)
	case to.Kind == scene.Reference:
		return a.assignReference(to, in)
	case to.IsPacked(), to.Element.Instance != nil && to.Is(schema.List) && to.Type.Packed:
		return a.assignPacked(to, in)
	case to.Kind == scene.Array, to.Is(schema.List):
		return a.assignItems(to, in)
	case to.Kind == scene.Struct:
		return a.assignFields(to, in)
	}
	return assignScalar(to, in)
}

// takeShape gives a value of unknown form that of the input.
func (a *assignment) takeShape(to inspector.Property, in inspector.Input) error {
	_, isText := explicitText(in)
	isName := in.Kind == inspector.String && in.Text != ""
	switch {
	case isText:
	case in.Kind == inspector.Null, isExplicitReference(in), isName && a.namesInstanceOf(in.Text, to.Type):
		to.Kind = scene.Reference
	case in.Kind == inspector.List:
		to.Kind = scene.Array
	case in.Kind == inspector.Object:
		to.Kind, a.invented[to.Value] = scene.Struct, true
	case isName && a.namesSomething(in.Text):
		return fmt.Errorf(`the type of %s is unknown, so %q could be a text or a reference; for a reference write {"ref": %[2]q}`, to.Path, in.Text)
	case to.Type != nil && in.Kind == inspector.String && !inspector.IsNumber(in.Text):
		return fmt.Errorf(`%s is a %s, whose declaration is not at hand; give an enum as its number, or a reference as {"ref": %q}`, to.Path, to.Type, in.Text)
	}
	delete(a.shapeless, to.Value)
	if to.Type != nil && to.Kind != scene.Reference {
		a.warn("%s is a %s, whose declaration is not at hand, so it was written as given", to.Path, to.Type)
	}
	return nil
}

// assignFields sets the fields that the input has, and leaves the others. A vector may be given as a list.
func (a *assignment) assignFields(to inspector.Property, in inspector.Input) error {
	parts := vectorParts(to)
	switch {
	case to.Get("m_Texture") != nil && to.Get("m_Scale") != nil && (in.Kind != inspector.Object || isExplicitReference(in)): // a material's texture
		in = inspector.Members(in.As("m_Texture"))
	case in.Kind == inspector.List && parts != nil && len(in.Children) == len(parts):
		for i := range in.Children {
			in.Children[i].Key = parts[i]
		}
	case in.Kind != inspector.Object && parts != nil:
		return to.Refusal("takes a list of %d numbers, or an object with some of the fields %s", len(parts), strings.Join(parts, ", "))
	case in.Kind != inspector.Object:
		return to.Refusal("takes an object with some of the fields %s, not %s", strings.Join(to.Names(), ", "), in)
	}
	return a.assignMembers(to, in)
}

func (a *assignment) assignMembers(to inspector.Property, in inspector.Input) error {
	for _, member := range in.Children {
		if member.Key == inspector.VersionKey && to.Parent != nil && to.Known() && to.Get(member.Key).String() == member.Text {
			continue // diff prints it with the fields
		}
		field, err := a.field(to, member.Key)
		if err == nil {
			err = a.assign(field, member)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// vectorParts returns the keys of a struct that a list may stand for, in their own order whatever order an instance has them in.
func vectorParts(p inspector.Property) (keys []string) {
	if inspector.IsVector(p.Type) {
		for _, f := range p.Type.Fields() {
			keys = append(keys, f.Name)
		}
		return keys
	}
	const mostParts = 4
	switch keys = inspector.Keys(p.Value); {
	case len(keys) > mostParts || len(strings.Join(keys, "")) != len(keys):
		return nil
	case len(keys) == mostParts && slices.Contains(keys, "w"):
		return []string{"x", "y", "z", "w"}
	}
	return keys
}
