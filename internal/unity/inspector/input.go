package inspector

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// InputKind is one of JSON's kinds of value.
type InputKind uint8

// The kinds of input.
const (
	Null    InputKind = iota
	Boolean           // Text is true or false
	Number            // Text has its digits as they were given
	String
	List
	Object
)

// Input is a value as someone gave it. An object's members keep their order.
type Input struct {
	Key      string
	Kind     InputKind
	Text     string
	Children []Input
}

// ParseJSON reads one JSON value.
func ParseJSON(data []byte) (Input, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decode(decoder)
}

func decode(decoder *json.Decoder) (Input, error) {
	token, err := decoder.Token()
	switch token := token.(type) {
	case nil:
		return Input{}, err
	case bool:
		return Input{Kind: Boolean, Text: strconv.FormatBool(token)}, nil
	case json.Number:
		return Input{Kind: Number, Text: token.String()}, nil
	case string:
		return Input{Kind: String, Text: token}, nil
	}
	in := Input{Kind: List}
	if token == json.Delim('{') {
		in.Kind = Object
	}
	for decoder.More() {
		var key, child Input
		if in.Kind == Object {
			key, err = decode(decoder)
		}
		if err == nil {
			child, err = decode(decoder)
		}
		if err != nil {
			return in, err
		}
		child.Key = key.Text
		in.Children = append(in.Children, child)
	}
	_, err = decoder.Token()
	return in, err
}

// Get returns an object's member.
func (in Input) Get(key string) (Input, bool) {
	if i := slices.IndexFunc(in.Children, func(child Input) bool { return child.Key == key }); i >= 0 {
		return in.Children[i], true
	}
	return Input{}, false
}

// IsScalar reports whether the input has a Text.
func (in Input) IsScalar() bool { return in.Kind == Boolean || in.Kind == Number || in.Kind == String }

// Digits is a scalar as Unity writes a number: true is 1, and 2.50 is 2.5. A round trip through a float would change digits.
func (in Input) Digits() string {
	switch {
	case in.Kind == Boolean && in.Text == "true":
		return "1"
	case in.Kind == Boolean:
		return "0"
	case in.Kind == Number && strings.Contains(in.Text, ".") && !strings.ContainsAny(in.Text, "eE"):
		return strings.TrimSuffix(strings.TrimRight(in.Text, "0"), ".")
	}
	return in.Text
}

// String is the input in short, for a message.
func (in Input) String() string {
	switch in.Kind {
	case Null:
		return "null"
	case List:
		return "a list"
	case Object:
		return "an object"
	case String:
		return fmt.Sprintf("%.40q", in.Text)
	}
	return fmt.Sprintf("%.40s", in.Text)
}

// As returns the input as an object's member.
func (in Input) As(key string) Input {
	in.Key = key
	return in
}

// Members makes an object.
func Members(members ...Input) Input { return Input{Kind: Object, Children: members} }

func number(text string) Input { return Input{Kind: Number, Text: text} }

var numberForm = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(-?(\d*\.?\d+([eE][-+]?\d+)?|Infinity)|NaN)$`) })

// IsNumber reports whether Unity would read a text as a number. Early versions save 0.5 as .5.
func IsNumber(text string) bool { return numberForm().MatchString(text) }

// Ellipsis stands for what was cut from a long value.
const Ellipsis = "…"

// Quoted writes a text as part of a list or struct on one line, so that it can be read back.
func Quoted(text string) string {
	if quoted := strconv.Quote(text); text == "" || text == Ellipsis || strings.TrimSpace(text) != text ||
		strings.ContainsAny(text, ",{}") || text[0] == '[' || strings.Count(text, "[") != strings.Count(text, "]") || len(quoted) != len(text)+2 {
		return quoted
	}
	return text
}

// flowReader reads a list or struct as show and diff print one: {label: Slow, speeds: [1, 2]}.
type flowReader struct{ rest string }

const maxFlowDepth = 64

var errFlow = errors.New("its brackets, commas or quotes don't match; give it as JSON")

func parseFlow(text string) (Input, error) {
	r := &flowReader{text}
	in, err := r.value(0)
	if err == nil && strings.TrimSpace(r.rest) != "" {
		err = errFlow
	}
	return in, err
}

func (r *flowReader) skip(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(strings.TrimSpace(r.rest), prefix)
	return found
}

func (r *flowReader) value(depth int) (Input, error) {
	switch {
	case depth > maxFlowDepth:
		return Input{}, errFlow
	case r.skip("["):
		return r.parts(List, "]", depth)
	case r.skip("{"):
		return r.parts(Object, "}", depth)
	}
	return r.scalar(",]}")
}

func (r *flowReader) parts(kind InputKind, closing string, depth int) (in Input, err error) {
	for in.Kind = kind; !r.skip(closing); {
		if len(in.Children) > 0 && !r.skip(",") {
			return in, errFlow
		}
		var key, child Input
		if kind == Object {
			if key, err = r.scalar(":,}"); err == nil && !r.skip(":") {
				err = errFlow
			}
		}
		if err == nil {
			child, err = r.value(depth + 1)
		}
		if err != nil {
			return in, err
		}
		in.Children = append(in.Children, child.As(key.Text))
	}
	return in, nil
}

// scalar reads up to one of the ends. The brackets of an address, as in Enemy[2], belong to it.
func (r *flowReader) scalar(ends string) (Input, error) {
	r.rest = strings.TrimSpace(r.rest)
	if quoted, err := strconv.QuotedPrefix(r.rest); err == nil && quoted[0] == '"' {
		text, err := strconv.Unquote(quoted)
		r.rest = r.rest[len(quoted):]
		return Input{Kind: String, Text: text}, err
	}
	open := 0
	end := strings.IndexFunc(r.rest, func(c rune) bool {
		switch {
		case c == '[':
			open++
		case c == ']' && open > 0:
			open--
			return false
		}
		return strings.ContainsRune(ends, c)
	})
	if end <= 0 {
		return Input{}, errFlow
	}
	text := strings.TrimSpace(r.rest[:end])
	if r.rest = r.rest[end:]; text == Ellipsis {
		return Input{}, errors.New("it was shortened; give it whole")
	}
	return Input{Kind: String, Text: text}, nil
}
