package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

var lostMethods = &Analyzer{
	Name: "methods",
	Doc:  "with --since, a UnityEvent or an animation event whose method is gone",
	Run: func(p *Pass) {
		lost := map[string]*lostMethod{}
		for _, c := range p.changedClasses() {
			if c.is == nil {
				continue
			}
			was, is := c.was.Methods(), c.is.Methods()
			for _, old := range was {
				if old.File == "" || isServed(old, is) {
					continue
				}
				key := old.File + " " + old.Owner.Name + "." + old.Name
				if lost[key] == nil {
					lost[key] = &lostMethod{old.Name, old.Owner.Name, p.whereNow(old.File), map[string][]schema.Method{}}
				}
				lost[key].was[c.guid] = overloads(was, old.Name)
			}
		}
		for _, key := range slices.Sorted(maps.Keys(lost)) {
			p.reportLoss(lost[key])
		}
	},
}

// isServed reports whether one of the methods takes the calls that old took. Parameters go by their
// types' names, since a script that is being edited may lack the using that resolves one.
func isServed(old schema.Method, methods []schema.Method) bool {
	return slices.ContainsFunc(methods, func(m schema.Method) bool {
		return m.Name == old.Name && (m.Public || !old.Public) && (!m.Unbindable || old.Unbindable) &&
			slices.EqualFunc(m.Params, old.Params, func(a, b *schema.Type) bool { return a.String() == b.String() })
	})
}

func overloads(methods []schema.Method, name string) []schema.Method {
	return slices.DeleteFunc(slices.Clone(methods), func(m schema.Method) bool { return m.Name != name })
}

// lostMethod is a name of which some overload is gone, or no longer public.
type lostMethod struct {
	name, owner string
	script      string                     // that declared it
	was         map[string][]schema.Method // the overloads, by the GUID of a script that had them
}

func (l *lostMethod) judge(p *Pass) (Finding, bool) {
	is := map[string][]schema.Method{}
	isOnlyHidden := true // the Inspector no longer offers a private or static method, but Unity still calls it
	for guid, was := range l.was {
		if _, class := p.script(guid); class != nil {
			is[guid] = overloads(class.Methods(), l.name)
			isOnlyHidden = isOnlyHidden && (class.MayHaveUnlisted(l.name) || !slices.ContainsFunc(was, func(old schema.Method) bool {
				old.Public = false
				return !isServed(old, is[guid])
			}))
		}
	}
	listeners, events := l.brokenListeners(p, is), l.brokenEvents(p, is)
	// An animation event names no class, so its receiver is only likely to be this one.
	f := Finding{Rule: LostMethod, Severity: Warning, File: l.script, subject: l.owner + "." + l.name, users: slices.Concat(listeners, events)}
	var callers []string
	if len(listeners) > 0 {
		callers = append(callers, "a UnityEvent (m_MethodName) in "+prose.Few(listeners, maxNames))
	}
	if len(listeners) > 0 && !isOnlyHidden {
		f.Severity = Error
	}
	if len(events) > 0 {
		callers = append(callers, "an animation event (functionName) in "+prose.Few(events, maxNames))
	}
	f.Message = fmt.Sprintf("%s is gone, is no longer public, or has another signature; keep it as it was, or change the calls. Called by name from %s",
		f.subject, strings.Join(callers, ", and "))
	return f, len(callers) > 0
}

// brokenListeners returns the files with a UnityEvent that could call the method, and now can't.
func (l *lostMethod) brokenListeners(p *Pass, is map[string][]schema.Method) []string {
	isAffected := func(c model.Class) bool {
		_, ok := is[c.Script.GUID]
		return ok
	}
	candidates := p.index(p.Now).Reach(slices.Collect(maps.Keys(is)), project.Prefab, project.Container)
	return filesOf(p.usesIn(p.Now, model.Members(nil, []string{l.name}, isAffected), candidates, func(use model.Use) bool {
		guid := use.Class.Script.GUID
		return use.Kind == model.Call && isAffected(use.Class) && losesCallee(use.Listener.Mode(), l.was[guid], is[guid])
	}))
}

// losesCallee reports whether a listener had an overload to call, and has none left.
func losesCallee(mode scene.Mode, was, is []schema.Method) bool {
	was = slices.DeleteFunc(slices.Clone(was), func(m schema.Method) bool { return !fitsMode(m, mode) })
	return len(was) > 0 && !slices.ContainsFunc(was, func(old schema.Method) bool { return isServed(old, is) })
}

// brokenEvents returns the files with an animation event that has lost its receiver. An event names no class,
// so one counts if it plays beside a script that lost the method, or if no class has such a method any more.
func (l *lostMethod) brokenEvents(p *Pass, is map[string][]schema.Method) []string {
	var formerReceivers []string
	for guid, kept := range is {
		if slices.ContainsFunc(l.was[guid], takesEvents) && !slices.ContainsFunc(kept, takesEvents) {
			formerReceivers = append(formerReceivers, guid)
		}
	}
	index := p.index(p.Now)
	clips := index.Calling(l.name)
	if len(formerReceivers) == 0 || len(clips) == 0 {
		return nil
	}
	receivers := l.receivers(p)
	if len(receivers) == 0 {
		return clips
	}
	withFormer, withReceiver := index.Reach(formerReceivers, project.Prefab), index.Reach(receivers, project.Prefab)
	isUnserved := func(file string) bool {
		return slices.Contains(withFormer, file) && !slices.Contains(withReceiver, file)
	}
	return slices.DeleteFunc(clips, func(clip string) bool {
		guid, _ := p.Now.GUIDOf(project.AssetOf(clip))
		return !slices.ContainsFunc(index.Reach([]string{guid}, project.Controller, project.OverrideController, project.Prefab), isUnserved)
	})
}

// receivers returns the GUIDs of the scripts that still have such a method.
func (l *lostMethod) receivers(p *Pass) (guids []string) {
	receives := func(t *schema.Type) bool { return slices.ContainsFunc(overloads(t.Methods(), l.name), takesEvents) }
	for _, script := range p.Now.Types().Mentioning(l.name) {
		if guid, ok := p.Now.GUIDOf(script); ok && slices.ContainsFunc(p.Now.Types().Declared(script), receives) {
			guids = append(guids, guid)
		}
	}
	return guids
}

func takesEvents(m schema.Method) bool { return len(m.Params) <= 1 }

// withoutLostCalls drops the findings of calls that a lost method has listed already.
func withoutLostCalls(losses, findings []Finding) []Finding {
	type call struct{ file, method string }
	listed := map[call]bool{}
	for _, f := range losses {
		if l, ok := f.loss.(*lostMethod); ok {
			for _, user := range f.users {
				listed[call{user, l.name}] = true
			}
		}
	}
	return slices.DeleteFunc(findings, func(f Finding) bool { return f.Rule == MissingMethod && listed[call{f.File, f.subject}] })
}
