package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/schema"
)

var namedClasses = &Analyzer{
	Name: "class names",
	Doc:  "a [SerializeReference] object or a UXML element whose class is gone, renamed or in another assembly",
	Run: func(p *Pass) {
		p.EachAsset(checkManagedTypes)
		p.EachText(func(file *model.File) {
			if project.Ext(file.Path) == ".uxml" {
				checkControls(p, file)
			}
		})
	},
	Affects: usersOfChangedClasses,
}

func checkManagedTypes(a *Asset) {
	for doc := range a.suspects() {
		for at, name := range model.ManagedTypes(doc) {
			if name.IsGeneric() || isUnitys(name) {
				continue
			}
			if f, faulty := a.pass.judgeManaged(name); faulty {
				f.rule, f.doc, f.at, f.subject = MissingClass, doc, at, name.String()
				a.add(f)
			}
		}
	}
}

func isUnitys(name schema.SavedName) bool {
	root, _, _ := strings.Cut(name.Namespace, ".")
	return root == "UnityEngine" || root == "UnityEditor" || root == "System"
}

// judgeManaged is certain only of an assembly whose scripts are the project's own, or that a class has evidently left.
func (p *Pass) judgeManaged(name schema.SavedName) (f fault, faulty bool) {
	if !p.hasCode() {
		return f, false
	}
	types := p.Now.Types()
	if class := types.Saved(name); class != nil {
		f.text = fmt.Sprintf("its [SerializeReference] object is a %s, which is abstract or a UnityEngine.Object, so it loads as null; make that a plain class again", class)
		return f, class.Abstract || class.Kind == schema.Object
	}
	namesakes := types.WithFullName(name)
	if !types.OwnsAssembly(name.Assembly) {
		if types.HasForeignAssembly(name.Assembly) || len(namesakes) == 0 && strings.HasPrefix(name.Assembly, "Unity.") {
			return f, false
		}
		if len(namesakes) == 0 {
			f.severity, f.onlyIfNew = Warning, p.incompleteReason() != ""
		}
	}
	successor := "restore it or, if it was renamed, put %s on the new class"
	if len(namesakes) == 0 {
		namesakes = slices.DeleteFunc(slices.Clone(types.Named(name.Simple())), func(t *schema.Type) bool { return t.File == "" })
	}
	if len(namesakes) == 1 {
		t := namesakes[0]
		successor = fmt.Sprintf("if it is now %s in %s (%s:%d), put %%s on that", t.FullName(), t.Assembly, strings.ReplaceAll(t.File, "%", "%%"), t.Line)
	}
	f.text = fmt.Sprintf("%s has no class %s, so its [SerializeReference] object loads as null; %s, using UnityEngine.Scripting.APIUpdating",
		name.Assembly, name.FullName(), fmt.Sprintf(successor, name.MovedFromAttribute()))
	return f, true
}

// uxmlKeywords are elements that may stand in no namespace, and are no controls.
var uxmlKeywords = []string{"UXML", "Style", "Template", "Instance", "AttributeOverrides", "Bindings", "Columns", "Column"}

func checkControls(p *Pass, file *model.File) {
	types, seen := p.Now.Types(), map[schema.SavedName]bool{}
	for use := range file.Controls() {
		name := use.Class.Saved
		isField := unicode.IsLower(rune(name.Name[0]))
		if seen[name] || isUnitys(name) || isField || slices.Contains(uxmlKeywords, name.Name) || !p.hasCode() {
			continue
		}
		seen[name] = true
		// A class can give its element another name, as a string.
		if len(types.WithFullName(name)) > 0 || len(types.Named(name.FullName())) > 0 || len(types.Mentioning(`"`+name.Name+`"`)) > 0 || types.IsFormerName(name) {
			continue
		}
		// One of a namespace that no script has is likely a package's or a DLL's.
		isForeign := name.Namespace == "" && p.incompleteReason() != "" || name.Namespace != "" && len(types.Mentioning("namespace "+name.Namespace)) == 0
		p.Report(Finding{Rule: MissingClass, Severity: Warning, File: file.Path, Line: use.Line, subject: name.FullName(), onlyIfNew: isForeign,
			Message: fmt.Sprintf("no script has the control %s, so the element is not made; restore the class, or change the element's name", name.FullName())})
	}
}

// hasCode is false of a copy of a project without its scripts, which says nothing of what they declare.
func (p *Pass) hasCode() bool { return len(p.Now.Types().Declaring()) > 0 }

func usersOfChangedClasses(p *Pass, changed []string) []string {
	if slices.ContainsFunc(changed, schema.DefinesAssembly) {
		return p.index(p.Now).NamingClass(func(string) bool { return true })
	}
	names := namesThatDiffer(p, changed, func(t *schema.Type, add func(name, form string)) {
		add(t.Name, fmt.Sprint(t.SavedName(), t.Abstract, t.Kind == schema.Object))
		if former, moved := t.MovedFrom(); moved {
			add(former.Simple(), former.String())
		}
	})
	if len(names) == 0 { // an edit would read the whole project for the index
		return nil
	}
	return p.index(p.Now).NamingClass(func(class string) bool { return slices.Contains(names, class) })
}
