package show

import (
	"bytes"
	"encoding/json"
	"slices"

	"cc4u/internal/unity/scene"
)

// Report is the JSON of an asset. It is never paged.
type Report struct {
	Objects []Object    `json:"objects"`
	Others  []Component `json:"others,omitempty"` // what is on no GameObject
}

// Object is a GameObject.
type Object struct {
	Path       string      `json:"path"`
	Name       string      `json:"name"`
	ID         int64       `json:"id,string"`
	Active     bool        `json:"active"`
	Prefab     string      `json:"prefab,omitempty"` // on the root of an instance
	Opaque     bool        `json:"opaque,omitempty"`
	Properties *properties `json:"properties,omitempty"`
	Components []Component `json:"components"`
}

// Component is a component, or an object that is on no GameObject.
type Component struct {
	Type       string      `json:"type"`
	ID         int64       `json:"id,string"`
	Overrides  []string    `json:"overrides,omitempty"`
	Properties *properties `json:"properties,omitempty"`
}

// JSON lists the objects that Select picks. The one that Object names has its properties,
// as has everything in an asset with no hierarchy.
func JSON(asset *scene.Asset, o Options) (Report, error) {
	objects, err := Select(asset, o)
	if err != nil {
		return Report{}, err
	}
	var named *scene.Element
	if o.Object != "" {
		named, _ = asset.Find(o.Object) // Select has found it
	}
	report := Report{Objects: make([]Object, len(objects))}
	for i, object := range objects {
		report.Objects[i] = objectOf(object, named != nil && named.Owner == object)
	}
	for _, e := range asset.Others {
		if named == nil || named == e {
			report.Others = append(report.Others, componentOf(e, named == e || len(asset.Roots) == 0))
		}
	}
	return report, nil
}

func objectOf(o *scene.Object, detailed bool) Object {
	object := Object{
		Path: o.Path(), Name: o.Name, ID: o.ID, Active: o.Active, Opaque: o.Doc == nil,
		Properties: componentOf(o.Element, detailed).Properties, Components: make([]Component, len(o.Components)),
	}
	if o.Prefab != nil {
		object.Prefab = sourceName(o.Prefab)
	}
	for i, c := range o.Components {
		object.Components[i] = componentOf(c, detailed)
	}
	return object
}

func componentOf(e *scene.Element, detailed bool) Component {
	c := Component{Type: e.Type, ID: e.ID}
	if detailed {
		c.Properties = &properties{e.Asset(), Visible(e.Properties())}
		for _, override := range e.Overrides {
			c.Overrides = append(c.Overrides, override.Property)
		}
	}
	return c
}

// properties keep Unity's order, which a map would lose. A scalar is a string: only a script knows its type.
type properties struct {
	asset *scene.Asset
	value *scene.Value
}

type reference struct {
	Target string `json:"target"`
	ID     int64  `json:"fileID,string"`
	GUID   string `json:"guid,omitempty"`
}

func (p properties) MarshalJSON() ([]byte, error) {
	brackets := "{}"
	switch v := p.value; v.Kind {
	case scene.Text:
		return json.Marshal(v.Text)
	case scene.Reference:
		if v.Ref.IsNull() {
			return []byte("null"), nil
		}
		return json.Marshal(reference{p.asset.Describe(v.Ref), v.Ref.ID, v.Ref.GUID})
	case scene.Array:
		brackets = "[]"
	}
	parts := make([][]byte, len(p.value.Children))
	for i, child := range p.value.Children {
		part, err := properties{p.asset, child}.MarshalJSON()
		if err != nil {
			return nil, err
		}
		if parts[i] = part; p.value.Kind == scene.Struct {
			key, _ := json.Marshal(child.Key) // a string always encodes
			parts[i] = slices.Concat(key, []byte(":"), part)
		}
	}
	return slices.Concat([]byte(brackets[:1]), bytes.Join(parts, []byte(",")), []byte(brackets[1:])), nil
}
