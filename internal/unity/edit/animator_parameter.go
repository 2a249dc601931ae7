package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

const parameterList = "m_AnimatorParameters"

var parameterProperties = []string{"name", "type", "value", "default", "defaultValue", "defaultFloat", "defaultInt", "defaultBool"}

func (ed *editor) addParameter(op Op) error {
	c, _, err := ed.requireGraph(op)
	if err != nil {
		return err
	}
	if op.Name == "" || op.Type == "" {
		return errors.New(`give the "name" and the "type", as in {"op": "add_parameter", "name": "Jump", "type": "trigger"}`)
	}
	kind, err := animation.ParseParameterType(op.Type)
	if err = cmp.Or(err, requireFreeName(animation.KindParameter, op.Name, animation.Addresses(c.Parameters))); err != nil {
		return err
	}
	item := ed.newItem(c.Element, parameterList)
	item.Get("m_Name").Text, item.Get("m_Type").Text, item.Get("m_Controller").Ref.ID = op.Name, strconv.Itoa(int(kind)), c.ID
	ed.revise(c.ID, func(body *scene.Value) { appendTo(body, parameterList, item) })
	if op.Value == nil || ed.err != nil {
		return ed.err
	}
	in, err := inspector.ParseJSON(op.Value)
	if err != nil || in.Kind == inspector.Null {
		return err
	}
	return ed.setInParameter(ed.graph().Parameters[len(c.Parameters)], "value", in)
}

func (ed *editor) setInParameter(p *animation.Parameter, property string, in inspector.Input) error {
	c := ed.graph()
	switch {
	case isOneOf(property, "name"):
		return ed.renameParameter(c, p, in.Text)
	case isOneOf(property, "type"):
		kind, err := animation.ParseParameterType(in.Text)
		if err != nil || kind == p.Type {
			return err
		}
		misfits := slices.DeleteFunc(c.Mentions(p.Name), func(m animation.Mention) bool { return !m.Used || m.Suits(kind) })
		if len(misfits) > 0 {
			return fmt.Errorf("as a %s, %s would not suit %s; change those first", kind, p.Name, usersIn(c, misfits))
		}
		ed.commit(ed.draft.Merge(p.Node.Get("m_Type"), text("", strconv.Itoa(int(kind))))...)
		return nil
	case isOneOf(property, "value", "default", "defaultValue", p.Type.DefaultField()):
		return ed.setAt(c.ID, fmt.Sprintf("%s[%d].", parameterList, p.Index), p.Type.DefaultField(), in)
	}
	return fmt.Errorf("the parameter %s has no property %q, only name, type and value", p.Name, property)
}

func usersIn(c *animation.Controller, mentions []animation.Mention) string {
	var users []string
	for _, m := range mentions {
		users = append(users, m.Describe(c))
	}
	return prose.List(slices.Compact(users), maxUsersNamed)
}

func (ed *editor) renameParameter(c *animation.Controller, p *animation.Parameter, name string) error {
	if name == p.Name {
		return nil
	}
	if err := requireFreeName(animation.KindParameter, name, animation.Addresses(c.Parameters)); err != nil {
		return err
	}
	edits := []patch.Edit{ed.draft.Replace(p.Node.Get("m_Name"), text("", name))}
	for _, m := range c.Mentions(p.Name) {
		edits = append(edits, ed.draft.Replace(m.Node, text("", name)))
	}
	ed.commit(edits...)
	if len(ed.original.Docs) > 0 {
		ed.warn(`scripts, clips and behaviours that name %q were not changed; the operation "rename", with the "target" %q, changes those too`, p.Name, ed.path+" > "+p.Name)
	}
	return nil
}

func (ed *editor) removeParameter(op Op) error {
	c, _, err := ed.requireGraph(op)
	if err != nil {
		return err
	}
	p, err := c.FindParameter(cmp.Or(op.Name, op.Object))
	if err != nil {
		return err
	}
	return ed.dropParameter(c, p, op.Force)
}

// dropParameter with force takes the parameter's conditions along, as the Editor does.
func (ed *editor) dropParameter(c *animation.Controller, p *animation.Parameter, force bool) error {
	uses := slices.DeleteFunc(c.Mentions(p.Name), func(m animation.Mention) bool { return !m.Used })
	if len(uses) > 0 && !force {
		return fmt.Errorf(`%s is still used by %s; change those first, or add "force": true to remove its conditions too`, p.Name, usersIn(c, uses))
	}
	ed.commit(ed.draft.RemoveItems(c.Doc.Body.Get(parameterList), func(i int, _ yaml.Node) bool { return i == p.Index })...)
	for _, use := range uses {
		switch key := use.Node.Key(); {
		case use.In.Class == animation.ClassBlendTree:
			ed.warn("the blend tree #%d still names %s, and needs another parameter", use.In.ID, p.Name)
		case strings.HasSuffix(key, "Parameter"):
			ed.revise(use.In.ID, func(body *scene.Value) { body.Get(key).Text, body.Get(key+"Active").Text = "", "0" })
		default:
			ed.revise(use.In.ID, func(body *scene.Value) {
				list := body.Get("m_Conditions")
				list.Children = slices.DeleteFunc(list.Children, func(item *scene.Value) bool { return item.Get(key).String() == p.Name })
			})
			ed.warnOfTiming(use.In.ID, false)
		}
	}
	return nil
}

// parameterOfType returns the saved name of a parameter that something is to be driven by.
func parameterOfType(c *animation.Controller, typed string, wanted animation.ParameterType) (string, error) {
	p, err := c.FindParameter(typed)
	if err != nil {
		return "", err
	}
	if p.Type != wanted {
		return "", fmt.Errorf("that takes a parameter of type %s, and %s is of type %s", wanted, p.Name, p.Type)
	}
	return p.Name, nil
}
