package merge

import (
	"slices"
	"strings"

	"cc4u/internal/unity/yaml"
)

// A clip saves each curve twice: for playing, and further down, axis by axis, for the Animation window.

// curve merges a curve as one value, and makes the window's copies follow a conflict about the one that plays.
func (m *merger) curve(at place, n nodes) piece {
	name := curveName(at.field, n[slices.IndexFunc(n[:], yaml.Node.Exists)])
	if side, disputed := m.curves[name]; disputed {
		return pieceOf(n[side])
	}
	side, settled := m.withoutNoise(at, n)
	if !settled {
		side = m.decide(&dispute{kind: bothChangedCurve, at: at, nodes: single(n), detail: name.String()}).side()
		m.curves[name] = side
	}
	return pieceOf(n[side])
}

// curveID is the same for all the copies and axes of a curve.
type curveID struct {
	clip                    int64
	path, property, classID string
}

func curveName(list string, curve yaml.Node) curveID {
	id := curveID{curve.Document().ID, curve.Get("path").Text(), curve.Get("attribute").Text(), curve.Get("classID").Text() + refKey(curve.Get("script"))}
	switch vector := wholeValue(id.property); {
	case list == "m_PositionCurves", vector == "m_LocalPosition":
		id.property, id.classID = "position", ""
	case list == "m_ScaleCurves", vector == "m_LocalScale":
		id.property, id.classID = "scale", ""
	case id.property == "", vector == rotationKey, strings.Contains(vector, "EulerAngles"):
		id.property, id.classID = "rotation", ""
	}
	return id
}

func (id curveID) String() string { return strings.TrimSpace(id.path + " " + id.property) }
