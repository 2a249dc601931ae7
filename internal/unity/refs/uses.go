package refs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// uses collects a member's uses in one file. What an instance merely inherits is reported at its prefab.
type uses struct {
	*member
	document
	search *search
	found  []Reference
}

func (u *uses) add(e *scene.Element, at yaml.Node, property, detail string) {
	r := u.reference(e, at.Line(), property)
	r.Detail = detail
	u.found = append(u.found, r)
}

func (u *uses) inAsset() {
	const classAnimationClip = 74
	for i := range u.file.Docs {
		doc := &u.file.Docs[i]
		switch e := u.asset.Element(doc.ID); {
		case e == nil || doc.Stripped:
		case doc.Class == scene.ClassPrefabInstance:
			u.inInstance(e.Instance, doc)
		case doc.Class == classAnimationClip:
			u.inCurves(e)
			u.inEvents(e, doc.Body.Get("m_Events"), "m_Events")
		default:
			u.inOwnFields(e)
			if strings.Contains(doc.Body.Raw(), "m_MethodName") {
				u.inListeners(e, func(call string) yaml.Node { return follow(doc.Body, call+".m_MethodName") })
			}
		}
	}
}

func (u *uses) inOwnFields(e *scene.Element) {
	if !u.isOf(e.Type) {
		return
	}
	for _, field := range u.fields {
		if n := follow(e.Doc.Body, field); n.Exists() {
			u.add(e, n, field, "= "+u.describe(n))
		}
	}
}

func (u *uses) inInstance(in *scene.Instance, doc *yaml.Document) {
	if in == nil {
		return
	}
	seen := map[*scene.Element]bool{}
	for item := range scene.Modification(doc, "m_Modifications").Children() {
		if e := in.Element(item.Get("target").Ref().ID); e != nil && !seen[e] {
			seen[e] = true
			u.inOverrides(e)
		}
	}
}

func (u *uses) inOverrides(e *scene.Element) {
	calls := map[string]yaml.Node{} // those whose method or target the instance sets
	for _, o := range e.Overrides {
		if u.isOf(e.Type) && u.isField(o.Property) {
			value := o.Node.Get("value")
			if !o.Ref.IsNull() {
				value = o.Node.Get("objectReference")
			}
			u.add(e, o.Node, o.Property, "= "+u.describe(value)+" (override)")
		}
		if call, ok := strings.CutSuffix(o.Property, ".m_MethodName"); ok {
			calls[call] = o.Node
		} else if call, ok := strings.CutSuffix(o.Property, ".m_Target"); ok && !calls[call].Exists() {
			calls[call] = o.Node
		}
	}
	if len(calls) > 0 {
		u.inListeners(e, func(call string) yaml.Node { return calls[call] })
	}
}

// inListeners reports the calls for which the file has a place.
func (u *uses) inListeners(e *scene.Element, placeOf func(call string) yaml.Node) {
	for _, l := range e.Properties().Listeners() {
		if !slices.Contains(u.methods, l.Method) {
			continue
		}
		// The object knows its class better than the name saved with the call, which may be a base's or an old one.
		class, doubt := l.TargetType, ""
		if target := u.asset.Resolve(l.Target); target != nil && target.Class != 0 && target.Type != scene.UnknownScript {
			class = target.Type
		}
		if class == "" && !l.Target.IsNull() {
			doubt = " (its class is unknown)"
		}
		if at := placeOf(l.Property); at.Exists() && (u.isOf(class) || u.isOf(l.TargetType) || doubt != "") {
			u.add(e, at, l.Property+".m_MethodName", "calls "+u.asset.DescribeListener(l)+doubt)
		}
	}
}

// inCurves leaves out m_EditorCurves, which repeats the others.
func (u *uses) inCurves(clip *scene.Element) {
	for _, list := range []string{"m_FloatCurves", "m_PPtrCurves"} {
		for i, curve := range slices.Collect(clip.Doc.Body.Get(list).Children()) {
			script, attribute := curve.Get("script").Ref(), curve.Get("attribute")
			if !u.isField(attribute.Text()) {
				continue
			}
			class := scene.KnownScript(script)
			if file, known := u.search.snapshot.PathOf(script.GUID); known {
				class = cmp.Or(class, project.Stem(file))
			}
			if u.isOf(class) {
				detail := fmt.Sprintf("animates %s.%s on %s", class, attribute.Text(), cmp.Or(curve.Get("path").Text(), "the animated root"))
				u.add(clip, attribute, list+"."+yaml.ItemPath(i)+".attribute", detail)
			}
		}
	}
}

func (u *uses) inEvents(clip *scene.Element, events yaml.Node, property string) {
	for i, event := range slices.Collect(events.Children()) {
		if function := event.Get("functionName"); function.Text() == u.name {
			detail := fmt.Sprintf("animation event at %s, for any script with a method %s", event.Get("time").Text(), u.name)
			u.add(clip, function, property+"."+yaml.ItemPath(i)+".functionName", detail)
		}
	}
}

// inImportSettings finds the events of a model's clips, which its .meta file holds.
func (u *uses) inImportSettings(meta yaml.Node) {
	const clips = "ModelImporter.animations.clipAnimations"
	for i, clip := range slices.Collect(follow(meta, clips).Children()) {
		before := len(u.found)
		u.inEvents(nil, clip.Get("events"), clips+"."+yaml.ItemPath(i)+".events")
		for j := before; j < len(u.found); j++ {
			u.found[j].Object, u.found[j].Component = clip.Get("name").Text(), "AnimationClip"
		}
	}
}

// inDamagedText reports each line that may be a use: whose it is can't be told.
func (u *uses) inDamagedText() {
	number := 0
	for line := range strings.Lines(u.text) {
		number++
		if key, value, _ := strings.Cut(strings.TrimSpace(line), ":"); key == u.name || strings.TrimSpace(value) == u.name {
			u.found = append(u.found, Reference{File: u.path, Line: number, Detail: "perhaps: the name matches"})
		}
	}
}

func (u *uses) describe(n yaml.Node) string {
	const longest = 80
	switch {
	case n.IsRef():
		return u.asset.Describe(n.Ref())
	case n.Kind() == yaml.Sequence:
		return prose.Count(n.Len(), "item")
	case n.Kind() == yaml.Mapping && !n.IsFlow():
		return prose.Count(n.Len(), "field")
	case n.Kind() == yaml.Mapping:
		return shortened(strings.Join(strings.Fields(n.Raw()), " "), longest)
	}
	return cmp.Or(shortened(n.Text(), longest), "(empty)")
}

// follow returns the node at a property path.
func follow(n yaml.Node, property string) yaml.Node {
	for _, step := range scene.ParsePath(property) {
		if step.Kind == scene.Item {
			n = n.At(step.Index)
		} else {
			n = n.Get(step.Key)
		}
	}
	return n
}
