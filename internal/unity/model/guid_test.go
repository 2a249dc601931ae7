package model

import (
	"regexp"
	"testing"

	"pgregory.net/rapid"
)

func TestGUIDOffsetsAgreeWithARegularExpression(t *testing.T) {
	run := regexp.MustCompile(`[0-9a-fA-F]+`)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`([0-9a-fA-F]{31,33}|[0-9]{0,9}|[ g:]{1,3}){0,12}`).Draw(t, "text")
		want := map[int]bool{}
		for _, span := range run.FindAllStringIndex(text, -1) {
			if span[1]-span[0] == guidSize {
				want[span[0]] = true
			}
		}
		for offset := range guidOffsets([]byte(text)) {
			if !want[offset] {
				t.Fatalf("found a GUID at %d", offset)
			}
			delete(want, offset)
		}
		if len(want) > 0 {
			t.Fatalf("missed the GUIDs at %v", want)
		}
	})
}
