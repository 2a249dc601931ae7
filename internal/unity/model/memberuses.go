package model

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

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
	const classPreset = 181963792
	for i := range s.file.Docs {
		doc := &s.file.Docs[i]
		switch e := s.asset.Element(doc.ID); {
		case e == nil || doc.Stripped:
		case doc.Class == scene.ClassPrefabInstance:
			s.inInstance(e.Instance, doc)
		case doc.Class == scene.ClassAnimationClip:
			s.inCurves(e)
			s.inEvents(Use{Element: e, Property: "m_Events"}, doc.Body.Get("m_Events"))
		case doc.Class == classPreset:
			s.inPreset(e)
		default:
			s.inOwn(e)
		}
	}
}

func (s *memberSearch) inOwn(e *scene.Element) {
	if !s.foundIn(project.Bytes(e.Doc.Body.Raw())) {
		return
	}
	if len(s.fields) > 0 {
		s.inValues(e, s.classOf(e), nil, e.Doc.Body)
		for _, entry := range scene.ManagedEntries(e.Doc.Body) {
			s.inValues(e, s.managedClass(entry.Class), []string{entry.Property()}, entry.Node.Get("data"))
		}
	}
	if len(s.methods) > 0 && strings.Contains(e.Doc.Body.Raw(), "m_MethodName") {
		s.inListeners(e, func(call string) (name yaml.Node) {
			follow(e.Doc.Body, "", scene.ParsePath(call+".m_MethodName"), func(n yaml.Node, _ string) { name = n })
			return name
		})
	}
}

// inValues searches the value at a path, which is of the holder's class or a list of that, and all that is saved inside it.
func (s *memberSearch) inValues(e *scene.Element, holder Class, path []string, n yaml.Node) {
	if n.Kind() == yaml.Sequence {
		for i, item := range slices.Collect(n.Children()) {
			s.inValues(e, holder, append(path, yaml.ItemPath(i)), item)
		}
		return
	}
	for _, field := range s.fields {
		name := n.Get(field[0].Key)
		if !name.Exists() || !s.of(holder) {
			continue
		}
		prefix, step := strings.Join(path, "."), 0
		if prefix != "" {
			step = len(scene.ParsePath(prefix))
		}
		follow(n, prefix, field, func(value yaml.Node, property string) {
			s.visit(Use{Kind: Value, Line: value.Line(), Element: e, Property: property, Node: value, Name: name, Step: step, Class: holder})
		})
	}
	for child := range n.Children() {
		if child.Kind() == yaml.Scalar || child.IsRef() || !s.foundIn(project.Bytes(child.Raw())) {
			continue
		}
		if inner, isInline := holder.inline(child.Key()); isInline {
			s.inValues(e, inner, append(path, child.Key()), child)
		}
	}
}

// inPreset finds values, which a preset holds in the form of overrides.
func (s *memberSearch) inPreset(e *scene.Element) {
	target := e.Doc.Body.Get("m_TargetType")
	class := func(string) Class { return s.savedClass(target.Get("m_NativeTypeID"), target.Get("m_ManagedTypePPtr")) }
	for item := range e.Doc.Body.Get("m_Properties").Children() {
		s.inModification(Use{Kind: Preset, Element: e}, item, class)
	}
}

// inModification completes a use from an entry with a propertyPath and a value.
func (s *memberSearch) inModification(use Use, item yaml.Node, rootOf func(rid string) Class) {
	use.Name, use.Node = item.Get("propertyPath"), item.Get("value")
	if reference := item.Get("objectReference"); !reference.Ref().IsNull() {
		use.Node = reference
	}
	use.Property = use.Name.Text()
	var found bool
	if use.Class, use.Step, found = s.fieldIn(use.Property, rootOf); found {
		use.Line = item.Line()
		s.visit(use)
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
	properties := sync.OnceValue(e.Properties)
	rootOf := func(rid string) Class {
		if rid == "" {
			return s.classOf(e)
		}
		return s.managedClass(scene.ClassOf(properties().Registry().Entry(rid)))
	}
	calls := map[string]yaml.Node{} // those whose method or target the instance sets
	for _, o := range e.Overrides {
		s.inModification(Use{Kind: Override, Element: e}, o.Node, rootOf)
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
		saved := Class{Name: l.TargetType, Saved: parseTypeName(l.Call.Get("m_TargetAssemblyTypeName").String())}
		class := saved
		if target := s.asset.Resolve(l.Target); target != nil && target.Class != 0 && target.Type != scene.UnknownScript {
			class = s.classOf(target)
		}
		if at := placeOf(l.Property); at.Exists() && (s.of(class) || class.Type == nil && s.of(saved) || class == Class{} && !l.Target.IsNull()) {
			name := at
			if at.Kind() == yaml.Mapping { // an override
				if name = at.Get("value"); name.Text() != l.Method {
					name = yaml.Node{}
				}
			}
			s.visit(Use{Kind: Call, Line: at.Line(), Element: e, Property: l.Property + ".m_MethodName", Name: name, Class: class, Listener: l})
		}
	}
}

// inCurves leaves out m_EditorCurves, which repeats the others.
func (s *memberSearch) inCurves(clip *scene.Element) {
	for _, list := range []string{"m_FloatCurves", "m_PPtrCurves"} {
		for i, curve := range slices.Collect(clip.Doc.Body.Get(list).Children()) {
			attribute := curve.Get("attribute")
			class, step, found := s.fieldIn(attribute.Text(), func(string) Class { return s.savedClass(curve.Get("classID"), curve.Get("script")) })
			if found {
				property := list + "." + yaml.ItemPath(i) + ".attribute"
				s.visit(Use{Kind: Curve, Line: attribute.Line(), Element: clip, Property: property, Node: curve, Name: attribute, Step: step, Class: class})
			}
		}
	}
}

// inEvents takes the place of the list from the given use.
func (s *memberSearch) inEvents(list Use, events yaml.Node) {
	for i, event := range slices.Collect(events.Children()) {
		if function := event.Get("functionName"); slices.Contains(s.methods, function.Text()) {
			use := list
			use.Kind, use.Line, use.Node, use.Name = Event, function.Line(), event, function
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
