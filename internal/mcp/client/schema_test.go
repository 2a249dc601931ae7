package client

import "testing"

func TestAnObjectWithNoPropertiesIsPortableOnlyAtTheTop(t *testing.T) {
	for properties, want := range map[string]bool{
		`{}`: true,
		`{"at": {"type": "object", "properties": {"x": {"type": "number"}}}}`: true,
		`{"at": {"type": "object"}}`:                                          false,
		`{"at": {"type": ["object", "null"], "properties": {}}}`:              false,
		`{"at": {"type": "array", "items": {"anyOf": [{"type": "object"}]}}}`: false,
	} {
		if got := isPortable([]byte(`{"type": "object", "properties": ` + properties + `}`)); got != want {
			t.Errorf("%s is portable: %t", properties, got)
		}
	}
}
