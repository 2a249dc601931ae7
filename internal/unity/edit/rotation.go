package edit

import (
	"fmt"
	"math"
	"strconv"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
)

// assignEuler turns a Transform, and keeps the angles that its Inspector shows in step.
func (a *assignment) assignEuler(rotation inspector.Property, in inspector.Input) error {
	turned, degrees, err := rotation.ReadEuler(in)
	if err == nil {
		err = a.assignFields(rotation, turned)
	}
	if hint := a.whole.Child(inspector.EulerHintKey); err == nil && hint.Value != nil {
		err = a.assignFields(hint, degrees)
	}
	return err
}

// quaternionAt is where an operation changed one.
type quaternionAt struct {
	element int64
	path    string
}

// watchRotation judges a quaternion that is given whole. One that is given in parts, perhaps by several
// operations, is judged after the last.
func (a *assignment) watchRotation(to inspector.Property) {
	switch {
	case to.IsEngine("Quaternion"):
		a.followUps = append(a.followUps, func() error {
			err := requireRotation(to)
			if err != nil && isZero(leafAt(to.Element.Properties(), to.Path)) && isZero(to.Value) {
				return nil // Unity saves a script's quaternion as zero until it is set
			}
			a.warnOfLength(to)
			return err
		})
	case to.Parent != nil && to.Parent.IsEngine("Quaternion") && a.given[to.Parent.Value] == passedThrough:
		a.followUps = append(a.followUps, func() error { return requireNoDegrees(*to.Parent) })
		a.quaternions = append(a.quaternions, quaternionAt{to.Element.ID, to.Parent.Path})
	}
}

func (ed *editor) requireRotations() error {
	for _, at := range ed.quaternions {
		if e := ed.asset.Element(at.element); e != nil {
			q := ed.propertiesOf(e).At(at.path)
			if err := requireRotation(q); err != nil {
				return fmt.Errorf("nothing was changed: %w", err)
			}
			ed.warnOfLength(q)
		}
	}
	return nil
}

// warnOfLength catches degrees in a script's quaternion, which may on purpose be no rotation.
func (ed *editor) warnOfLength(q inspector.Property) {
	const slack = 0.01 // for parts that were typed with few digits
	if length, isKnown := inspector.Length(q.Value); isKnown && math.Abs(length-1) > slack {
		ed.warn("%s has the length %.3g, and a rotation has 1; for degrees give three angles, as [0, 90, 0]", q.Path, length)
	}
}

func isZero(quaternion *scene.Value) bool {
	length, isKnown := inspector.Length(quaternion)
	return isKnown && length == 0
}

func requireRotation(q inspector.Property) error {
	if isZero(q.Value) {
		return q.Refusal("can't be all zero, which is no rotation at all; an object that is not turned has [0, 0, 0, 1]")
	}
	return requireNoDegrees(q)
}

func requireNoDegrees(q inspector.Property) error {
	if !q.IsRotation() || q.Value == nil || q.Kind != scene.Struct {
		return nil
	}
	for _, part := range q.Children {
		if n, _ := strconv.ParseFloat(part.Text, 64); math.Abs(n) > 1+inspector.UnitSlack {
			return q.Refusal("has parts from -1 to 1, not degrees; set it to three angles, as [0, 90, 0], or set localEulerAngles.%s", part.Key)
		}
	}
	return nil
}
