package edit

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// inValues renames a field's keys, and the paths that pass through it. A class that holds itself has the field at
// several depths, of which a search may see only the outermost. So it searches the changed files again.
func (m *memberRename) inValues(files, keys []string) error {
	key := m.savedKey(m.name)
	for range schema.MaxDepth + 1 {
		var changed []string
		err := m.eachUse(files, model.Members(keys, nil, model.Of(m.family...)), func(file string, use model.Use) {
			if m.inValue(file, use, key) {
				changed = append(changed, file)
			}
		})
		if err == nil {
			err = m.write()
		}
		if files = slices.Compact(changed); err != nil || len(files) == 0 {
			return err
		}
	}
	return nil
}

func (m *memberRename) inValue(file string, use model.Use, key string) (changed bool) {
	property := use.Property
	if use.Kind == model.Curve {
		property = use.Name.Text()
	}
	old := scene.ParsePath(property)[use.Step].Key
	if loader := use.Class.Type.Loads(old); loader != nil && loader.Name != old && loader.Name != key {
		return false // another field has taken those values over
	}
	renamed := withStep(property, use.Step, key)
	if parent, twin := twinOf(use, key, renamed); twin.Exists() {
		// Of the two, the one that the script loads today has the true value.
		if m.begun {
			m.warn("%s:%d has a value for both %s and %s; Unity reads the second, so the first was left", file, use.Line, m.old, m.name)
			return false
		}
		m.splice(file, patch.Drop(parent, twin))
		m.warn("%s:%d had a leftover value for %s, which was removed", file, twin.Line(), m.name)
	}
	if use.Kind == model.Value {
		m.splice(file, patch.Rekey(use.Name, key))
	} else {
		m.setScalar(file, use.Name, renamed)
	}
	if use.Kind == model.Curve {
		m.inCurveCopies(file, use, renamed)
	}
	m.tellRenamed(file, use.Element, renamed, old)
	return true
}

// withStep gives another key to the field at a step of a property path.
func withStep(property string, step int, key string) string {
	parts := strings.Split(property, ".")
	for i := range parts {
		if steps := scene.ParsePath(strings.Join(parts[:i+1], ".")); len(steps) > step && parts[i] != "Array" && strings.HasPrefix(parts[i], steps[step].Key) {
			parts[i] = key + parts[i][len(steps[step].Key):]
			break
		}
	}
	return strings.Join(parts, ".")
}

// twinOf returns what already has the name that a use is to get, and the mapping or list that both are in.
func twinOf(use model.Use, key, property string) (parent, twin yaml.Node) {
	var holder yaml.Node // the mapping that has use.Name
	body := use.Name.Document().Body
	if holder = parentOf(body, use.Name); use.Kind == model.Value {
		return holder, holder.Get(key)
	}
	list := parentOf(body, holder)
	for item := range list.Children() {
		if item.Get(use.Name.Key()).Text() == property && isSameBinding(item, holder) {
			return list, item
		}
	}
	return list, yaml.Node{}
}

func parentOf(top, n yaml.Node) yaml.Node {
	for child := range top.Children() {
		if child == n {
			return top
		}
		if span, entry := child.Span(), n.EntrySpan(); span.Start <= entry.Start && entry.End <= span.End {
			return parentOf(child, n)
		}
	}
	return yaml.Node{}
}

// isSameBinding reports whether two overrides or two curves are for one object.
func isSameBinding(a, b yaml.Node) bool {
	return a.Get("target").Ref() == b.Get("target").Ref() && a.Get("script").Ref() == b.Get("script").Ref() && a.Get("path").Text() == b.Get("path").Text()
}

// inCurveCopies follows a curve into the Editor's copy of it, and the hash by which the clip binds it.
func (m *memberRename) inCurveCopies(file string, use model.Use, attribute string) {
	clip, old := use.Element.Doc.Body, use.Name.Text()
	for copied := range clip.Get("m_EditorCurves").Children() {
		if name := copied.Get("attribute"); name.Text() == old && isSameBinding(copied, use.Node) {
			m.setScalar(file, name, attribute)
		}
	}
	hash := func(text string) string { return fmt.Sprint(animation.Hash(text)) }
	for binding := range clip.Get("m_ClipBindingConstant").Get("genericBindings").Children() {
		if name := binding.Get("attribute"); name.Text() == hash(old) && binding.Get("script").Ref() == use.Node.Get("script").Ref() {
			m.setScalar(file, name, hash(attribute))
		}
	}
}
