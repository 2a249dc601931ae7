package check

import (
	"fmt"
	"slices"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/scene"
)

// foundObjects reports only what is new: the running game makes, names and parents objects too, and scripts test for their absence.
var foundObjects = &Analyzer{
	Name: "foundObjects",
	Doc:  "a path in Transform.Find or GameObject.Find that leads to no object",
	Run: func(p *Pass) {
		if !p.hidesUnlessNew {
			p.EachLiteral(p.checkFind)
		}
	},
	Affects: func(p *Pass, _ []string) []string {
		if len(p.reshaping().Files) == 0 {
			return p.reshaping().Scripts
		}
		return append(p.scriptsWith(model.Literal.FindsObject, model.ChildPath, model.ObjectPath), p.reshaping().Scripts...)
	},
}

func (p *Pass) checkFind(l model.Literal) {
	if !l.FindsObject() {
		return
	}
	f := Finding{Rule: MissingObject, Severity: Warning, File: l.File, Line: l.Line, subject: l.Text, onlyIfNew: true}
	var hosts []*scene.Element
	var all bool // with no hosts, that nothing has the script
	if l.StartsAtHost() {
		hosts, all = p.reader.Hosts(p.ctx, l)
	}
	if len(hosts) == 0 && !all && !p.reader.MayFind(p.ctx, l) {
		f.Message = fmt.Sprintf("%s(%q) finds nothing in any scene or prefab; unless the game makes that object, restore it or change the path here", l.Member, l.Text)
		p.Report(f)
	}
	lacks := func(host *scene.Element) bool { return host != nil && host.Owner.Lacks(l.Text) != "" }
	for _, host := range slices.DeleteFunc(hosts, func(host *scene.Element) bool { return !lacks(host) || lacks(host.Source) }) {
		parent, name := host.Owner.Descend(host.Owner.Lacks(l.Text))
		f.subject, f.object = identify(p.Now, host.Asset().Path)+" "+l.Text, host.ID
		f.Message = fmt.Sprintf("%s(%q) finds nothing in %s, where %s has no child %q; restore that, or change the path here%s",
			l.Member, l.Text, host.Asset().Path, parent.Path(), name, offerNear(name, parent.ChildNames()))
		p.Report(f)
	}
}
