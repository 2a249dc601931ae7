package check

import (
	"fmt"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/schema"
)

var lostClasses = &Analyzer{
	Name: "classes",
	Doc:  "with --since, a script that no longer holds the component or ScriptableObject of its name",
	Run: func(p *Pass) {
		for _, c := range p.changedClasses() {
			if isAttachable(c.was, c.oldPath) {
				p.reportLoss(lostClass{c.guid, c.was.Name})
			}
		}
	},
}

func isAttachable(class *schema.Type, script string) bool {
	return mayBeComponent(class) && class.Name == project.Stem(script) && !class.Abstract
}

// lostClass is a script that had a component or ScriptableObject of its own name.
type lostClass struct{ guid, name string }

func (l lostClass) judge(p *Pass) (Finding, bool) {
	script, class := p.script(l.guid)
	if script == "" || isAttachable(class, script) {
		return Finding{}, false
	}
	f := Finding{Rule: ClassMismatch, Severity: Error, File: script, subject: l.name, users: p.index(p.Now).Users(l.guid)}
	usedBy := ""
	if len(f.users) > 0 {
		usedBy = ". Used by " + prose.Few(f.users, maxNames)
	}
	if class != nil && class.Name != project.Stem(script) {
		f.Severity, f.Line = Warning, class.Line // newer versions of Unity may still find the class
		f.Message = fmt.Sprintf("%s holds the class %s, and Unity finds a script's class by the file's name; "+
			"rename the class to %s, or move the file with its .meta file to %s.cs%s", script, class.Name, project.Stem(script), class.Name, usedBy)
		return f, len(f.users) > 0 || class.Kind != schema.Unknown // else it may be no component at all
	}
	f.Message = fmt.Sprintf("%s no longer has %s as a MonoBehaviour or ScriptableObject that is not abstract; restore it, or remove its uses%s", script, l.name, usedBy)
	return f, len(f.users) > 0
}
