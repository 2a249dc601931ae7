package edit

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// inCalls renames a method in UnityEvents and animation events.
func (m *memberRename) inCalls(files []string, old, name string) error {
	events := map[string][]model.Use{}
	var retargeting []string
	err := m.eachUse(files, model.Members(nil, []string{old}, model.Of(m.family...)), func(file string, use model.Use) {
		switch {
		case use.Kind == model.Event:
			events[file] = append(events[file], use)
		case use.Class == model.Class{}:
			m.warn("%s:%d calls %s on an object of an unknown class, and was left", file, use.Line, old)
		case use.Name.Exists():
			m.setScalar(file, use.Name, name)
			m.tell(file, use.Element, use.Property, old, name)
		}
	})
	for _, file := range files {
		if err == nil && len(events[file]) > 0 {
			err = m.inEvents(file, events[file])
		}
		if kind := project.KindOf(file); kind == project.Scene || kind == project.Prefab {
			retargeting = append(retargeting, file)
		}
	}
	if err == nil {
		err = m.write()
	}
	if err != nil {
		return err
	}
	return m.inRetargetedCalls(retargeting, old, name)
}

// inRetargetedCalls mends the listeners that an instance aims at another class than its prefab does, while it inherits the method's name.
// It comes after the rest is written. Each gets an override with the name that its target has.
func (m *memberRename) inRetargetedCalls(files []string, old, name string) error {
	has := func(t *schema.Type, method string) bool {
		return slices.ContainsFunc(t.Methods(), func(declared schema.Method) bool { return declared.Name == method })
	}
	var sets []Op
	err := m.eachUse(files, model.Members(nil, []string{old, name}, func(c model.Class) bool { return c.Type != nil }), func(file string, use model.Use) {
		other := map[string]string{old: name, name: old}[use.Listener.Method]
		if t := use.Class.Type; use.Kind == model.Call && !use.Name.Exists() && t != nil && !has(t, use.Listener.Method) && has(t, other) {
			sets = append(sets, Op{
				Op: "set", File: file, Object: fmt.Sprint("#", use.Element.Owner.ID), Component: fmt.Sprint("#", use.Element.ID),
				Property: use.Property, Value: json.RawMessage(strconv.Quote(other)),
			})
		}
	})
	for _, op := range sets {
		var ed *editor
		if err == nil {
			ed, err = m.enter(op.File)
		}
		if err == nil {
			err = ed.set(op)
		}
	}
	if err != nil {
		return err
	}
	return m.leave()
}

// mayReceive reports whether a message or an animation event can call the member.
func (m *memberRename) mayReceive() bool {
	return slices.ContainsFunc(m.family, func(t *schema.Type) bool { return receives(t, m.declared()) })
}

func receives(t *schema.Type, method string) bool {
	mayBeComponent := t.Kind == schema.Unknown || t.Extends("UnityEngine.Component")
	owner := declarer(t, method)
	return mayBeComponent && owner != nil && slices.ContainsFunc(owner.Declarations(method), func(d *csharp.Member) bool {
		return d.Kind == csharp.MethodMember && len(d.Params) <= 1
	})
}

// findRivals returns the other components that take a message or an event of the old name.
func (m *memberRename) findRivals() (rivals []*schema.Type) {
	types := m.snapshot.Types()
	for _, script := range types.Mentioning(m.old) {
		for _, t := range types.Declared(script) {
			if !m.isOurs(t) && receives(t, m.old) {
				rivals = append(rivals, t)
			}
		}
	}
	return rivals
}

// inEvents renames the animation events of one file. They name no class, so where another has the method too,
// the objects that play the clip decide.
func (m *memberRename) inEvents(file string, events []model.Use) error {
	if !m.mayReceive() {
		return nil
	}
	if rivals := m.rivals(); len(rivals) > 0 {
		switch ours, theirs, err := m.receiversOf(project.AssetOf(file)); {
		case err != nil:
			return err
		case ours && theirs != "":
			return m.leaveBehind(fmt.Sprintf("the events of %s call both %s and %s.%s", file, m, theirs, m.old), "give one of them a copy of the clip")
		case theirs != "":
			return nil
		case !ours:
			var names []string
			for _, t := range rivals {
				names = append(names, t.Name)
			}
			m.warn("the events of %s were left: %s has a method %s too, and no scene or prefab tells which is meant", file, prose.Few(names, 3), m.old)
			return nil
		}
	}
	for _, event := range events {
		m.setScalar(file, event.Name, m.name)
		m.tell(file, event.Element, event.Property, m.old, m.name)
	}
	return nil
}

// receiversOf tells whether an object that plays a clip has a component of the family, and names a rival that one has.
func (m *memberRename) receiversOf(clip string) (ours bool, theirs string, err error) {
	index, err := m.snapshot.Index(m.ctx)
	if err != nil {
		return false, "", err
	}
	guid, _ := m.snapshot.GUIDOf(clip)
	sources := []string{guid} // the clip, and the controllers that have it
	for _, file := range index.Reach(sources, project.Controller, project.OverrideController) {
		if kind := project.KindOf(file); kind == project.Controller || kind == project.OverrideController {
			controller, _ := m.snapshot.GUIDOf(file)
			sources = append(sources, controller)
		}
	}
	reader := m.snapshot.NewReader(model.ManyPrefabs)
	for _, name := range index.Reach(sources, project.Prefab) {
		file, unreadable := reader.Open(name)
		if unreadable != nil || !project.IsScene(name) && !project.IsPrefab(name) {
			continue
		}
		asset, unreadable := file.Asset()
		if unreadable != nil {
			continue
		}
		for _, class := range m.classesBeside(asset, sources) {
			if m.isOurs(class) {
				ours = true
			} else if receives(class, m.old) {
				theirs = class.Name
			}
		}
	}
	return ours, theirs, nil
}

// classesBeside returns those of the components on each object whose Animator or Animation has one of the sources.
func (m *memberRename) classesBeside(asset *scene.Asset, sources []string) (classes []*schema.Type) {
	isSource := func(v *scene.Value) bool { return v != nil && slices.Contains(sources, v.Ref.GUID) }
	plays := func(c *scene.Element) bool {
		if c.Type != "Animator" && c.Type != "Animation" && c.Doc != nil { // one of a model has no type
			return false
		}
		properties := c.Properties()
		clips := properties.Get("m_Animations")
		return isSource(properties.Get("m_Controller")) || clips != nil && slices.ContainsFunc(clips.Children, isSource)
	}
	for o := range asset.Objects() {
		if !slices.ContainsFunc(o.Components, plays) {
			continue
		}
		for _, c := range o.Components {
			if class := m.snapshot.TypeOf(c); class != nil {
				classes = append(classes, class)
			}
		}
	}
	return classes
}
