package corpustest

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the golden lines of the cases that are run")

// Golden pins the outcome of each case of a test in testdata/NAME.golden, a line for each:
//
//	PROJECT/HASH CASE: OUTCOME
//
// HASH stands for a file's path, so that nothing of the corpus is stored. A case that differs is reported with its path.
type Golden struct {
	t     testing.TB
	file  string
	oneIn uint64

	mu        sync.Mutex
	want, got map[string]string
}

// NewGolden returns a Golden that covers one in so many files, or all if CC4U_CORPUS_ALL is set.
// When the test ends, each covered line must have been recorded.
func NewGolden(t testing.TB, name string, oneIn uint64) *Golden {
	t.Helper()
	Dir(t)
	g := &Golden{t: t, file: filepath.Join("testdata", name+".golden"), oneIn: oneIn, want: map[string]string{}, got: map[string]string{}}
	if os.Getenv("CC4U_CORPUS_ALL") != "" {
		g.oneIn = 1
	}
	data, err := os.ReadFile(g.file)
	if err != nil && !*update {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		key, outcome, _ := strings.Cut(strings.TrimSpace(line), ": ")
		g.want[key] = outcome
	}
	t.Cleanup(g.finish)
	return g
}

// Digest stands for a text, or for any other value's JSON.
func Digest(value any) string {
	text, isText := value.(string)
	if !isText {
		data, err := json.Marshal(value)
		if err != nil {
			panic(err)
		}
		text = string(data)
	}
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:hashDigits/2])
}

const hashDigits = 10

// Seed is a number that depends only on a file's path.
func Seed(path string) uint64 { return hashValue(Digest(path)) }

func hashValue(digits string) uint64 {
	value, _ := strconv.ParseUint(digits, 16, 64) // a damaged line gives 0, and so is always covered
	return value
}

// Covers reports whether a file's cases are to be run.
func (g *Golden) Covers(path string) bool { return Seed(path)%g.oneIn == 0 }

// Record compares the outcome of a case on a file of the project at root. The detail is shown if it differs.
func (g *Golden) Record(root, path, name, outcome string, detail any) {
	key := fmt.Sprintf("%s/%s %s", filepath.Base(root), Digest(path), name)
	g.mu.Lock()
	defer g.mu.Unlock()
	if _, twice := g.got[key]; twice {
		g.t.Errorf("%s (%s) is recorded twice", key, path)
	}
	if g.got[key] = outcome; outcome != g.want[key] && len(g.want) > 0 {
		g.report("%s (%s): %q, was %q\n%.600s", key, path, outcome, g.want[key], fmt.Sprintf("%+v", detail))
	}
}

func (g *Golden) report(format string, args ...any) {
	if *update {
		g.t.Logf(format, args...)
	} else {
		g.t.Errorf(format, args...)
	}
}

func (g *Golden) finish() {
	if len(g.got) == 0 || (len(g.want) == 0 && !*update) {
		g.t.Errorf("%s: no case was compared", g.file)
		return
	}
	for key, outcome := range g.want {
		if _, recorded := g.got[key]; recorded {
			continue
		}
		if file, _, _ := strings.Cut(key, " "); hashValue(filepath.Base(file))%g.oneIn == 0 {
			g.report("%s is gone, was %q", key, outcome)
		} else {
			g.got[key] = outcome
		}
	}
	if *update {
		g.write()
	} else if g.t.Failed() {
		g.t.Log("if each of these is a correction, run the test again with CC4U_CORPUS_ALL=1 and -update")
	}
}

func (g *Golden) write() {
	var text []byte
	for _, key := range slices.Sorted(maps.Keys(g.got)) {
		text = fmt.Appendf(text, "%s: %s\n", key, g.got[key])
	}
	err := os.MkdirAll(filepath.Dir(g.file), 0o755)
	if err == nil {
		err = os.WriteFile(g.file, text, 0o644)
	}
	if err != nil {
		g.t.Error(err)
	}
}
