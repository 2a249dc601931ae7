package inspector

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/schema"
)

// The Inspector's words for no flags and for all.
const (
	nothing    = "Nothing"
	everything = "Everything"
)

const flagSeparator = " | "

func bitsOf(t *schema.Type, m schema.EnumMember) uint64 { return uint64(m.Value) & allBits(t) }

func enumWords(p Property) string { return memberOf(p.Type, p.Text) }

func memberOf(t *schema.Type, text string) string {
	value, fits := ParseWhole(t, text)
	if !fits {
		return ""
	}
	if i := slices.IndexFunc(t.Members, func(m schema.EnumMember) bool { return bitsOf(t, m) == value }); i >= 0 {
		return t.Members[i].Name
	}
	isFree := func(word string) bool { return len(nearest.Same(word, memberNames(t))) == 0 }
	switch {
	case !t.Flags:
		return ""
	case value == 0 && isFree(nothing):
		return nothing
	case value == allBits(t) && isFree(everything):
		return everything
	}
	return strings.Join(flagsOf(t, value), flagSeparator)
}

// flagsOf names a value by the widest members that make it up. It is nil if some bit has no name.
func flagsOf(t *schema.Type, value uint64) (names []string) {
	members := slices.Clone(t.Members)
	slices.SortStableFunc(members, func(a, b schema.EnumMember) int {
		return bits.OnesCount64(bitsOf(t, b)) - bits.OnesCount64(bitsOf(t, a))
	})
	rest := value
	for _, m := range members {
		if flag := bitsOf(t, m); flag&^value == 0 && flag&rest != 0 {
			names, rest = append(names, m.Name), rest&^flag
		}
	}
	if rest != 0 {
		return nil
	}
	return names
}

func memberNames(t *schema.Type) []string {
	names := make([]string, len(t.Members))
	for i, m := range t.Members {
		names[i] = m.Name
	}
	return names
}

func readEnum(p Property, in Input) (Input, string, error) {
	t := p.Type
	if in.Kind == Boolean && t.Flags && in.Text == "true" { // the Static check box
		return number(formatWhole(t, allBits(t))), fmt.Sprintf("%s: true was taken as %s", p.Path, everything), nil
	}
	if t.Flags {
		in = asBits(t, in)
	}
	if in.Kind == Boolean || IsNumber(in.Text) {
		return in, enumNote(p, in.Text), nil
	}
	names, ok := namesIn(in)
	if !ok || !t.Flags && (len(names) != 1 || in.Kind == List) {
		return in, "", p.Refusal("takes one member's name or its number, not %s%s", in, nearest.Suggest("", memberNames(t)))
	}
	var value uint64
	for _, typed := range names {
		flag, err := memberBits(t, typed)
		if err != nil {
			return in, "", p.Refusal("%w", err)
		}
		value |= flag
	}
	return number(formatWhole(t, value)), "", nil
}

// asBits reads a negative number as C# means it in a mask that is saved without a sign: -1 is every bit.
func asBits(t *schema.Type, in Input) Input {
	if n, err := strconv.ParseInt(in.Text, 10, t.Bits); err == nil && n < 0 {
		return number(formatWhole(t, uint64(n)))
	}
	return in
}

// isEngineMask is true of bits that have no enum, such as a NavMeshAgent's areas.
func isEngineMask(p Property) bool {
	return p.Is(schema.Integer) && !p.Scripted && strings.HasSuffix(p.Path, "Mask")
}

func readEngineMask(p Property, in Input) (Input, string, error) { return asBits(p.Type, in), "", nil }

func memberBits(t *schema.Type, typed string) (uint64, error) {
	if dot := strings.LastIndex(typed, "."); dot >= 0 && strings.HasSuffix("."+t.FullName(), "."+typed[:dot]) {
		typed = typed[dot+1:] // as C# writes it: KeyCode.Space
	}
	names := memberNames(t)
	valueOf := func(name string) uint64 { return bitsOf(t, t.Members[slices.Index(names, name)]) }
	switch fits := nearest.Same(typed, names); {
	case slices.ContainsFunc(fits, func(name string) bool { return valueOf(name) != valueOf(fits[0]) }):
		return 0, errSeveral(typed, fits)
	case len(fits) > 0:
		return valueOf(fits[0]), nil
	case t.Flags && (strings.EqualFold(typed, nothing) || strings.EqualFold(typed, "None")):
		return 0, nil
	case t.Flags && strings.EqualFold(typed, everything):
		return allBits(t), nil
	case t.Open:
		return 0, fmt.Errorf("has no member %.40q whose number is known; give the number", typed)
	}
	return 0, fmt.Errorf("has no member %.40q%s", typed, nearest.Suggest(typed, names))
}

func enumNote(p Property, text string) string {
	const staticEverything = 1<<31 - 1 // what the Static checkbox saves
	if value, fits := ParseWhole(p.Type, text); !fits || p.Type.Flags && value == staticEverything || p.Type.Open || text == p.Text || memberOf(p.Type, text) != "" {
		return ""
	}
	return fmt.Sprintf("%s: %s has no member with the number %s", p.Path, p.Type, text)
}

// namesIn reads "A | B", "A, B" or a list of names.
func namesIn(in Input) (names []string, ok bool) {
	if in.Kind == String {
		for name := range strings.FieldsFuncSeq(in.Text, func(r rune) bool { return r == '|' || r == ',' }) {
			names = append(names, strings.TrimSpace(name))
		}
		return names, len(names) > 0
	}
	for _, item := range in.Children {
		if names = append(names, item.Text); !item.IsScalar() {
			return nil, false
		}
	}
	return names, in.Kind == List
}
