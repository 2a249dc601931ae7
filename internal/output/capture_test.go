package output

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

const testLimit = 1000

func capture(store *Store, text string) *Capture {
	c := store.Capture(testLimit)
	_, _ = c.Write([]byte(text))
	return c
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestOutputWithinTheLimitIsWholeAndMakesNoFile(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "outputs")
	for _, text := range []string{"", "one\r\ntwo\n", strings.Repeat("坦", testLimit), strings.Repeat("🎮", testLimit)} {
		if got := capture(NewStore(dir), text).Finish(); got != text {
			t.Errorf("got %q, want %q", got, text)
		}
	}
	if _, err := os.Stat(dir); !os.IsNotExist(err) {
		t.Errorf("the folder was made: %v", err)
	}
}

func TestLongOutputKeepsHeadAndTailHoweverItArrives(t *testing.T) {
	store := NewStore(t.TempDir())
	rapid.Check(t, func(rt *rapid.T) {
		piece := rapid.StringOfN(rapid.RuneFrom([]rune("ab\né坦🎮")), 1, 7, -1).Draw(rt, "piece")
		text := "first" + strings.Repeat(piece, rapid.IntRange(testLimit, 3*testLimit).Draw(rt, "count")) + "last"
		c := store.Capture(testLimit)
		for chunk := range slices.Chunk([]byte(text), rapid.IntRange(1, len(text)).Draw(rt, "chunk")) {
			if n, err := c.Write(chunk); n != len(chunk) || err != nil {
				rt.Fatalf("Write = %d, %v", n, err)
			}
		}

		got := c.Finish()
		if n := utf8.RuneCountInString(got); n > testLimit || n < testLimit-10 || !utf8.ValidString(got) {
			rt.Fatalf("%d characters: %q", n, got)
		}
		head, rest, _ := strings.Cut(got, "\n\n[")
		note, tail, _ := strings.Cut(rest, "]\n\n")
		if !strings.HasPrefix(text, head) || !strings.HasSuffix(text, tail) || !strings.Contains(note, c.file.Path()) {
			rt.Fatalf("got %q", got)
		}
		if contentOf(t, c.file.Path()) != text {
			rt.Fatal("the file differs from the output")
		}
	})
}

func TestTheNoteNamesTheLineToReadOnFrom(t *testing.T) {
	got := capture(NewStore(t.TempDir()), "1\n2\n"+strings.Repeat("x", testLimit)+"\n4\n").Finish()
	if want := "[Cut at line 3; the output has 1007 bytes."; !strings.Contains(got, want) {
		t.Errorf("no %q in %q", want, got)
	}
}

func TestInvalidBytesAreReplaced(t *testing.T) {
	if got, want := capture(NewStore(t.TempDir()), "a\xffb").Finish(), "a\uFFFDb"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAGigabyteIsBoundedInMemoryAndOnDisk(t *testing.T) {
	c := NewStore(t.TempDir()).Capture(MaxResult)
	chunk := bytes.Repeat([]byte("坦"), 1<<18)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for c.size < 1<<30 {
		_, _ = c.Write(chunk)
	}
	_, _ = c.Write([]byte("the end"))
	got := c.Finish()
	runtime.ReadMemStats(&after)

	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 16<<20 {
		t.Errorf("allocated %d bytes", allocated)
	}
	if !strings.HasSuffix(got, "坦the end") || !strings.Contains(got, "the first 16 MiB") {
		t.Error("the result lacks the true tail, or word of the cap")
	}
	saved := contentOf(t, c.file.Path())
	if len(saved) > MaxFileSize || len(saved) < MaxFileSize-utf8.UTFMax || !utf8.ValidString(saved) {
		t.Errorf("the file has %d bytes; valid UTF-8: %t", len(saved), utf8.ValidString(saved))
	}
}

func TestAFailingDiskLosesOnlyTheFile(t *testing.T) {
	long := strings.Repeat("x", 10*testLimit)
	check := func(t *testing.T, c *Capture) {
		t.Helper()
		if _, err := c.Write([]byte("the end")); err != nil {
			t.Fatal(err)
		}
		if got := c.Finish(); !strings.Contains(got, "could not be saved") || !strings.HasSuffix(got, "xthe end") {
			t.Errorf("got %q", got)
		}
	}
	t.Run("at the start", func(t *testing.T) {
		notAFolder, err := NewStore(t.TempDir()).Save("")
		if err != nil {
			t.Fatal(err)
		}
		check(t, capture(NewStore(notAFolder), long))
	})
	t.Run("on the way", func(t *testing.T) {
		c := capture(NewStore(t.TempDir()), long)
		c.file.file.Close()
		check(t, c)
		if _, err := os.Stat(c.file.Path()); !os.IsNotExist(err) {
			t.Errorf("the broken file is still there: %v", err)
		}
	})
}
