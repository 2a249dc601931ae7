package check

import (
	"fmt"
	"slices"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
)

var parameters = &Analyzer{
	Name: "parameters",
	Doc:  "an Animator parameter or state that a controller or a script names, and that doesn't exist or is of another type",
	Run: func(p *Pass) {
		p.EachAsset(checkController)
		p.EachLiteral(p.checkAnimatorLiteral)
	},
	Affects: func(p *Pass, changed []string) []string {
		isController := func(path string) bool {
			return project.KindOf(path) == project.Controller || project.KindOf(path) == project.OverrideController
		}
		if !slices.ContainsFunc(changed, isController) && len(p.reshaping().Files) == 0 {
			return p.reshaping().Scripts
		}
		return p.scriptsWith(func(l model.Literal) bool {
			_, isName := animation.NameIn(l)
			return isName && (slices.ContainsFunc(changed, isController) || p.isHostedIn(l.File, p.reshaping().Files))
		}, model.ParameterName, model.StateName, model.HashedName)
	},
}

// isHostedIn reports whether a script is on an object of one of the files, or of a scene or prefab that nests one.
func (p *Pass) isHostedIn(script string, files []string) bool {
	guid, _ := p.Now.GUIDOf(script)
	holders, _ := animation.Holders(p.ctx, p.Now, files...) // the pass returns the context's error
	return slices.ContainsFunc(p.index(p.Now).Reach([]string{guid}, project.Prefab), func(user string) bool {
		return slices.Contains(files, user) || slices.Contains(holders, user)
	})
}

func checkController(a *Asset) {
	if project.KindOf(a.Name) != project.Controller {
		return
	}
	asset, err := a.source.Asset()
	if err != nil {
		return // the analyzer of damage has said why
	}
	c := animation.ControllerOf(asset)
	if c == nil {
		return
	}
	for _, m := range c.AllMentions() {
		name := m.Node.Text()
		f := Finding{Rule: MissingParameter, Severity: Warning, File: a.Name, Line: m.Node.Line(), object: m.In.ID, subject: name}
		switch p := c.Parameter(name); {
		case !m.Used || p != nil && m.Suits(p.Type):
			continue
		case p != nil:
			f.Message = fmt.Sprintf("%s can't use %s, which is of type %s; change the one or the other", m.Describe(c), name, p.Type)
		default:
			f.Message = fmt.Sprintf("%s uses the parameter %q, which doesn't exist; add it with add_parameter, or use another%s",
				m.Describe(c), name, offerNear(name, c.Names(model.ParameterName)))
			if c.Transition(m.In.ID) != nil { // Unity rejects the transition, where a state or a tree plays on
				f.Severity = Error
			}
		}
		a.pass.Report(f)
	}
}

func (p *Pass) checkAnimatorLiteral(l model.Literal) {
	name, isName := animation.NameIn(l)
	// A hash may be of anything, and Animation has a Play too.
	isDoubtful := l.Kind == model.HashedName || l.Kind == model.StateName && l.ReceiverType == ""
	if !isName || isDoubtful && p.hidesUnlessNew {
		return
	}
	answers := func(c *animation.Controller) bool { return c.Answers(name) }
	controllers, all := p.library().Controllers()
	if len(controllers) == 0 || slices.ContainsFunc(controllers, answers) || !all {
		// The running game may give the script's own Animator another controller.
		if isDoubtful = true; p.hidesUnlessNew {
			return
		}
		if own := p.library().ControllersFor(p.ctx, l); own != nil {
			controllers = own
		}
		if len(controllers) == 0 || slices.ContainsFunc(controllers, answers) {
			return
		}
	}
	rule, why := whyUnanswered(name, controllers)
	p.Report(Finding{Rule: rule, Severity: Warning, File: l.File, Line: l.Line, Message: l.Member + " " + why, subject: l.Text, onlyIfNew: isDoubtful})
}

// whyUnanswered words that none of the controllers has a name.
func whyUnanswered(name animation.Name, controllers []*animation.Controller) (Rule, string) {
	const mostNamed = 3
	var files, names []string
	for _, c := range controllers {
		if p := c.Parameter(name.Text); p != nil && name.Kind == model.ParameterName {
			return MissingParameter, fmt.Sprintf("can't use %q, which in %s is of type %s", name.Text, c.Asset().Path, p.Type)
		}
		files, names = append(files, c.Asset().Path), append(names, c.Names(name.Kind)...)
	}
	where := "any controller"
	if len(files) <= mostNamed {
		where = prose.List(files, mostNamed)
	}
	rule, noun := MissingParameter, "parameter"
	switch name.Kind {
	case model.StateName:
		rule, noun = MissingState, "state"
	case model.HashedName:
		noun = "parameter or state"
	}
	slices.Sort(names)
	return rule, fmt.Sprintf("names the %s %q, which is not in %s; change the name here, or add it there%s", noun, name.Text, where, offerNear(name.Text, slices.Compact(names)))
}
