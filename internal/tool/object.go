package tool

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
)

// object is a JSON object that keeps its order, for messages and for the call that a user is asked to approve.
type object[T any] []member[T]

type member[T any] struct {
	name  string
	value T
}

func (o object[T]) index(name string) int {
	return slices.IndexFunc(o, func(m member[T]) bool { return m.name == name })
}

func (o object[T]) get(name string) (value T, ok bool) {
	if i := o.index(name); i >= 0 {
		return o[i].value, true
	}
	return value, false
}

func (o object[T]) names() []string {
	names := make([]string, len(o))
	for i, m := range o {
		names[i] = m.name
	}
	return names
}

// UnmarshalJSON lets the last of a repeated name count, as encoding/json does.
func (o *object[T]) UnmarshalJSON(data []byte) error {
	if typeOf(data) == "null" {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return errors.New("not a JSON object")
	}
	at := map[string]int{}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return err
		}
		var m member[T]
		m.name, _ = token.(string) // a key is always one
		if err := decoder.Decode(&m.value); err != nil {
			return err
		}
		if i, repeated := at[m.name]; repeated {
			(*o)[i] = m
		} else {
			at[m.name], *o = len(*o), append(*o, m)
		}
	}
	return nil
}

// MarshalJSON implements json.Marshaler.
func (o object[T]) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(o))
	for i, m := range o {
		members[i] = slices.Concat(encode(m.name), []byte(":"), encode(m.value))
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}")), nil
}

// encode is for values that came from JSON, and so can't fail. It leaves <, > and & readable, for approvals.
func encode(value any) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return bytes.TrimSpace(out.Bytes())
}
