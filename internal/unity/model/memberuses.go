package model

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Member is a field or a method, under the names that files have for it.
type Member struct {
	fields  [][]scene.Step
	methods []string
	of      func(Class) bool
	words   [][]byte // one is in every file that uses it
}

// Class is a class as an asset names it. The zero Class is unknown.
type Class struct {
	Name   string
	Script yaml.Ref // null for one of the engine's, and where only a name was saved
}

func classOf(e *scene.Element) Class { return Class{e.Type, e.Script()} }

// Members is the target of fields, by property path, and methods of the classes that of is true of.
// A path that passes through an array with no index stands for every item: gears.label.
func Members(fields, methods []string, of func(Class) bool) Target {
	m := &Member{methods: methods, of: of}
	words := slices.Clone(methods)
	for _, field := range fields {
		steps := scene.ParsePath(field)
		m.fields = append(m.fields, steps)
		words = append(words, wordOf(steps))
	}
	for _, word := range words {
		words = append(words, yaml.Escape(word))
	}
	if len(methods) > 0 {
		// An override can aim a listener of a prefab at the class without naming the method again.
		words = append(words, "].m_Target")
	}
	slices.SortFunc(words, func(a, b string) int { return len(a) - len(b) })
	for _, word := range words {
		if !m.mayBeIn([]byte(word)) { // else a shorter word finds it already
			m.words = append(m.words, []byte(word))
		}
	}
	return Target{Member: m}
}

// wordOf returns a path's longest name, which is likely to be its rarest.
func wordOf(steps []scene.Step) string {
	return slices.MaxFunc(steps, func(a, b scene.Step) int { return len(a.Key) - len(b.Key) }).Key
}

func (m *Member) mayBeIn(data []byte) bool {
	return slices.ContainsFunc(m.words, func(word []byte) bool { return bytes.Contains(data, word) })
}

// covers reports whether a property is one of the fields, or a part of one.
func (m *Member) covers(property string) bool {
	steps := scene.ParsePath(property)
	return slices.ContainsFunc(m.fields, func(field []scene.Step) bool {
		for _, step := range steps {
			switch {
			case len(field) == 0:
			case step == field[0]:
				field = field[1:]
			case step.Kind != scene.Item || field[0].Kind == scene.Item:
				return false
			}
		}
		return len(field) == 0
	})
}

// memberSearch goes through one file. What an instance merely inherits is a use in its prefab.
type memberSearch struct {
	*Member
	contents
	visit func(Use)
}

func (s *memberSearch) run() {
	switch {
	case s.asset != nil:
		s.inAsset()
	case s.file != nil && len(s.file.Docs) > 0:
		s.inImportSettings(s.file.Docs[0].Body)
	case yaml.Sniff(s.data) == yaml.Asset:
		s.inDamagedText()
	}
}

func (s *memberSearch) inAsset() {
	const classAnimationClip = 74
	for i := range s.file.Docs {
		doc := &s.file.Docs[i]
		switch e := s.asset.Element(doc.ID); {
		case e == nil || doc.Stripped:
		case doc.Class == scene.ClassPrefabInstance:
			s.inInstance(e.Instance, doc)
		case doc.Class == classAnimationClip:
			s.inCurves(e)
			s.inEvents(Use{Element: e, Property: "m_Events"}, doc.Body.Get("m_Events"))
		default:
			s.inOwn(e)
		}
	}
}

func (s *memberSearch) inOwn(e *scene.Element) {
	if class := classOf(e); s.of(class) {
		for _, field := range s.fields {
			follow(e.Doc.Body, "", field, func(value yaml.Node, property string) {
				s.visit(Use{Kind: Value, Line: value.Line(), Element: e, Property: property, Node: value, Class: class})
			})
		}
	}
	if len(s.methods) > 0 && strings.Contains(e.Doc.Body.Raw(), "m_MethodName") {
		s.inListeners(e, func(call string) (name yaml.Node) {
			follow(e.Doc.Body, "", scene.ParsePath(call+".m_MethodName"), func(n yaml.Node, _ string) { name = n })
			return name
		})
	}
}

// follow visits the nodes at the end of the steps: in an array with no index, that of each item.
func follow(n yaml.Node, property string, steps []scene.Step, visit func(n yaml.Node, property string)) {
	switch {
	case !n.Exists():
	case len(steps) == 0:
		visit(n, strings.TrimPrefix(property, "."))
	case steps[0].Kind == scene.Item:
		follow(n.At(steps[0].Index), property+"."+steps[0].String(), steps[1:], visit)
	case n.Kind() == yaml.Sequence:
		for i, item := range slices.Collect(n.Children()) {
			follow(item, property+"."+yaml.ItemPath(i), steps, visit)
		}
	case steps[0].Kind == scene.Field:
		follow(n.Get(steps[0].Key), property+"."+steps[0].Key, steps[1:], visit)
	}
}

func (s *memberSearch) inInstance(in *scene.Instance, doc *yaml.Document) {
	if in == nil {
		return
	}
	seen := map[*scene.Element]bool{}
	for item := range scene.Modification(doc, "m_Modifications").Children() {
		if e := in.Element(item.Get("target").Ref().ID); e != nil && !seen[e] {
			seen[e] = true
			s.inOverrides(e)
		}
	}
}

func (s *memberSearch) inOverrides(e *scene.Element) {
	class := classOf(e)
	hasField := s.of(class)
	calls := map[string]yaml.Node{} // those whose method or target the instance sets
	for _, o := range e.Overrides {
		if hasField && s.covers(o.Property) {
			value := o.Node.Get("value")
			if !o.Ref.IsNull() {
				value = o.Node.Get("objectReference")
			}
			s.visit(Use{Kind: Override, Line: o.Node.Line(), Element: e, Property: o.Property, Node: value, Class: class})
		}
		if call, ok := strings.CutSuffix(o.Property, ".m_MethodName"); ok {
			calls[call] = o.Node
		} else if call, ok := strings.CutSuffix(o.Property, ".m_Target"); ok && !calls[call].Exists() {
			calls[call] = o.Node
		}
	}
	if len(calls) > 0 && len(s.methods) > 0 {
		s.inListeners(e, func(call string) yaml.Node { return calls[call] })
	}
}

// inListeners visits the calls for which the file has a place.
func (s *memberSearch) inListeners(e *scene.Element, placeOf func(call string) yaml.Node) {
	for _, l := range e.Properties().Listeners() {
		if !slices.Contains(s.methods, l.Method) {
			continue
		}
		// The object knows its class better than the name saved with the call, which may be a base's or an old one.
		saved := Class{Name: l.TargetType}
		class := saved
		if target := s.asset.Resolve(l.Target); target != nil && target.Class != 0 && target.Type != scene.UnknownScript {
			class = classOf(target)
		}
		if at := placeOf(l.Property); at.Exists() && (s.of(class) || s.of(saved) || class == Class{} && !l.Target.IsNull()) {
			s.visit(Use{Kind: Call, Line: at.Line(), Element: e, Property: l.Property + ".m_MethodName", Class: class, Listener: l})
		}
	}
}

// inCurves leaves out m_EditorCurves, which repeats the others.
func (s *memberSearch) inCurves(clip *scene.Element) {
	for _, list := range []string{"m_FloatCurves", "m_PPtrCurves"} {
		for i, curve := range slices.Collect(clip.Doc.Body.Get(list).Children()) {
			script, attribute := curve.Get("script").Ref(), curve.Get("attribute")
			if !s.covers(attribute.Text()) {
				continue
			}
			class := Class{scene.KnownScript(script), script}
			if file, known := s.reader.PathOf(script.GUID); known {
				class.Name = cmp.Or(class.Name, project.Stem(file))
			}
			if s.of(class) {
				s.visit(Use{Kind: Curve, Line: attribute.Line(), Element: clip, Property: list + "." + yaml.ItemPath(i) + ".attribute", Node: curve, Class: class})
			}
		}
	}
}

// inEvents takes the place of the list from the given use.
func (s *memberSearch) inEvents(list Use, events yaml.Node) {
	for i, event := range slices.Collect(events.Children()) {
		if function := event.Get("functionName"); slices.Contains(s.methods, function.Text()) {
			use := list
			use.Kind, use.Line, use.Node = Event, function.Line(), event
			use.Property += "." + yaml.ItemPath(i) + ".functionName"
			s.visit(use)
		}
	}
}

// inImportSettings finds the events of a model's clips, which its .meta file holds.
func (s *memberSearch) inImportSettings(meta yaml.Node) {
	for i, clip := range slices.Collect(meta.Get("ModelImporter").Get("animations").Get("clipAnimations").Children()) {
		property := "ModelImporter.animations.clipAnimations." + yaml.ItemPath(i) + ".events"
		s.inEvents(Use{Property: property, Clip: clip.Get("name").Text()}, clip.Get("events"))
	}
}

// inDamagedText visits each line that may be a use: whose it is can't be told.
func (s *memberSearch) inDamagedText() {
	number := 0
	for line := range bytes.Lines(s.data) {
		number++
		key, value, _ := strings.Cut(strings.TrimSpace(string(line)), ":")
		isName := func(word []byte) bool { return key == string(word) || strings.TrimSpace(value) == string(word) }
		if slices.ContainsFunc(s.words, isName) {
			s.visit(Use{Kind: Namesake, Line: number})
		}
	}
}
