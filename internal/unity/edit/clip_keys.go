package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

const maxKeys = 10_000 // of one curve

// givenKey is a key whose value has not been read yet.
type givenKey struct {
	time  float32
	value inspector.Input
}

// readKeys takes a list of [time, value], [time, x, y, z] or {"time", "value"}. A single value holds from the start.
func readKeys(in inspector.Input) (keys []givenKey, err error) {
	if in.IsScalar() {
		return []givenKey{{0, in}}, nil
	}
	if in.Kind != inspector.List || len(in.Children) == 0 || len(in.Children) > maxKeys {
		return nil, fmt.Errorf(`the "value" is a list of 1 to %d keys, each [seconds, value], as in [[0, 0], [1, 360]]; null removes the curve`, maxKeys)
	}
	for i, item := range in.Children {
		time, hasTime := item.Get("time")
		value, hasValue := item.Get("value")
		switch {
		case item.Kind == inspector.List && len(item.Children) == 2:
			time, value = item.Children[0], item.Children[1]
		case item.Kind == inspector.List && len(item.Children) > 2:
			time, value = item.Children[0], inspector.Input{Kind: inspector.List, Children: item.Children[1:]}
		case !hasTime || !hasValue || len(item.Children) != 2:
			return nil, fmt.Errorf("key %d is not [seconds, value], as in [[0, 0], [1, 360]]", i+1)
		}
		key := givenKey{value: value}
		if key.time, err = readFloat(time); err != nil {
			return nil, fmt.Errorf("the time of key %d: %w", i+1, err)
		}
		if key.time < 0 || i > 0 && key.time <= keys[i-1].time {
			return nil, fmt.Errorf("key %d is at %s s; times start at 0 or later, and must rise", i+1, time)
		}
		keys = append(keys, key)
	}
	return keys, nil
}

// tangentsFor reads an operation's type. Linear is what a list of keys is mostly taken to mean, though the Editor starts with smooth.
func tangentsFor(typed string, a animated) (animation.Tangents, error) {
	switch isStepped := isOneOf(typed, "constant", "step", "stepped"); {
	case isStepped, a.property.Is(schema.Bool):
		return animation.Constant, nil
	case isOneOf(typed, "smooth", "clampedAuto", "auto", "ease", "easeInOut"):
		return animation.ClampedAuto, nil
	case typed == "" || isOneOf(typed, "linear"):
		return animation.Linear, nil
	}
	return 0, fmt.Errorf(`a curve's "type" is linear, smooth or constant, not %q`, typed)
}

// floatKeys returns a curve for each part of a property. Where its type is unknown, the first key tells a colour from a number.
func (ed *editor) floatKeys(a *animated, op Op, in inspector.Input) ([][]animation.Key, error) {
	given, err := readKeys(in)
	if err != nil {
		return nil, err
	}
	if first := given[0].value; a.vector == nil && a.property.Type == nil && (len(first.Children) == 4 || strings.HasPrefix(first.Text, "#")) {
		a.property, _ = ed.fieldOfClass(ed.class(scene.ClassSpriteRenderer), "m_Color") // which every release has
		a.parts = vectorParts(a.property)
	}
	tangents, err := tangentsFor(op.Type, *a)
	if err != nil {
		return nil, err
	}
	curves := make([][]animation.Key, max(len(a.parts), 1))
	for i, key := range given {
		numbers, err := ed.numbersOf(*a, key.value)
		if err != nil {
			return nil, fmt.Errorf("key %d: %w", i+1, err)
		}
		for part, number := range numbers {
			curves[part] = append(curves[part], animation.Key{Time: key.time, Value: number})
		}
	}
	for _, keys := range curves {
		animation.SetTangents(keys, tangents)
	}
	return curves, nil
}

// numbersOf returns a key's value for each part of a property.
func (ed *editor) numbersOf(a animated, in inspector.Input) ([]float32, error) {
	if a.property.IsEngine("Color") {
		color, note, err := a.property.Read(in)
		if ed.note(note); err != nil {
			return nil, err
		}
		in = color
	}
	numbers := itemsOf(in)
	switch {
	case in.Kind == inspector.Object && len(in.Children) == len(a.parts):
		numbers = make([]inspector.Input, len(a.parts))
		for i, part := range a.parts {
			numbers[i], _ = in.Get(part)
		}
	case in.IsScalar() && a.vector == &animation.Scale:
		numbers = slices.Repeat(numbers, len(a.parts))
	}
	switch {
	case len(a.parts) > 1 && len(numbers) != len(a.parts):
		return nil, fmt.Errorf(`%s takes [%s]; for one part, name it, as in "%[1]s.%[3]s"`, a.Attribute, strings.Join(a.parts, ", "), a.parts[1])
	case len(a.parts) <= 1 && len(numbers) != 1:
		return nil, fmt.Errorf("%s takes one number", a.bindings()[0].Attribute)
	}
	return readFloats(numbers)
}

// objectKey is a key of a curve of sprites, or of other assets.
type objectKey struct {
	time  float32
	value yaml.Ref
}

const framesExample = `{"sprites": ["Assets/Run.png > run_0", "run_1"], "fps": 12}`

// objectKeys takes keys with their times, or frames: a list or a sheet, alone or with "fps". The rate is 0 for the former.
func (ed *editor) objectKeys(c *animation.Clip, a animated, in inspector.Input) (keys []objectKey, rate float32, err error) {
	frames, rate, err := framesOf(c, in)
	if err != nil {
		return nil, 0, err
	}
	var given []givenKey
	if slices.ContainsFunc(frames, func(frame inspector.Input) bool { return len(frame.Children) > 0 && !isExplicitReference(frame) }) {
		rate = 0
		given, err = readKeys(inspector.Input{Kind: inspector.List, Children: frames})
	} else {
		for i, frame := range ed.withSheetsOpened(frames) {
			given = append(given, givenKey{float32(i) / rate, frame})
		}
	}
	if err == nil && (len(given) == 0 || len(given) > maxKeys) {
		err = fmt.Errorf("give from 1 to %d frames, as in %s", maxKeys, framesExample)
	}
	to := a.property.Holding(local("", 0)) // each key starts from the last, whose sheet a bare name is in
	for i := 0; i < len(given) && err == nil; i++ {
		if err = ed.assignReference(to, given[i].value); err == nil && to.Ref.IsLocal() {
			err = errors.New("a key can only be another asset")
		}
		keys = append(keys, objectKey{given[i].time, to.Ref})
	}
	return keys, rate, err
}

// framesOf falls back on the clip's own rate if it has been given one, and else on that of the Editor for dropped sprites.
func framesOf(c *animation.Clip, in inspector.Input) (frames []inspector.Input, rate float32, err error) {
	const rateOfNewClip, rateOfDroppedSprites = 60, 12
	if rate = c.FrameRate(); rate == rateOfNewClip || rate <= 0 {
		rate = rateOfDroppedSprites
	}
	if in.Kind != inspector.Object || isExplicitReference(in) {
		return itemsOf(in), rate, nil
	}
	for _, member := range in.Children {
		switch {
		case isOneOf(member.Key, "sprites", "frames", "keys"):
			frames = itemsOf(member)
		case isOneOf(member.Key, "fps", "frameRate", "sampleRate", "rate"):
			if rate, err = readFloat(member); rate <= 0 {
				return nil, 0, cmp.Or(err, errors.New("the frame rate must be above 0"))
			}
		default:
			return nil, 0, fmt.Errorf("frames have no %q; give them as in %s", member.Key, framesExample)
		}
	}
	return frames, rate, nil
}

// withSheetsOpened puts the sprites of a sheet, in its order, in place of its path.
func (ed *editor) withSheetsOpened(frames []inspector.Input) (opened []inspector.Input) {
	for _, frame := range frames {
		path, inner := splitAsset(frame.Text)
		var sheet []inspector.Sprite
		if inner == "" && project.KindOf(path) == project.Texture {
			sheet = inspector.TextureAt(ed.snapshot, path).Sheet
		}
		if len(sheet) == 0 {
			opened = append(opened, frame)
		}
		for _, sprite := range sheet {
			opened = append(opened, inspector.Input{Kind: inspector.String, Text: fmt.Sprintf("%s #%d", path, sprite.ID)})
		}
	}
	return opened
}

func number(key string, f float32) *scene.Value { return text(key, animation.Number(f)) }

// keyframes is an AnimationCurve: of floats for one list of keys, and of vectors for three, with a key wherever one of them has.
func keyframes(axes ...[]animation.Key) *scene.Value {
	const third = 1.0 / 3
	var times []float32
	for _, key := range slices.Concat(axes...) {
		times = append(times, key.Time)
	}
	slices.Sort(times)
	list := &scene.Value{Key: "m_Curve", Kind: scene.Array}
	times = slices.Compact(times)
	for _, time := range times {
		keys := make([]animation.Key, len(axes))
		for i, axis := range axes {
			if keys[i] = animation.KeyAt(axis, time); time == axis[0].Time && time > times[0] { // it stands still before, as it does alone
				keys[i].InSlope = 0
			}
			if time == axis[len(axis)-1].Time && time < times[len(times)-1] {
				keys[i].OutSlope = 0
			}
		}
		field := func(name string, of func(animation.Key) float32) *scene.Value {
			if len(keys) == 1 {
				return number(name, of(keys[0]))
			}
			return fields(name, number("x", of(keys[0])), number("y", of(keys[1])), number("z", of(keys[2])))
		}
		mode, weight := keys[0].Tangents, func(animation.Key) float32 { return third }
		if len(keys) > 1 {
			mode = 0 // the Editor's copies have the modes
		}
		list.Children = append(list.Children, fields("", text(inspector.VersionKey, "3"), number("time", time),
			field("value", func(k animation.Key) float32 { return k.Value }),
			field("inSlope", func(k animation.Key) float32 { return k.InSlope }), field("outSlope", func(k animation.Key) float32 { return k.OutSlope }),
			text("tangentMode", fmt.Sprint(int(mode))), text("weightedMode", "0"), field("inWeight", weight), field("outWeight", weight)))
	}
	return fields("curve", text(inspector.VersionKey, "2"), list, text("m_PreInfinity", "2"), text("m_PostInfinity", "2"), text("m_RotationOrder", "4"))
}
