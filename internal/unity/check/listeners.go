package check

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// listeners is for a check with no past. With one, lostMethods says more: which change took the method away.
var listeners = &Analyzer{
	Name: "listeners",
	Doc:  "a UnityEvent that calls a method which its script doesn't have",
	Run:  func(p *Pass) { p.EachAsset(checkListeners) },
}

func checkListeners(a *Asset) {
	if !strings.Contains(a.Text, "m_MethodName") {
		return
	}
	asset, err := a.source.Asset()
	if err != nil {
		return // the analyzer of damage has said why
	}
	elements := slices.Clone(asset.Others)
	for o := range asset.Objects() {
		elements = append(elements, o.Components...)
	}
	for _, e := range elements {
		doc := documentNamingMethods(e)
		if doc == nil {
			continue
		}
		for _, l := range e.Properties().Listeners() {
			target := asset.Resolve(l.Target)
			if target == nil || l.Method == "" || e.Instance != nil && !l.Call.Changed() {
				continue
			}
			if script, _ := a.pass.Now.PathOf(target.Script().GUID); a.pass.Now.Types().DeclaresMethod(script, l.Method) {
				continue // the usual case, which is told without reading the other scripts
			}
			if class := a.pass.Now.TypeOf(target); lacksMethod(class, l.Method) {
				a.add(fault{rule: MissingMethod, severity: Warning, doc: doc, subject: class.Name + "." + l.Method, text: fmt.Sprintf(
					"it calls %s.%s, which %s doesn't have; restore the method, or set %s.m_MethodName", class.Name, l.Method, class.File, l.Property)})
			}
		}
	}
}

// documentNamingMethods returns the document of this file that gives an element's listeners their methods, or nil.
func documentNamingMethods(e *scene.Element) *yaml.Document {
	switch {
	case e.Instance != nil && slices.ContainsFunc(e.Overrides, func(o scene.Override) bool { return strings.HasSuffix(o.Property, ".m_MethodName") }):
		return e.Instance.Doc
	case e.Instance == nil && e.Doc != nil && strings.Contains(e.Doc.Body.Raw(), "m_MethodName"):
		return e.Doc
	}
	return nil
}

// lacksMethod is true only of a script whose every base class is at hand.
func lacksMethod(class *schema.Type, name string) bool {
	if name == "Invoke" || name == "InvokeRepeating" { // MonoBehaviour's; the tables hold only methods of one parameter at most
		return false
	}
	return class != nil && class.File != "" &&
		!slices.ContainsFunc(class.Methods(), func(m schema.Method) bool { return m.Name == name }) && class.Complete()
}
