package animation

import (
	"context"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Name is what a script or an asset sends to an Animator.
type Name struct {
	Kind   model.NameKind // ParameterName, StateName or HashedName
	Text   string
	Method string // of Animator's, such as SetBool
}

// NameIn returns what a literal sends to an Animator. It is false for a namesake, such as Material.SetFloat.
func NameIn(l model.Literal) (Name, bool) {
	isOnAnimator := l.IsOn("anim", "Animator", "NetworkAnimator", "AnimatorStateInfo") && !l.IsOn("animation") ||
		l.Member == "IsName" || strings.HasSuffix(l.Member, "Trigger") && l.Receiver != "" && l.ReceiverType == ""
	isName := l.Kind == model.HashedName || (l.Kind == model.ParameterName || l.Kind == model.StateName) && isOnAnimator
	return Name{l.Kind, l.Text, l.Member}, isName && !l.Prefix && l.Text != ""
}

// Parameter returns the one with exactly that name, or nil.
func (c *Controller) Parameter(name string) *Parameter {
	if i := slices.IndexFunc(c.Parameters, func(p *Parameter) bool { return p.Name == name }); i >= 0 {
		return c.Parameters[i]
	}
	return nil
}

// Answers reports whether the controller has what a name means, and of a type that its method takes.
func (c *Controller) Answers(n Name) bool {
	p := c.Parameter(n.Text)
	switch {
	case n.Kind != model.ParameterName:
		return p != nil && n.Kind == model.HashedName || slices.ContainsFunc(c.States, func(s *State) bool {
			return strings.HasSuffix("."+strings.ReplaceAll(s.path(), "/", "."), "."+strings.ReplaceAll(n.Text, "/", ".")) ||
				n.Kind == model.HashedName && s.Doc.Body.Get("m_Tag").Text() == n.Text
		})
	case p == nil:
		return false
	case strings.HasSuffix(n.Method, "Float"):
		return p.Type == Float
	case strings.HasSuffix(n.Method, "Integer"):
		return p.Type == Int
	default:
		return p.Type == Bool || p.Type == Trigger
	}
}

// Names lists the controller's names of a kind.
func (c *Controller) Names(kind model.NameKind) (names []string) {
	if kind != model.StateName {
		names = Addresses(c.Parameters)
	}
	for _, s := range c.States {
		if kind != model.ParameterName && !s.IsMachine() {
			names = append(names, s.Name)
		}
	}
	return names
}

// Sent is a name that a component sends to an Animator: a Selectable's trigger, or a UnityEvent's argument.
type Sent struct {
	Name
	Property string // that holds it
	To       *scene.Element
	SavedIn  *scene.Asset // the component's own, or a prefab's
	Node     yaml.Node
}

// SentBy returns the names that a component sends.
func SentBy(c *scene.Element) (sent []Sent) {
	if c.Class != scene.ClassMonoBehaviour || c.Doc == nil || c.Owner == nil || !maySend(c) {
		return nil
	}
	properties := c.Properties()
	if triggers := properties.Get("m_AnimationTriggers"); triggers != nil && properties.Get("m_Transition").String() == byAnimation {
		for _, trigger := range triggers.Children {
			sent = append(sent, sentAt(c, triggers.Key+"."+trigger.Key, Name{model.ParameterName, trigger.Text, "SetTrigger"}, animatorOn(c.Owner)))
		}
	}
	for _, l := range properties.Listeners() {
		kind := map[string]model.NameKind{"SetTrigger": model.ParameterName, "ResetTrigger": model.ParameterName, "Play": model.StateName, "PlayInFixedTime": model.StateName}[l.Method]
		if kind != 0 && l.Mode() == scene.StringMode {
			name := Name{kind, l.Call.Get("m_Arguments").Get("m_StringArgument").String(), l.Method}
			sent = append(sent, sentAt(c, l.Property+".m_Arguments.m_StringArgument", name, c.Asset().Resolve(l.Target)))
		}
	}
	return slices.DeleteFunc(sent, func(s Sent) bool { return s.Text == "" || s.To == nil || s.To.Class != ClassAnimator })
}

func sentAt(c *scene.Element, property string, name Name, to *scene.Element) Sent {
	asset, node := c.SavedAt(property)
	return Sent{name, property, to, asset, node}
}

// byAnimation is the Selectable.Transition that sends triggers.
const byAnimation = "3"

// maySend spares working out the properties of most components.
func maySend(c *scene.Element) bool {
	sends := func(o scene.Override) bool {
		return o.Property == "m_Transition" && o.Value == byAnimation || strings.HasSuffix(o.Property, ".m_MethodName")
	}
	for e := c; e != nil; e = e.Source {
		if slices.ContainsFunc(e.Overrides, sends) {
			return true
		}
	}
	raw := c.Doc.Body.Raw()
	return strings.Contains(raw, "Transition: "+byAnimation) || strings.Contains(raw, "StringArgument")
}

func animatorOn(o *scene.Object) *scene.Element {
	if i := slices.IndexFunc(o.Components, func(c *scene.Element) bool { return c.Class == ClassAnimator }); i >= 0 {
		return o.Components[i]
	}
	return nil
}

// ControllersFor returns those of the Animators that a literal's script can be seen to work with: on its own object or
// below it, or in its fields. It returns none unless that is so wherever the script is used. It builds the Index.
func (l *Library) ControllersFor(ctx context.Context, literal model.Literal) []*Controller {
	if isForAnother(literal) {
		return nil
	}
	return once(&l.hosted, [2]string{literal.File, literal.Class}, func() (controllers []*Controller) {
		hosts, all := l.reader.Hosts(ctx, literal)
		for _, host := range hosts {
			animators := animatorsAround(host)
			all = all && len(animators) > 0
			for _, animator := range animators {
				if c := l.ControllerOf(animator); c == nil {
					all = false
				} else if !slices.Contains(controllers, c) {
					controllers = append(controllers, c)
				}
			}
		}
		if !all {
			return nil
		}
		return controllers
	})
}

// ControllersByHost is ControllersFor for each component that runs the literal, as far as they can be read.
func (l *Library) ControllersByHost(ctx context.Context, literal model.Literal) (sets [][]*Controller) {
	if isForAnother(literal) {
		return nil
	}
	hosts, _ := l.reader.Hosts(ctx, literal)
	for _, host := range hosts {
		var controllers []*Controller
		for _, animator := range animatorsAround(host) {
			if c := l.ControllerOf(animator); c != nil {
				controllers = append(controllers, c)
			}
		}
		sets = append(sets, controllers)
	}
	return sets
}

// isForAnother reports whether a literal goes to the Animator of another object.
func isForAnother(literal model.Literal) bool {
	return literal.Kind != model.HashedName && strings.Contains(strings.TrimPrefix(literal.Receiver, "this."), ".")
}

func animatorsAround(host *scene.Element) (animators []*scene.Element) {
	for o := range host.Owner.Walk() {
		if animator := animatorOn(o); animator != nil {
			animators = append(animators, animator)
		}
	}
	for fields := host.Properties().Children; len(fields) > 0; fields = append(fields[1:], fields[0].Children...) {
		if ref := fields[0].Ref; ref.IsLocal() {
			if e := host.Asset().Element(ref.ID); e != nil && e.Owner != nil && animatorOn(e.Owner) != nil {
				animators = append(animators, animatorOn(e.Owner))
			}
		}
	}
	return animators
}
