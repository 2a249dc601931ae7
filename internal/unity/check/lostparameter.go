package check

import (
	"slices"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/model"
)

// lostParameters finds what the parameters analyzer can't judge. A script that drives several controllers may name what only some have,
// so it takes the past to tell that one of them needs it.
var lostParameters = &Analyzer{
	Name: "lost parameters",
	Doc:  "a parameter or state that a script names, and that one of its several controllers had and no longer has",
	Run: func(p *Pass) {
		if p.lacksPastAssets {
			return
		}
		literals, _ := p.Now.Literals(p.ctx, model.ParameterName, model.StateName, model.HashedName) // the pass returns the context's error
		controllers, _ := p.library().Controllers()
		for _, now := range controllers {
			asset, err := p.Before.NewReader(model.FewPrefabs).Load(now.Asset().Path)
			if err != nil {
				continue
			}
			was := animation.ControllerOf(asset)
			for _, l := range literals {
				if name, isName := animation.NameIn(l); isName && was != nil && was.Answers(name) && !now.Answers(name) {
					p.reportLoss(lostParameter{l, now})
				}
			}
		}
	},
}

type lostParameter struct {
	literal    model.Literal
	controller *animation.Controller
}

func (l lostParameter) judge(p *Pass) (Finding, bool) {
	name, _ := animation.NameIn(l.literal)
	answers := func(c *animation.Controller) bool { return c.Answers(name) }
	isOurs := func(c *animation.Controller) bool { return c.Asset().Path == l.controller.Asset().Path }
	controllers := p.library().ControllersFor(p.ctx, l.literal)
	if controllers == nil {
		controllers, _ = p.library().Controllers()
	}
	if !slices.ContainsFunc(controllers, answers) { // the parameters analyzer says so
		return Finding{}, false
	}
	isLost := slices.ContainsFunc(p.library().ControllersByHost(p.ctx, l.literal), func(own []*animation.Controller) bool {
		return slices.ContainsFunc(own, isOurs) && !slices.ContainsFunc(own, answers)
	})
	rule, why := whyUnanswered(name, []*animation.Controller{l.controller})
	f := Finding{Rule: rule, Severity: Warning, File: l.literal.File, Line: l.literal.Line, Message: l.literal.Member + " " + why}
	f.users = []string{l.controller.Asset().Path}
	f.subject = name.Text + " " + f.users[0]
	return f, isLost
}
