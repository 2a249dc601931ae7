package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestNoticesAreThoseOfWhatIsLinked(t *testing.T) {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"go.mod": `module game
go 1.26
require a.test/all v1.0.0
replace a.test/all => ./all
require a.test/win v1.0.0
replace a.test/win => ./win
require a.test/bare v1.0.0
replace a.test/bare => ./bare`,
		"LICENSE":         "our own",
		"main.go":         `package main; import _ "a.test/all/used"; import _ "game/table"; func main() {}`,
		"main_windows.go": `package main; import _ "a.test/win"`,
		"main_darwin.go":  `package main; import _ "a.test/bare"`,
		"table/table.go":  "package table",
		"table/NOTICE":    "terms of its data",

		"all/go.mod": "module a.test/all", "all/LICENSE-MIT": "terms of all", "all/NOTICE": "", "all/license.go": "package all",
		"all/used/used.go": "package used", "all/used/License.txt": "",
		"all/unused/unused.go": "package unused", "all/unused/LICENSE": "",
		"win/go.mod": "module a.test/win", "win/win.go": "package win", "win/COPYING": "",
		"bare/go.mod": "module a.test/bare", "bare/bare.go": "package bare", "bare/NOTICE": "",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}

	everywhere := []string{"a.test/all v1.0.0: LICENSE-MIT", "a.test/all v1.0.0: NOTICE", "a.test/all v1.0.0: used/License.txt"}
	for goos, want := range map[string][]string{"linux": everywhere, "windows": append(everywhere, "a.test/win v1.0.0: COPYING")} {
		if err := run(".", goos, "arm64", "out/notices"); err != nil {
			if strings.HasPrefix(err.Error(), "Go ") {
				t.Skip("some packagers move Go's own licence: ", err)
			}
			t.Fatal(err)
		}
		text, _ := os.ReadFile("out/notices")
		got := regexp.MustCompile(`a\.test.*`).FindAllString(string(text), -1)
		if !slices.Equal(got, want) {
			t.Errorf("%s: the notices are %q, want %q", goos, got, want)
		}
		for part, want := range map[string]bool{"terms of all": true, "terms of its data": true, "The Go Authors": true, "our own": false} {
			if strings.Contains(string(text), part) != want {
				t.Errorf("%s: holding %q is %t", goos, part, !want)
			}
		}
	}

	err := run(".", "darwin", "arm64", "refused")
	if _, statErr := os.Stat("refused"); err == nil || !strings.Contains(err.Error(), "a.test/bare v1.0.0 has no licence file") || statErr == nil {
		t.Errorf("a module without a licence gave %v, and the file %v", err, statErr)
	}
}
