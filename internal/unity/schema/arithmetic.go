package schema

import (
	"math"
	"strconv"
	"strings"

	"cc4u/internal/unity/csharp"
)

// constant is the value of a C# constant expression. An enum's is its number.
type constant struct {
	typ      *Type // a primitive, or nil if the value is unknown
	whole    int64 // of a Bool or an Integer
	fraction float64
	text     string
}

func literal(text string) constant {
	switch {
	case text == "true":
		return constant{typ: boolType, whole: 1}
	case text == "false":
		return constant{typ: boolType}
	case text == `'\0'`:
		return constant{typ: charType}
	case text[0] == '\'':
		if char, err := strconv.Unquote(text); err == nil && char != "" && !strings.Contains(text, `\x`) { // in Go that is a byte
			return constant{typ: charType, whole: int64([]rune(char)[0])}
		}
		return constant{}
	}
	if value, whole, ok := csharp.StringValue(text); ok && whole {
		return constant{typ: stringType, text: value}
	}
	return number(strings.ToLower(strings.ReplaceAll(text, "_", "")))
}

func number(text string) constant {
	digits, base := strings.TrimRight(text, "ul"), 10
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0b") {
		base = 0
	}
	if whole, err := strconv.ParseUint(digits, base, 64); err == nil {
		c := constant{typ: longType, whole: int64(whole)} //nolint:gosec // a ulong keeps its bits
		switch suffix := text[len(digits):]; {
		case whole <= math.MaxInt32 && suffix == "":
			c.typ = intType
		case whole <= math.MaxUint32 && !strings.Contains(suffix, "l"):
			c.typ = uintType
		case whole > math.MaxInt64 || strings.Contains(suffix, "u"):
			c.typ = ulongType
		}
		return c
	}
	fraction, err := strconv.ParseFloat(strings.TrimRight(text, "fd"), 64)
	switch c := (constant{typ: doubleType, fraction: fraction}); {
	case err != nil:
		return constant{}
	case strings.HasSuffix(text, "f"):
		return c.as(floatType)
	default:
		return c
	}
}

// libraryConstant knows the constants of the primitives and of Mathf.
func libraryConstant(holder, name string) (constant, bool) {
	t := keywordType(holder)
	if t == nil {
		t = systemTypes()["System."+holder]
	}
	switch {
	case holder == "Mathf":
		value, ok := map[string]float64{
			"PI": math.Pi, "Infinity": math.Inf(1), "NegativeInfinity": math.Inf(-1), "Deg2Rad": math.Pi / 180, "Rad2Deg": 180 / math.Pi,
		}[name]
		return constant{typ: doubleType, fraction: value}.as(floatType), ok
	case t == stringType:
		return constant{typ: t}, name == "Empty"
	case t == floatType || t == doubleType:
		largest := map[*Type]float64{floatType: math.MaxFloat32, doubleType: math.MaxFloat64}[t]
		value, ok := map[string]float64{"MaxValue": largest, "MinValue": -largest, "PositiveInfinity": math.Inf(1), "NegativeInfinity": math.Inf(-1)}[name]
		return constant{typ: t, fraction: value}, ok
	case t == nil || t.Kind != Integer:
		return constant{}, false
	}
	var least int64
	if t.Signed {
		least = -1 << (t.Bits - 1)
	}
	value, ok := map[string]int64{"MinValue": least, "MaxValue": ^least}[name]
	return constant{typ: t, whole: value}.as(t), ok
}

// as converts as an unchecked cast does.
func (c constant) as(t *Type) constant {
	switch {
	case c.typ == nil:
		return c
	case (t.Kind == Integer || t.Kind == Enum) && c.typ.Kind == Float:
		return constant{typ: longType, whole: int64(c.fraction)}.as(t)
	case t.Kind == Enum:
		return c.as(&Type{Kind: Integer, Bits: t.Bits, Signed: t.Signed})
	case t.Kind == Integer && c.typ.Kind == Integer:
		spare := 64 - t.Bits
		if t.Signed {
			return constant{typ: t, whole: c.whole << spare >> spare}
		}
		return constant{typ: t, whole: c.whole &^ (-1 << t.Bits)}
	case t.Kind == Float && c.typ.Kind == Integer && c.typ != ulongType:
		return constant{typ: doubleType, fraction: float64(c.whole)}.as(t)
	case t == floatType && c.typ.Kind == Float:
		return constant{typ: t, fraction: float64(float32(c.fraction))}
	case t.Kind == c.typ.Kind:
		c.typ = t
		return c
	}
	return constant{}
}

// promoted returns the type in which C# computes with two numbers, or nil if one is none.
func promoted(a, b *Type) *Type {
	isNumber := func(t *Type) bool { return t != nil && (t.Kind == Integer || t.Kind == Float) }
	if !isNumber(a) || !isNumber(b) {
		return nil
	}
	for _, t := range []*Type{doubleType, floatType, ulongType, longType, uintType} {
		if a == t || b == t {
			return t
		}
	}
	return intType
}

func (c constant) unary(operator string) constant {
	switch {
	case operator == "!" && c.typ == boolType:
		return constant{typ: boolType, whole: 1 - c.whole}
	case operator == "~" && c.typ != nil && c.typ.Kind == Integer:
		return constant{typ: longType, whole: ^c.whole}.as(promoted(c.typ, c.typ))
	case operator == "-" && c.typ == uintType:
		return constant{typ: longType, whole: -c.whole}
	}
	return constant{typ: intType}.binary(operator, c)
}

func (c constant) binary(operator string, other constant) constant {
	t := promoted(c.typ, other.typ)
	switch {
	case operator == "+" && c.typ == stringType && other.typ == stringType && len(c.text)+len(other.text) <= maxDefaultText:
		return constant{typ: stringType, text: c.text + other.text}
	case t == nil:
		return constant{}
	case t.Kind == Float:
		a, b := c.as(t), other.as(t)
		value, ok := arithmetic(operator, a.fraction, b.fraction)
		if !ok || a.typ == nil || b.typ == nil {
			return constant{}
		}
		return constant{typ: doubleType, fraction: value}.as(t)
	case operator == "<<" || operator == ">>":
		t = promoted(c.typ, c.typ)
		other.whole &= int64(t.Bits - 1)
	}
	value, ok := wholeArithmetic(operator, c.whole, other.whole)
	if !ok || t == ulongType && min(c.whole, other.whole) < 0 && strings.ContainsAny(operator, "/%>") {
		return constant{}
	}
	return constant{typ: longType, whole: value}.as(t)
}

func arithmetic[T int64 | float64](operator string, a, b T) (T, bool) {
	switch {
	case operator == "+":
		return a + b, true
	case operator == "-":
		return a - b, true
	case operator == "*":
		return a * b, true
	case operator == "/" && b != 0:
		return a / b, true
	}
	return 0, false
}

func wholeArithmetic(operator string, a, b int64) (int64, bool) {
	switch {
	case operator == "|":
		return a | b, true
	case operator == "&":
		return a & b, true
	case operator == "^":
		return a ^ b, true
	case operator == "<<":
		return a << b, true
	case operator == ">>":
		return a >> b, true
	case operator == "%" && b != 0:
		return a % b, true
	}
	return arithmetic(operator, a, b)
}

// value returns the constant in Unity's text, or nil if it is unknown.
func (c constant) value() *Value {
	switch {
	case c.typ == nil:
		return nil
	case c.typ.Kind == String:
		return &Value{Text: c.text}
	case c.typ.Kind == Float:
		return &Value{Text: formatFloat(c.fraction, c.typ.Bits)}
	case !c.typ.Signed:
		return &Value{Text: strconv.FormatUint(uint64(c.whole), 10)} //nolint:gosec // a ulong keeps its bits
	}
	return &Value{Text: strconv.FormatInt(c.whole, 10)}
}

func formatFloat(value float64, bits int) string {
	text := strconv.FormatFloat(value, 'f', -1, bits)
	if len(text) > 20 {
		text = strconv.FormatFloat(value, 'e', -1, bits)
	}
	return strings.NewReplacer("+Inf", "Infinity", "-Inf", "-Infinity").Replace(text)
}
