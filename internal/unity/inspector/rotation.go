package inspector

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/scene"
)

// A Transform saves its rotation as a quaternion, and beside it the angles that the Inspector shows for that.
const (
	RotationKey  = "m_LocalRotation"
	EulerHintKey = "m_LocalEulerAnglesHint"
)

const (
	eulerPrefix = "Euler("
	halfDegree  = math.Pi / 360
	// UnitSlack is how far rounding may leave a quaternion, or a part of one, from a length of 1.
	UnitSlack = 0.001
)

var axes = []string{"x", "y", "z", "w"}

type (
	quaternion [4]float64
	euler      [3]float64 // degrees
)

// quaternion turns about z, then x, then y, as Unity does.
func (e euler) quaternion() quaternion {
	sx, cx := math.Sincos(e[0] * halfDegree)
	sy, cy := math.Sincos(e[1] * halfDegree)
	sz, cz := math.Sincos(e[2] * halfDegree)
	return quaternion{cy*sx*cz + sy*cx*sz, sy*cx*cz - cy*sx*sz, cy*cx*sz - sy*sx*cz, cy*cx*cz + sy*sx*sz}
}

func (q quaternion) euler() euler {
	length := q.length()
	x, y, z, w := q[0]/length, q[1]/length, q[2]/length, q[3]/length
	sine := 2 * (w*x - y*z)
	radians := euler{math.Asin(sine), math.Atan2(2*(w*y+x*z), 1-2*(x*x+y*y)), math.Atan2(2*(w*z+x*y), 1-2*(x*x+z*z))}
	if math.Abs(sine) > 1-1e-10 { // straight up or down, where y and z turn about one axis
		radians = euler{math.Copysign(math.Pi/2, sine), math.Atan2(2*(w*y-x*z), 1-2*(y*y+z*z)), 0}
	}
	return euler{round(radians[0]/2/halfDegree, 3), round(radians[1]/2/halfDegree, 3), round(radians[2]/2/halfDegree, 3)}
}

func (q quaternion) length() float64 { return math.Sqrt(q.dot(q)) }

func (q quaternion) dot(r quaternion) float64 { return q[0]*r[0] + q[1]*r[1] + q[2]*r[2] + q[3]*r[3] }

// turnsLike allows about a thousandth of a degree.
func (q quaternion) turnsLike(r quaternion) bool {
	return math.Abs(q.dot(r))/q.length()/r.length() > 1-1e-10
}

func round(n float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	if n = math.Round(n*scale) / scale; n == 0 {
		return 0 // and not -0
	}
	return n
}

func formatFloat(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func parseFinite(text string) (float64, bool) {
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil && math.Abs(n) <= math.MaxFloat32
}

func readAxes(v *scene.Value, into []float64) (ok bool) {
	for i := range into {
		if into[i], ok = parseFinite(v.Get(axes[i]).String()); !ok {
			return false
		}
	}
	return true
}

func writeAxes(numbers []float64) Input {
	in := Members()
	for i, n := range numbers {
		in.Children = append(in.Children, number(formatFloat(n)).As(axes[i]))
	}
	return in
}

// Length returns a quaternion's, unless a part of it is unknown.
func Length(v *scene.Value) (float64, bool) {
	var q quaternion
	ok := readAxes(v, q[:])
	return q.length(), ok
}

// IsRotation reports whether the property is a Transform's own.
func (p Property) IsRotation() bool { return p.Path == RotationKey && p.Element.IsTransform() }

// angles prefers the ones that were typed into the Inspector, as long as they still give the rotation.
func angles(p Property) (euler, bool) {
	var q quaternion
	if !readAxes(p.Value, q[:]) || math.Abs(q.length()-1) > UnitSlack {
		return euler{}, false
	}
	var hint euler
	if p.IsRotation() && readAxes(p.Parent.Get(EulerHintKey), hint[:]) && hint.quaternion().turnsLike(q) {
		return hint, true
	}
	return q.euler(), true
}

func rotationWords(p Property) string {
	e, ok := angles(p)
	if !ok {
		return ""
	}
	return fmt.Sprintf("%s%s, %s, %s)", eulerPrefix, formatFloat(e[0]), formatFloat(e[1]), formatFloat(e[2]))
}

func namesEulerAngles(typed string) bool {
	return len(nearest.Same(typed, []string{"localEulerAngles", "eulerAngles", "euler"})) > 0
}

// EulerAngles takes a path and a value that may be meant for a Transform's angles, as localEulerAngles.y and rotation.y are.
// It returns the angles for the rotation as a whole.
func (p Property) EulerAngles(steps []scene.Step, in Input) (angles Input, note string, ok bool) {
	typed := steps[0].Key
	if !p.Element.IsTransform() || len(steps) > 2 {
		return in, "", false
	}
	if in = withParts(in); len(steps) == 2 {
		in = Members(in.As(steps[1].Key))
	}
	if isInspectors := strings.EqualFold(typed, "rotation") && in.Kind == Object && !hasW(in); !isInspectors && !namesEulerAngles(typed) {
		return in, "", false
	}
	if note = p.localNote(typed, RotationKey); !namesEulerAngles(typed) && withinUnit(in) {
		note = fmt.Sprintf("%q was taken as Euler angles; the parts of the quaternion are under %s", typed, RotationKey)
	}
	return in, note, true
}

// eulerAngle finds one of a Transform's angles by the paths that EulerAngles takes.
func (p Property) eulerAngle(steps []scene.Step) (Property, bool) {
	if _, _, ok := p.EulerAngles(steps, Input{}); !ok || len(steps) != 2 {
		return p, false
	}
	e, isKnown := angles(p.Child(RotationKey))
	axis := slices.Index(axes[:len(e)], strings.ToLower(steps[1].Key))
	if !isKnown || axis < 0 {
		return p, false
	}
	return p.below("localEulerAngles." + axes[axis]).holdingText(formatFloat(e[axis])), true
}

func hasW(in Input) bool {
	return slices.ContainsFunc(in.Children, func(part Input) bool { return strings.EqualFold(part.Key, "w") })
}

// withParts reads a list or a struct that was given as text.
func withParts(in Input) Input {
	if parsed, err := parseFlow(in.Text); err == nil {
		return parsed
	}
	return in
}

func withinUnit(in Input) bool {
	return !slices.ContainsFunc(in.Children, func(part Input) bool {
		n, _ := parseFinite(part.Text)
		return math.Abs(n) > 1+UnitSlack
	})
}

// IsEuler reports whether an input for a quaternion gives angles: three numbers, or some of x, y and z
// that are too large for a quaternion's.
func IsEuler(in Input) bool {
	in = withParts(in)
	return strings.HasPrefix(in.Text, eulerPrefix) || in.Kind == List && len(in.Children) == len(euler{}) || in.Kind == Object && !hasW(in) && !withinUnit(in)
}

// ReadEuler returns the quaternion for some angles, and all three of those. An angle that is left out stays as it is,
// and so does a rotation that the angles already describe.
func (p Property) ReadEuler(in Input) (rotation, degrees Input, err error) {
	if inner, ok := strings.CutPrefix(in.Text, eulerPrefix); ok {
		in.Text = "[" + strings.TrimSuffix(inner, ")") + "]"
	}
	in = withParts(in)
	old, isKnown := angles(p)
	e := old
	if len(in.Children) != len(e) && (in.Kind != Object || !isKnown) {
		return in, in, p.Refusal("takes three Euler angles in degrees, as [0, 90, 0]")
	}
	for i, part := range in.Children {
		if in.Kind == Object {
			i = slices.Index(axes[:len(e)], strings.ToLower(part.Key))
		}
		n, ok := parseFinite(part.Text)
		if i < 0 || !ok {
			return in, in, p.Refusal("takes the Euler angles x, y and z as numbers, not %s", strings.TrimPrefix(part.Key+": "+part.String(), ": "))
		}
		e[i] = n
	}
	if isKnown && e == old {
		rotation = Members()
		for _, part := range p.Children {
			rotation.Children = append(rotation.Children, Input{Key: part.Key, Kind: String, Text: part.Text})
		}
		return rotation, Members(), nil
	}
	q := e.quaternion()
	for i := range q {
		q[i] = round(q[i], 7)
	}
	return writeAxes(q[:]), writeAxes(e[:]), nil
}

func readRotation(p Property, in Input) (_ Input, note string, err error) {
	switch {
	case IsEuler(in):
		in, _, err = p.ReadEuler(in)
	case in.Kind == Object && len(in.Children) == len(euler{}) && in.Children[2].Key == "z":
		note = p.Path + ": x, y and z were taken as parts of the quaternion; give Euler angles as a list"
	case in.Kind != Object && len(in.Children) != len(quaternion{}):
		err = p.Refusal("takes Euler angles, as [0, 90, 0], or the 4 numbers of a quaternion")
	}
	return in, note, err
}
