package guard

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
)

// lostMethod is a name of which some overload is gone, or no longer public.
type lostMethod struct {
	name, owner string
	was         map[string][]csharp.Method // the overloads, by the GUID of a script that had them
}

// lostMethods are by owner and name.
type lostMethods map[string]*lostMethod

func (all lostMethods) add(guid string, before classes, was, is *csharp.Script) {
	for _, old := range was.Methods {
		isKept := func(m csharp.Method) bool { return slices.Equal(m.Params, old.Params) && (m.Public || !old.Public) }
		if slices.ContainsFunc(overloads(is, old.Name), isKept) {
			continue
		}
		owner := before.declared.owner(was, func(d declaration) bool { return len(overloads(d.Script, old.Name)) > 0 })
		key := owner.path + " " + owner.Name + "." + old.Name
		if all[key] == nil {
			all[key] = &lostMethod{old.Name, owner.Name, map[string][]csharp.Method{}}
		}
		all[key].was[guid] = overloads(was, old.Name)
	}
}

func overloads(class *csharp.Script, name string) []csharp.Method {
	return slices.DeleteFunc(slices.Clone(class.Methods), func(m csharp.Method) bool { return m.Name != name })
}

func (l *lostMethod) breakage(now *view) string {
	c := now.classesOf(slices.Collect(maps.Keys(l.was)))
	is := map[string][]csharp.Method{}
	for guid := range l.was {
		if class := c.of(now.pathOf(guid)); class != nil {
			is[guid] = overloads(class, l.name)
		}
	}
	var callers []string
	if files := l.brokenListeners(now, is); len(files) > 0 {
		callers = append(callers, "a UnityEvent (m_MethodName) in "+prose.Few(files, maxNames))
	}
	if files := l.brokenEvents(now, is); len(files) > 0 {
		callers = append(callers, "an animation event (functionName) in "+prose.Few(files, maxNames))
	}
	if len(callers) == 0 {
		return ""
	}
	return fmt.Sprintf("lost-method: %s.%s is gone, is no longer public or takes other parameters; keep it as it was, or change the calls. Called by name from %s",
		l.owner, l.name, strings.Join(callers, ", and "))
}

// brokenListeners returns the files with a UnityEvent that could call the method, and now can't.
func (l *lostMethod) brokenListeners(now *view, is map[string][]csharp.Method) []string {
	candidates := now.usage.reach(now.snapshot, slices.Collect(maps.Keys(is)), ".prefab", ".asset")
	// An override can aim a prefab's listener at the class without naming the method again.
	return now.assetsWhere(candidates, []string{l.name, "].m_Target"}, func(e *scene.Element) bool {
		if e.Class != scene.ClassMonoBehaviour || e.Instance != nil && len(e.Overrides) == 0 {
			return false
		}
		return slices.ContainsFunc(e.Properties().Listeners(), func(call scene.Listener) bool {
			if call.Method != l.name || e.Instance != nil && !call.Call.Changed() {
				return false
			}
			target := e.Asset().Resolve(call.Target)
			if target == nil {
				return false
			}
			kept, isAffected := is[target.Script().GUID]
			return isAffected && cutsOff(call, l.was[target.Script().GUID], kept)
		})
	})
}

// cutsOff reports whether a listener had an overload to call, and has none left.
func cutsOff(call scene.Listener, was, is []csharp.Method) bool {
	was = slices.DeleteFunc(slices.Clone(was), func(m csharp.Method) bool { return !fitsMode(m, call.Mode()) })
	stillServes := func(old csharp.Method) bool {
		return slices.ContainsFunc(is, func(m csharp.Method) bool {
			return (m.Public || !old.Public) && slices.EqualFunc(m.Params, old.Params, func(a, b string) bool { return plainType(a) == plainType(b) })
		})
	}
	return len(was) > 0 && !slices.ContainsFunc(was, stillServes)
}

func fitsMode(m csharp.Method, mode scene.Mode) bool {
	switch {
	case mode == scene.DynamicMode: // the event's own arguments, which the asset doesn't tell
		return true
	case mode == scene.VoidMode:
		return len(m.Params) == 0
	case len(m.Params) != 1:
		return false
	}
	return mode == scene.ModeFor(plainType(m.Params[0]))
}

var keywordByType = map[string]string{"Int32": "int", "Single": "float", "String": "string", "Boolean": "bool"}

// plainType spells alike the ways to write one type.
func plainType(name string) string {
	if keyword, ok := keywordByType[csharp.SimpleName(name)]; ok {
		return keyword
	}
	return csharp.SimpleName(name)
}

// brokenEvents returns the files with an animation event that has lost its receiver. An event names no class,
// so one counts if it plays beside a script that lost the method, or if no class has such a method any more.
func (l *lostMethod) brokenEvents(now *view, is map[string][]csharp.Method) []string {
	var deaf []string
	for guid, kept := range is {
		if slices.ContainsFunc(l.was[guid], takesEvents) && !slices.ContainsFunc(kept, takesEvents) {
			deaf = append(deaf, guid)
		}
	}
	clips := set{}
	for name, f := range now.usage.files {
		if len(deaf) > 0 && slices.Contains(f.events, l.name) {
			clips.add(name)
		}
	}
	if len(clips) == 0 {
		return nil
	}
	receivers := l.receivers(now)
	orphaned, served := now.usage.reach(now.snapshot, deaf, ".prefab"), now.usage.reach(now.snapshot, receivers, ".prefab")
	return slices.DeleteFunc(clips.sorted(), func(clip string) bool {
		guid, _ := now.snapshot.GUIDOf(project.AssetOf(clip))
		players := now.usage.reach(now.snapshot, []string{guid}, ".controller", ".overridecontroller", ".prefab").sorted()
		return len(receivers) > 0 && !slices.ContainsFunc(players, func(name string) bool { return orphaned[name] && !served[name] })
	})
}

// receivers returns the GUIDs of the scripts that still have such a method.
func (l *lostMethod) receivers(now *view) (guids []string) {
	receives := func(t *csharp.Script) bool {
		return slices.ContainsFunc(t.Methods, func(m csharp.Method) bool { return m.Name == l.name && takesEvents(m) })
	}
	for name, s := range now.code {
		if guid, ok := now.snapshot.GUIDOf(name); ok && slices.ContainsFunc(s.types, receives) {
			guids = append(guids, guid)
		}
	}
	return guids
}

func takesEvents(m csharp.Method) bool { return len(m.Params) <= 1 }
