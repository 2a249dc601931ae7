package inspector

import (
	"slices"

	"cc4u/internal/unity/schema"
)

// The modes of a MinMaxCurve. The first is also a MinMaxGradient's of one colour.
const constantMode, twoConstantsMode = "0", "3"

// readMinMaxCurve takes a constant, or the two between which each particle gets one at random.
func readMinMaxCurve(p Property, in Input) (Input, string, error) {
	switch {
	case in.Kind == Object:
		return in, "", nil
	case in.IsScalar() && IsNumber(in.Text):
		return Members(number(constantMode).As("minMaxState"), in.As("scalar")), "", nil
	case in.Kind == List && len(in.Children) == 2 && in.Children[0].Kind == Number && in.Children[1].Kind == Number:
		return Members(number(twoConstantsMode).As("minMaxState"), in.Children[0].As("minScalar"), in.Children[1].As("scalar")), "", nil
	}
	return in, "", p.Refusal(`takes a number, [least, most], or {"mode": "Curve", "maxCurve": [{"time": 0, "value": 1}]}, not %s`, in)
}

// readMinMaxGradient takes one colour, in any form.
func readMinMaxGradient(_ Property, in Input) (Input, string, error) {
	isChannel := func(member Input) bool { return slices.Contains(channels[:], member.Key) }
	if in.Kind == Object && !slices.ContainsFunc(in.Children, isChannel) {
		return in, "", nil
	}
	return Members(number(constantMode).As("minMaxState"), in.As("maxColor")), "", nil
}

// isNative is IsEngine for a struct that has no counterpart in C#'s UnityEngine namespace.
func (p Property) isNative(name string) bool {
	return p.Is(schema.Struct) && p.Type.Name == name && p.Type.File == ""
}
