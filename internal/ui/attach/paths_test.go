package attach

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestMentions(t *testing.T) {
	path := filepath.Join(t.TempDir(), "it's 1.png")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string][]string{
		`see P.`:                       {"P"},
		`gone.png and/or / "P" and P`:  {`"P"`, "P"},
		`图P和`:                          {"P"},
		`P.meta`:                       nil,
		`Px`:                           nil,
		`@P`:                           nil,
		`[image 0a1b2c: P] is not (P)`: {"P"},
		`it's 1.png`:                   nil,
	} {
		full := strings.ReplaceAll(text, "P", path)
		var got []string
		for _, m := range Mentions(full) {
			if got = append(got, strings.ReplaceAll(full[m.Start:m.End], path, "P")); m.Path != path {
				t.Errorf("%s: the path is %s", text, m.Path)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
