package exchange

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The types here are for fields that gateways send as another JSON type than the format's.

// Int is a count, which may come as "12" or 12.0. Anything else is zero.
type Int int

// UnmarshalJSON never fails.
func (n *Int) UnmarshalJSON(data []byte) error {
	if f, err := strconv.ParseFloat(strings.Trim(string(data), `"`), 64); err == nil && f >= 0 && f < 1<<31 {
		*n = Int(f)
	}
	return nil
}

// String is a string, or else the value's JSON: an ID that came as a number, or arguments as an object.
type String string

// UnmarshalJSON takes null for empty.
func (s *String) UnmarshalJSON(data []byte) error {
	switch {
	case data[0] == '"' && bytes.IndexByte(data, '\\') < 0 && utf8.Valid(data): // most tokens, which need no second decoding
		*s = String(data[1 : len(data)-1])
	case data[0] == '"', data[0] == 'n':
		return json.Unmarshal(data, (*string)(s))
	default:
		*s = String(data)
	}
	return nil
}

// Text is a string, which may come as a number, as a part with a text, or as a list of those.
type Text string

// UnmarshalJSON joins the parts.
func (t *Text) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '[':
		var parts []Text
		err := json.Unmarshal(data, &parts)
		for _, part := range parts {
			*t += part
		}
		return err
	case '{':
		var part struct{ Text Text }
		err := json.Unmarshal(data, &part)
		*t = part.Text
		return err
	}
	return (*String)(t).UnmarshalJSON(data)
}

// Optional is an object or a list that counts as absent when it is empty in any way, such as "" or PHP's [].
type Optional[T any] struct {
	Value   T
	Present bool
}

// UnmarshalJSON fails for any other value of the wrong type, which may be something that the model wrote.
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	if o.Present = !isBlank(data); !o.Present {
		return nil
	}
	return json.Unmarshal(data, &o.Value)
}

func isBlank(value []byte) bool {
	switch string(value) {
	case "", "null", `""`, "{}", "[]", "false", "0":
		return true
	}
	return false
}
