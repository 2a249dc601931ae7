package edit

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/scene"
)

var number = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(-?(\d+(\.\d+)?([eE][-+]?\d+)?|Infinity)|NaN)$`) })

// whole is one of C#'s types of whole number.
type whole struct {
	bytes    int
	min, max int64
}

var wholeTypes = map[string]whole{
	"bool": {1, 0, 1}, "byte": {1, 0, math.MaxUint8}, "sbyte": {1, math.MinInt8, math.MaxInt8},
	"short": {2, math.MinInt16, math.MaxInt16}, "ushort": {2, 0, math.MaxUint16}, "char": {2, 0, math.MaxUint16},
	"int": {4, math.MinInt32, math.MaxInt32}, "uint": {4, 0, math.MaxUint32},
	"long": {8, math.MinInt64, math.MaxInt64}, "ulong": {8, 0, math.MaxInt64},
}

// engineWholes are the whole numbers of Unity's own classes that are most often set.
var engineWholes = map[string]whole{"m_Layer": {4, 0, 31}, "m_IsActive": wholeTypes["bool"], "m_Enabled": wholeTypes["bool"]}

// wholeOf returns the zero whole for a type that is no whole number.
func wholeOf(declared string, class *csharp.Script) whole {
	if class != nil && class.Enum && csharp.ItemType(declared) == declared {
		return cmp.Or(wholeTypes[class.Underlying], wholeTypes["int"])
	}
	return wholeTypes[declared]
}

// parse returns a number's bits, and whether the type can hold it.
func (w whole) parse(text string) (uint64, bool) {
	if w == wholeTypes["ulong"] { // its top is beyond an int64
		n, err := strconv.ParseUint(text, 10, 64)
		return n, err == nil
	}
	n, err := strconv.ParseInt(text, 10, 64)
	return uint64(n), err == nil && n >= w.min && n <= w.max
}

func isNumber(declared string, class *csharp.Script) bool {
	return declared == "float" || declared == "double" || wholeOf(declared, class).bytes > 0
}

// scalarOf keeps a number's digits: a round trip through a float would change them.
func scalarOf(value json.RawMessage) (text string, err error) {
	switch literal := string(value); {
	case literal == "true":
		return "1", nil
	case literal == "false":
		return "0", nil
	case literal == "null":
		return "", errors.New("null is no text")
	case !number().MatchString(literal):
		err = json.Unmarshal(value, &text)
		return text, err
	case strings.Contains(literal, ".") && !strings.ContainsAny(literal, "eE"):
		return strings.TrimSuffix(strings.TrimRight(literal, "0"), "."), nil
	default:
		return literal, nil
	}
}

// explicitText unwraps {"text": "..."}, by which a caller vouches that a field is a string.
func explicitText(value json.RawMessage) (inner json.RawMessage, ok bool) {
	if keys, values := entries(value); slices.Equal(keys, []string{"text"}) {
		return values[0], true
	}
	return value, false
}

// checkScalar refuses what Unity would silently read as another value.
func checkScalar(to slot, text string, isExplicit bool) error {
	isScript := to.element.Class == scene.ClassMonoBehaviour
	limits := wholeOf(to.declared, to.class)
	if !isScript || to.path == "m_Enabled" {
		limits = cmp.Or(limits, engineWholes[to.path])
	}
	if _, fits := limits.parse(text); limits.bytes > 0 && !fits {
		return fmt.Errorf("%s takes a whole number from %d to %d, not %q", to.path, limits.min, limits.max, text)
	}
	const roundingSlack = 1.001
	if n, _ := strconv.ParseFloat(text, 64); !isScript && strings.HasPrefix(to.path, "m_LocalRotation.") && math.Abs(n) > roundingSlack {
		return errors.New("m_LocalRotation is a quaternion, not degrees: 90 about y is [0, 0.7071068, 0, 0.7071068]")
	}
	isText := strings.EqualFold(shortType(to.declared), "string") || slices.Contains([]string{"m_Name", "m_TagString", "m_StringArgument"}, to.Key) ||
		strings.HasSuffix(strings.ToLower(to.Key), "text")
	holdsNumber := (number().MatchString(to.Text) && len(to.Text) < 32) || to.Text == unknown // a GUID may be all digits
	switch {
	case number().MatchString(text):
	case isNumber(to.declared, to.class), !isText && holdsNumber && !isScript:
		return fmt.Errorf("%s takes a number, not %q", to.path, text)
	case !isText && holdsNumber && !isExplicit: // most likely an enum's name, though a string can hold digits too
		return fmt.Errorf(`%s takes a number, as an enum does, not %q; if it is a string, write {"text": %[2]q}`, to.path, text)
	}
	return nil
}

// packedWidth is the bytes of one item, where Unity writes a list as one run of hexadecimal digits, and otherwise 0.
func packedWidth(s slot) int {
	if csharp.ItemType(s.declared) == s.declared {
		return 0
	}
	return wholeOf(csharp.ItemType(s.declared), s.class).bytes
}

var errPacked = errors.New("is a packed array")

// assignPacked takes a list, or the digits as show prints them.
func assignPacked(to slot, value json.RawMessage) error {
	if to.element.Instance != nil {
		return fmt.Errorf("%s %w, which can be set only in its prefab", to.path, errPacked)
	}
	item := wholeOf(csharp.ItemType(to.declared), to.class)
	var digits string
	if value[0] == '"' && json.Unmarshal(value, &digits) == nil {
		if packed, err := hex.DecodeString(digits); err == nil && len(packed)%item.bytes == 0 {
			to.Text = digits
			return nil
		}
	}
	var items []json.RawMessage
	if value[0] != '[' || json.Unmarshal(value, &items) != nil {
		return fmt.Errorf("%s %w, and takes a list of whole numbers", to.path, errPacked)
	}
	var packed []byte
	for _, literal := range items {
		text, _ := scalarOf(literal) // what is no scalar is no number either
		bits, fits := item.parse(text)
		if !fits {
			return fmt.Errorf("%s is of type %s, and can't hold %.40s", to.path, to.declared, literal)
		}
		packed = append(packed, binary.LittleEndian.AppendUint64(nil, bits)[:item.bytes]...)
	}
	to.Text = hex.EncodeToString(packed)
	return nil
}
