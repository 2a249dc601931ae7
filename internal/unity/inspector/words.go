package inspector

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// notation is the Inspector's way to write one kind of value, in both directions.
type notation struct {
	applies func(Property) bool
	// words returns "" where the saved form says it best. It is nil if that is always so.
	words func(Property) string
	// read returns the input with the file's own fields and numbers, and may note what the user should know.
	read func(Property, Input) (saved Input, note string, err error)
}

var notations = [...]notation{
	{func(p Property) bool { return p.Is(schema.Enum) }, enumWords, readEnum},
	{func(p Property) bool { return p.Path == "orthographic" && p.Parent.IsEngine("Camera") }, nil, readProjection},
	{func(p Property) bool { return p.Is(schema.Bool) }, nil, readBool},
	{func(p Property) bool { return p.Is(schema.Integer) && p.Type.Name == "char" }, nil, readChar},
	{func(p Property) bool { return p.means(schema.Layer) }, layerWords, readLayer},
	{func(p Property) bool { return p.means(schema.SortingLayerID) }, sortingLayerWords, readSortingLayer},
	{func(p Property) bool { return p.Path == "m_TagString" && p.Element.IsObject() }, nil, readTag},
	{func(p Property) bool { return p.isOrLooksLike("LayerMask", "serializedVersion m_Bits") }, maskWords, readMask},
	{func(p Property) bool { return p.isOrLooksLike("Color", "r g b a") }, colorWords, readColor},
	{isColor32, color32Words, readColor32},
	{func(p Property) bool { return p.IsEngine("Quaternion") }, rotationWords, readRotation},
	{func(p Property) bool { return p.IsEngine("AnimationCurve") }, nil, readCurve},
	{func(p Property) bool { return p.isNative("MinMaxCurve") }, nil, readMinMaxCurve},
	{func(p Property) bool { return p.isNative("MinMaxGradient") }, nil, readMinMaxGradient},
	{func(p Property) bool { return p.Get("m_PersistentCalls") != nil }, nil, readEvent},
	{func(p Property) bool { return p.Path == "m_Shadows" && p.Parent.IsEngine("Light") }, nil, readShadows},
	{isEngineMask, nil, readEngineMask},
	{isAssetReference, assetReferenceWords, readAssetReference},
}

// isOrLooksLike goes by the keys in the file where the type is unknown.
func (p Property) isOrLooksLike(engineType, keys string) bool {
	if p.Known() || p.Value == nil {
		return p.IsEngine(engineType)
	}
	for _, child := range p.Children {
		key, rest, _ := strings.Cut(keys, " ")
		if keys = rest; child.Key != key || child.Key == VersionKey && child.Text != "2" {
			return false
		}
	}
	return keys == ""
}

// Words returns a value as the Inspector names it, or "" if it has no name. Read takes it back.
func (p Property) Words() string {
	switch {
	case p.Value == nil || p.Stale:
		return ""
	case p.Kind == scene.Reference:
		return spriteWords(p)
	}
	for _, n := range notations {
		if n.words != nil && n.applies(p) {
			return n.words(p)
		}
	}
	return ""
}

// InWords returns a copy of the value in which each part that has words is a text of them. It goes no further
// into a list than so many items, nor into a UnityEvent, whose listeners the scene describes.
// A [SerializeReference] object stands in place of its id.
func (p Property) InWords(mostItems int) *scene.Value { return p.inWords(mostItems, placesShown{}) }

func (p Property) inWords(mostItems int, shown placesShown) *scene.Value {
	if object := shown.object(p, func(data Property) *scene.Value { return data.inWords(mostItems, shown) }); object != nil {
		return object
	}
	if words := p.Words(); words != "" {
		return &scene.Value{Key: p.Key, Text: words, Overridden: p.Changed()}
	}
	if p = p.Unpacked(); len(p.Children) == 0 || p.Key == "m_PersistentCalls" {
		return p.Value
	}
	v := *p.Value
	v.Children = slices.Clone(v.Children)
	for i := range v.Children {
		if v.Kind != scene.Array || i < mostItems {
			v.Children[i] = p.Part(i).inWords(mostItems, shown)
		}
	}
	return &v
}

// Read translates an input, but not yet its parts, from the Inspector's words into the file's fields and numbers.
// A list or a struct may be given as the text that show and diff print for it.
func (p Property) Read(in Input) (saved Input, note string, err error) {
	hasParts := p.Kind == scene.Struct || p.Kind == scene.Array || p.IsPacked()
	if hasParts && in.Kind == String && (strings.HasPrefix(in.Text, "{") || strings.HasPrefix(in.Text, "[")) {
		text := in
		if in, err = parseFlow(in.Text); err != nil {
			return in, "", fmt.Errorf("%s can't take %s: %w", p.Path, text, err)
		}
	}
	for _, n := range notations {
		if n.applies(p) {
			return n.read(p, in)
		}
	}
	return in, "", nil
}

// Refusal says that the property, which is named with its type, takes something else.
func (p Property) Refusal(format string, args ...any) error {
	subject := p.Path
	switch {
	case p.Parent == nil:
		subject = p.Element.Type
	case IsVector(p.Parent.Type):
		subject += fmt.Sprintf(" (%s, of a %s)", p.Type, p.Parent.Type)
	case p.Type != nil:
		subject += fmt.Sprintf(" (%s)", p.Type)
	}
	return fmt.Errorf("%s %w", subject, fmt.Errorf(format, args...))
}

func readBool(_ Property, in Input) (Input, string, error) {
	if lower := strings.ToLower(in.Text); lower == "true" || lower == "false" {
		in = Input{Kind: Boolean, Text: lower}
	}
	return in, "", nil
}

func readProjection(p Property, in Input) (Input, string, error) {
	if i := slices.Index([]string{"perspective", "orthographic"}, strings.ToLower(in.Text)); i >= 0 {
		return number(fmt.Sprint(i)), "", nil
	}
	if in, _, _ = readBool(p, in); in.Kind == String && !IsNumber(in.Text) {
		return in, "", p.Refusal(`takes "Orthographic", "Perspective", true or false, not %s`, in)
	}
	return in, "", nil
}

// readShadows takes C#'s Light.shadows, which is only their type.
func readShadows(_ Property, in Input) (Input, string, error) {
	if in.IsScalar() {
		in = Members(in.As("m_Type"))
	}
	return in, "", nil
}

func readChar(p Property, in Input) (_ Input, note string, _ error) {
	units := utf16.Encode([]rune(in.Text))
	switch {
	case in.Kind != String || len(units) != 1:
	case IsNumber(in.Text):
		note = fmt.Sprintf("%s: %s was taken as a character's code; the digit's is %d", p.Path, in, units[0])
	default:
		in = number(fmt.Sprint(units[0]))
	}
	return in, note, nil
}

func readCurve(p Property, in Input) (Input, string, error) {
	switch in.Kind {
	case Object:
		return in, "", nil
	case List:
		return Members(in.As("m_Curve")), "", nil
	}
	return in, "", p.Refusal(`takes a list of keys, such as [{"time": 0, "value": 1}], not %s`, in)
}

// NoListeners is the words for an empty UnityEvent.
const NoListeners = "no listeners"

func readEvent(_ Property, in Input) (Input, string, error) {
	if in.Text == NoListeners {
		in = Members(Members(Input{Key: "m_Calls", Kind: List}).As("m_PersistentCalls"))
	}
	return in, "", nil
}
