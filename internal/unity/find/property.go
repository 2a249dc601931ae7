package find

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/importer"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
)

// propertyTest compares the values at a loosely typed path. It keeps what went wrong, in case no part ever has them.
type propertyTest struct {
	*comparison
	path  string
	steps []scene.Step

	meant      sync.Map // a part's shape -> the saved path that the first step means; "" for none
	understood sighting
	mu         sync.Mutex
	refusal    error           // of a part that has the first step of the path
	names      map[string]bool // the properties of the parts that don't
	sampled    map[string]bool // those parts' types
}

func (s *Search) propertyTerm(w word, level level) *term {
	path := strings.NewReplacer("[*]", "", "[]", "").Replace(strings.TrimPrefix(w.key, "#"))
	test := &propertyTest{
		comparison: s.newComparison(w), path: path, steps: scene.ParsePath(path), names: map[string]bool{}, sampled: map[string]bool{},
	}
	return &term{level: level, test: test.judge, property: test}
}

// startsWithTypeOf is true of Rigidbody.mass and a Rigidbody.
func (t *propertyTest) startsWithTypeOf(p *part) bool {
	return len(t.steps) > 1 && t.steps[1].Kind == scene.Field && strings.EqualFold(t.steps[0].Key, p.Type)
}

// judge holds if any value at the path passes. It returns those that do or, if none does, all.
func (t *propertyTest) judge(p *part) (best verdict, values Values) {
	shape := p.shape()
	meant, isKnown := t.meant.Load(shape)
	if meant == "" {
		return inapplicable, nil
	}
	var found []inspector.Property
	var err error
	if isKnown {
		found = []inspector.Property{p.properties().At(meant.(string))}
	} else if found, err = t.find(p); len(t.steps) == 1 && len(found) == 1 && found[0].Value != nil && p.goesByShape() {
		if path := found[0].Path; p.properties().At(path).Value == found[0].Value {
			t.meant.Store(shape, strings.Clone(path))
		}
	}
	if err == nil && len(found) == 0 {
		best = no // an empty list, or a null object
	}
	for _, property := range found {
		v, passing, refusal := t.compare(property)
		if err = cmp.Or(err, refusal); v > best {
			best, values = v, nil
		}
		if v == best {
			for _, shown := range passing {
				values = append(values, valueOf(shown))
			}
		}
	}
	if !t.understood.note(best != inapplicable) {
		t.noteFailure(p, err)
	}
	return best, values
}

func (t *propertyTest) find(p *part) ([]inspector.Property, error) {
	whole := p.properties()
	if p.isImporter() {
		return findSetting(whole, t.path)
	}
	if p.IsTransform() { // rotation.y is an angle, and no part of the quaternion
		if found, saved, err := whole.Find(t.path); err == nil && (saved || p.Doc != nil) {
			return []inspector.Property{found}, nil
		}
	}
	found, err := follow(whole, t.steps)
	if err != nil && t.startsWithTypeOf(p) {
		return follow(whole, t.steps[1:])
	}
	return found, err
}

func findSetting(whole inspector.Property, typed string) (found []inspector.Property, err error) {
	settings := importer.Settings{Property: whole}
	paths, err := settings.Locate("", typed)
	if platform, rest := settings.SplitPlatform(typed); err != nil && platform != "" && rest != "" { // it has the default ones
		paths, err = settings.Locate("", rest)
	}
	if err != nil {
		return nil, &noSettingError{err, settings}
	}
	return follow(whole, scene.ParsePath(paths[0]))
}

// goesByShape is false of a Material, whose properties lie deeper than its fields, and of an AudioSource, whose clip is in one of two.
func (p *part) goesByShape() bool { return p.Class != scene.ClassMaterial && p.Type != "AudioSource" }

type noSettingError struct {
	error
	settings importer.Settings
}

// follow goes down a path. Where it comes to a list and names no item, it goes on in every item.
func follow(p inspector.Property, steps []scene.Step) (found []inspector.Property, err error) {
	if len(steps) == 0 || p.Value == nil {
		return []inspector.Property{p}, nil
	}
	p = p.Unpacked()
	step, rest := steps[0], steps[1:]
	switch isList := p.Kind == scene.Array; {
	case step.Kind != scene.Field && (isList || step.Kind == scene.Managed):
		if p = p.Step(step); p.Value == nil {
			return nil, nil
		}
		return follow(p, rest)
	case step.Kind != scene.Field:
		return nil, p.Refusal("is no list")
	case isList:
		return followItems(p, steps)
	case p.ManagedID() != "" && step.Key == inspector.ClassKey:
		return []inspector.Property{p}, nil
	case p.Object(step.Key).Value == nil:
		return nil, nil
	}
	child, saved, err := p.Find(step.Key)
	switch {
	case err != nil:
		return nil, err
	case isDropped(child):
		return nil, &scene.NoPropertyError{In: p.Element.Type, Key: step.Key}
	case !saved && p.Element.Doc == nil && !p.Element.IsObject(): // the model has it
		child.Value = nil
	}
	return follow(child, rest)
}

func followItems(list inspector.Property, steps []scene.Step) (found []inspector.Property, err error) {
	isSize := len(steps) == 1 && slices.Contains([]string{"length", "count", "size"}, strings.ToLower(steps[0].Key))
	first := list.Item(0)
	if first.Value == nil {
		first = first.Holding(first.Zero()) // so that a wrong name is found out in an empty list too
	}
	_, err = follow(first, steps)
	if itemsHaveIt := err == nil && first.Value != nil; isSize && !itemsHaveIt {
		return []inspector.Property{list.Step(scene.Step{Kind: scene.Size})}, nil
	}
	for i := range list.Children {
		// The objects of a [SerializeReference] list may each have other fields.
		if more, refusal := follow(list.Item(i), steps); refusal == nil && len(more) > 0 {
			found, err = append(found, more...), nil
		}
	}
	return found, err
}

// isDropped is true of a saved field that its script no longer has, and that Unity doesn't load.
func isDropped(p inspector.Property) bool {
	if p.Field != nil || p.Parent == nil || p.Parent.Type == nil || p.Value == nil {
		return false
	}
	return p.Parent.Type.File != "" && p.Parent.Type.Complete() && p.Parent.Kind == scene.Struct && p.Parent.Get(p.Key) == p.Value && p.Key != scene.RegistryKey
}

func (t *propertyTest) noteFailure(p *part, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	missing, isMissing := errors.AsType[*scene.NoPropertyError](err)
	setting, isSetting := errors.AsType[*noSettingError](err)
	isAtTop := isSetting || isMissing && missing.In == p.Type && missing.Key == t.steps[0].Key
	if isAtTop && p.Class != scene.ClassMaterial {
		t.meant.Store(p.shape(), "")
	}
	switch {
	case !isAtTop:
		// The least one, so that every run gives the same.
		if t.refusal == nil || err != nil && err.Error() < t.refusal.Error() {
			t.refusal = err
		}
	case t.sampled[p.Type]:
	case isSetting:
		t.sampled[strings.Clone(p.Type)] = true
		for _, s := range setting.settings.List() {
			t.names[strings.Clone(s.Name)] = true
		}
	default:
		t.sampled[strings.Clone(p.Type)] = true
		for _, name := range missing.Names {
			t.names[strings.Clone(name)] = true
		}
	}
}
