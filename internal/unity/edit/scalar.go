package edit

import (
	"fmt"
	"strconv"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// explicitText unwraps {"text": "..."}, by which a caller vouches that a field is a string.
func explicitText(in inspector.Input) (inner inspector.Input, ok bool) {
	if inner, ok = in.Get("text"); ok && len(in.Children) == 1 && inner.Kind == inspector.String {
		return inner, true
	}
	return in, false
}

// assignScalar refuses what Unity would silently read as another value.
func assignScalar(to inspector.Property, in inspector.Input) (err error) {
	in, isExplicit := explicitText(in)
	if !in.IsScalar() {
		return to.Refusal("holds one number or text, not %s", in)
	}
	text := in.Digits()
	switch {
	case to.Is(schema.String):
		if text = in.Text; to.Type.Name == "GUID" && !yaml.IsGUID(text) && text != to.Text {
			err = to.Refusal("takes 32 hexadecimal digits, not %s", in)
		}
	case text == to.Text && text != "": // whatever Unity wrote can be set again
	case to.Is(schema.Float):
		if _, rangeErr := strconv.ParseFloat(text, to.Type.Bits); rangeErr != nil || !inspector.IsNumber(text) || text == "NaN" {
			err = to.Refusal("takes a number, not %s", in)
		}
	case to.Known():
		if _, fits := inspector.ParseWhole(to.Type, text); !fits || !inspector.IsNumber(text) {
			least, most := inspector.Range(to.Type)
			err = to.Refusal("takes a whole number from %s to %s, not %s", least, most, in)
		}
	case !isExplicit:
		err = requireLikeSaved(to, text)
	}
	if err == nil {
		to.Text = text
	}
	return err
}

func holdsNumber(v *scene.Value) bool {
	return v.Text == unknown || inspector.IsNumber(v.Text) && !yaml.IsGUID(v.Text)
}

// requireLikeSaved judges a value of unknown type by the one that it replaces.
func requireLikeSaved(to inspector.Property, text string) error {
	isNamedAsText := strings.HasSuffix(strings.ToLower(to.Key), "text") || to.Path == "m_Name" || to.Key == "m_StringArgument"
	switch {
	case !holdsNumber(to.Value) || isNamedAsText:
	case text == "NaN":
		return fmt.Errorf("%s takes a number, not NaN", to.Path)
	case !inspector.IsNumber(text): // most likely an enum's name, though a string can hold digits too
		return fmt.Errorf(`the type of %s is unknown, so it takes a number, not %.40q; if it is a string, write {"text": %[2]q}`, to.Path, text)
	}
	return nil
}
