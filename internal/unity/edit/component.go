package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// newComponent is a component that is on no object yet.
type newComponent struct {
	classID int
	class   *schema.Type // nil for a script that can't be read
	body    *scene.Value
	isCopy  bool // it has its values already, so it is not reset
}

func (ed *editor) addComponent(op Op) error {
	o, err := ed.findObject(op.Object)
	if err == nil {
		err = ed.requireModern()
	}
	switch {
	case err != nil:
		return err
	case op.Component == "":
		return errors.New(`give the "component": a built-in type, a script's name or its path`)
	case !isCertain(o.Element):
		return errOpaque(o)
	}
	var c newComponent
	if op.From != "" {
		c, err = ed.copyOf(op.From, op.Component)
	} else {
		c, err = ed.componentNamed(op.Component)
	}
	if err != nil {
		return err
	}
	id := ed.claim(o, c)
	if id == 0 {
		if id, err = ed.attach(o.ID, c, nil); err != nil {
			return err
		}
	}
	ed.noteMade(id)
	if err := ed.setFields(id, op); err != nil || ed.err != nil || c.isCopy || c.classID == scene.ClassMonoBehaviour {
		return err
	}
	ed.adviseOn(ed.asset.Element(id), c.class)
	return ed.attachURPData(o.ID, c.class)
}

func (ed *editor) bringAlong(object int64, c newComponent, pending []*schema.Type) error {
	id, err := ed.attach(object, c, pending)
	ed.broughtAlong = append(ed.broughtAlong, id)
	return err
}

// claim returns the component of c's class that this call has brought along, if the object can have no second one, or else 0.
// So a joint and its Rigidbody may be asked for in either order.
func (ed *editor) claim(o *scene.Object, c newComponent) int64 {
	if c.isCopy || c.class == nil || c.class.Exclusive() == nil {
		return 0
	}
	for _, e := range o.Components {
		if i := slices.Index(ed.broughtAlong, e.ID); i >= 0 && c.class.Is(ed.snapshot.TypeOf(e)) {
			ed.broughtAlong = slices.Delete(ed.broughtAlong, i, i+1)
			return e.ID
		}
	}
	return 0
}

// attachURPData adds the settings that URP's Inspector gives a new Camera or Light.
func (ed *editor) attachURPData(object int64, class *schema.Type) error {
	name := "UnityEngine.Rendering.Universal.UniversalAdditional" + class.Name + "Data"
	data := ed.snapshot.Types().Engine(name)
	if data == nil || ed.snapshot.RenderPipeline() != model.URP || ed.sibling(object, name) != nil {
		return nil
	}
	c, err := ed.componentOfClass(data)
	if err == nil {
		err = ed.bringAlong(object, c, nil)
	}
	return err
}

// attach also adds what the component requires, as the Editor does, and returns the component's ID.
// The pending classes are those that wait for this one, which may require them in turn.
func (ed *editor) attach(object int64, c newComponent, pending []*schema.Type) (int64, error) {
	switch {
	case c.classID == scene.ClassRectTransform && ed.object(object).Transform().Class == scene.ClassTransform:
		return ed.replaceTransform(ed.object(object), c.body)
	case c.classID == scene.ClassTransform || c.classID == scene.ClassRectTransform:
		return 0, fmt.Errorf("an object has exactly one Transform, and %s has a %s", ed.object(object).Path(), ed.object(object).Transform().Type)
	case c.class == nil:
		return ed.insertComponent(object, c.classID, c.body), nil
	}
	if err := ed.requireRoomFor(ed.object(object), c.class); err != nil {
		return 0, err
	}
	pending = append(pending, c.class)
	if err := ed.attachRequired(object, pending, false); err != nil {
		return 0, err
	}
	if !c.isCopy {
		if err := ed.reset(object, c); err != nil {
			return 0, err
		}
	}
	return ed.insertComponent(object, c.classID, c.body), ed.attachRequired(object, pending, true)
}

// companions come after the component that requires them, and the Inspector shows them as a part of it.
var companions = []string{"UnityEngine.ParticleSystemRenderer", "UnityEngine.VFX.VFXRenderer"}

// attachRequired adds what the last pending class requires and the object lacks: its companions, or else the others.
func (ed *editor) attachRequired(object int64, pending []*schema.Type, asCompanions bool) error {
	class := pending[len(pending)-1]
	for _, required := range class.Requires() {
		if ed.err != nil || slices.Contains(companions, required.FullName()) != asCompanions ||
			slices.ContainsFunc(pending, func(t *schema.Type) bool { return t.AssignableTo(required) == schema.Yes }) ||
			slices.ContainsFunc(ed.object(object).Components, func(e *scene.Element) bool { return ed.isA(e, required) == schema.Yes }) {
			continue
		}
		if kinds := ed.kindsOf(required); required.Abstract && len(kinds) > 0 {
			return fmt.Errorf("%s requires %s, which is abstract; first add one of %s", class, prose.A(required), strings.Join(kinds, ", "))
		}
		needed, err := ed.componentOfClass(required)
		if err == nil {
			err = ed.bringAlong(object, needed, pending)
		}
		if err != nil {
			return fmt.Errorf("%s requires %s, and %w", class, prose.A(required), err)
		}
	}
	return nil
}

// kindsOf names the built-in components that derive from a class.
func (ed *editor) kindsOf(class *schema.Type) (names []string) {
	for _, t := range ed.builtins() {
		if t.AssignableTo(class) == schema.Yes {
			names = append(names, t.Name)
		}
	}
	slices.Sort(names)
	return names
}

func (ed *editor) requireRoomFor(o *scene.Object, class *schema.Type) error {
	for _, e := range o.Components {
		if exclusive := class.Exclusive(); exclusive != nil && ed.isA(e, exclusive) == schema.Yes {
			return fmt.Errorf("%s already has %s, and Unity allows only one %s on an object", o.Path(), prose.A(e.Type), exclusive)
		}
		if other := ed.snapshot.TypeOf(e); other != nil && class.Conflicts(other) {
			return fmt.Errorf("%s already has %s, and Unity allows no %s beside that", o.Path(), prose.A(e.Type), class)
		}
	}
	return nil
}

// requireUnneeded refuses to remove the last component of a class that another on its object requires.
func (ed *editor) requireUnneeded(c *scene.Element) error {
	for _, other := range c.Owner.Components {
		class := ed.snapshot.TypeOf(other)
		if other == c || class == nil {
			continue
		}
		for _, required := range class.Requires() {
			isSpare := func(e *scene.Element) bool { return e != c && ed.isA(e, required) == schema.Yes }
			if ed.isA(c, required) == schema.Yes && !slices.ContainsFunc(c.Owner.Components, isSpare) {
				return fmt.Errorf("%s requires %s; remove that first", other.Type, prose.A(required))
			}
		}
	}
	return nil
}

// copyOf is the Inspector's Copy Component, from this file or, as "Assets/A.prefab > Child", from another.
func (ed *editor) copyOf(from, component string) (newComponent, error) {
	asset, address := ed.asset, from
	if file, inner := ed.splitName(from); ed.snapshot.Exists(file) && file != ed.path {
		other, err := ed.snapshot.Load(file)
		if err != nil {
			return newComponent{}, err
		}
		asset, address = other, inner
	} else if file == ed.path {
		address = inner
	} else if inner != "" {
		return newComponent{}, ed.errNoAsset(file)
	}
	source, err := ed.pick(asset, address, ed.class(scene.ClassGameObject))
	if err == nil && source.Owner != nil {
		source, err = ed.lookUpComponent(source.Owner, component)
	}
	switch {
	case err != nil:
		return newComponent{}, err
	case source.Owner == nil:
		return newComponent{}, fmt.Errorf("%s is a %s, which is no component", from, source.Type)
	case source.Doc == nil || !source.Doc.Body.Get("m_GameObject").Exists() || !source.Doc.Body.Get("m_PrefabAsset").Exists():
		return newComponent{}, fmt.Errorf("%s has no %s in a form that can be copied", from, component)
	}
	body := source.Properties()
	if slices.ContainsFunc(body.Children, func(field *scene.Value) bool { return strings.Contains(field.Key, ".") }) {
		return newComponent{}, fmt.Errorf("%s has overrides that only the Editor can apply; copy from its prefab", from)
	}
	if asset != ed.asset {
		withoutLocalRefs(body)
	}
	for _, link := range []string{"m_CorrespondingSourceObject", "m_PrefabInstance", "m_PrefabAsset"} {
		if field := body.Get(link); field != nil {
			field.Ref = yaml.Ref{}
		}
	}
	return newComponent{classID: source.Class, class: ed.snapshot.TypeOf(source), body: body, isCopy: true}, nil
}

func withoutLocalRefs(v *scene.Value) {
	if v.Ref.IsLocal() {
		v.Ref = yaml.Ref{}
	}
	for _, child := range v.Children {
		withoutLocalRefs(child)
	}
}
