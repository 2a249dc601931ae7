package edit

import (
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// fitting is how the Editor sizes a new component to what its object draws.
type fitting struct {
	is2D  bool
	field string // the one that a warning is about; none for what is no collider
	apply func(body *scene.Value, to bounds)
}

var fittings = map[string]fitting{
	"BoxCollider": {field: "m_Size", apply: func(body *scene.Value, to bounds) {
		putAxes(body, "m_Center", to.center)
		putAxes(body, "m_Size", to.size)
	}},
	"SphereCollider": {field: "m_Radius", apply: func(body *scene.Value, to bounds) {
		putAxes(body, "m_Center", to.center)
		put(body, "m_Radius", floatValue(max(to.size[0], to.size[1], to.size[2])/2))
	}},
	"CapsuleCollider": {field: "m_Height", apply: func(body *scene.Value, to bounds) {
		putAxes(body, "m_Center", to.center)
		put(body, "m_Radius", floatValue(max(to.size[0], to.size[2])/2))
		put(body, "m_Height", floatValue(to.size[1]))
	}},
	"HingeJoint":        {apply: anchorAtTop},
	"SpringJoint":       {apply: anchorAtTop},
	"CharacterJoint":    {apply: anchorAtTop},
	"ConfigurableJoint": {apply: anchorAtTop},
	"BoxCollider2D":     {is2D: true, field: "m_Size", apply: cover2D},
	"CapsuleCollider2D": {is2D: true, field: "m_Size", apply: cover2D},
	"CircleCollider2D": {is2D: true, field: "m_Radius", apply: func(body *scene.Value, to bounds) {
		putAxes(body, "m_Offset", to.center)
		put(body, "m_Radius", floatValue(max(to.size[0], to.size[1])/2))
	}},
	// The Editor traces the sprite's outline.
	"PolygonCollider2D": {is2D: true, field: "m_Points"},
}

func anchorAtTop(body *scene.Value, to bounds) {
	putAxes(body, "m_Anchor", vector{to.center[0], to.center[1] + to.size[1]/2, to.center[2]})
}

func cover2D(body *scene.Value, to bounds) {
	putAxes(body, "m_Offset", to.center)
	putAxes(body, "m_Size", to.size)
}

// putAxes sets those of x, y and z that a field has.
func putAxes(body *scene.Value, key string, v vector) {
	for i, axis := range axes {
		put(body.Get(key), axis, floatValue(v[i]))
	}
}

func (ed *editor) fit(object int64, c newComponent) {
	f := fittings[c.class.Name]
	if f.apply == nil || c.classID == scene.ClassMonoBehaviour {
		return
	}
	if to, known := ed.boundsOf(ed.drawerOf(object, f.is2D)); known {
		f.apply(c.body, to)
	}
}

// reportFit has the result show a collider's fitted size. It warns of one that only the Editor could fit, and that was given no size.
func (ed *editor) reportFit(e *scene.Element, class *schema.Type) {
	f := fittings[class.Name]
	if f.field == "" {
		return
	}
	drawer := ed.drawerOf(e.Owner.ID, f.is2D)
	if _, known := ed.boundsOf(drawer); known && f.apply != nil {
		ed.given[e.ID] = append(ed.given[e.ID], f.field)
	} else if drawer != nil && inspector.Of(ed.snapshot, e, e.Properties()).Child(f.field).IsDefault() {
		ed.warn("the Editor would fit the %s to the shape of the %s, which can't be read here; it has its default %s, so set that", class, drawer.Type, f.field)
	}
}
