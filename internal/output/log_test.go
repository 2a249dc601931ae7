package output

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestUnreadGivesEachCharacterOnceAndWhole(t *testing.T) {
	store := NewStore(t.TempDir())
	rapid.Check(t, func(t *rapid.T) {
		log, err := store.Log()
		if err != nil {
			t.Fatal(err)
		}
		defer log.Close()
		want := rapid.String().Filter(func(s string) bool { return !strings.ContainsAny(s, controls) }).Draw(t, "output")
		var got strings.Builder
		for rest := []byte(want); len(rest) > 0; {
			n, _ := log.Write(rest[:rapid.IntRange(1, len(rest)).Draw(t, "piece")])
			rest = rest[n:]
			got.WriteString(log.Unread())
		}
		if got.String() != want {
			t.Errorf("got %q", &got)
		}
	})
}

func TestAnUnfinishedCharacterIsGivenUpAtTheEnd(t *testing.T) {
	log, err := NewStore(t.TempDir()).Log()
	if err != nil {
		t.Fatal(err)
	}
	_, _ = log.Write([]byte("a\xe5"))
	before := log.Unread()
	log.Close()
	if after := log.Unread(); before != "a" || after != "\uFFFD" {
		t.Errorf("got %q, then %q", before, after)
	}
}
