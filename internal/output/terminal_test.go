package output

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func shown(printed string, writeSize int) string {
	var out strings.Builder
	terminal := NewTerminal(&out)
	for ; printed != ""; printed = printed[min(writeSize, len(printed)):] {
		_, _ = terminal.Write([]byte(printed[:min(writeSize, len(printed))]))
	}
	terminal.Finish()
	return out.String()
}

func TestTerminal(t *testing.T) {
	long := strings.Repeat("一行 text\n", 9000)
	for name, c := range map[string]struct{ printed, want string }{
		"plain":             {"a\tb\x00\xff\x9b坦克\n\xe5\x9d", "a\tb\x00\xff\x9b坦克\n\xe5\x9d"},
		"colours":           {"\x1b[1;38:2::1:2:3m红\x1b(B\x1b[m\x1b[?25l\a!", "红!"},
		"title and link":    {"\x1b]0;正在\a\x1b]8;;http://a\x1b\\link\x1b]8;;\x1b\\", "link"},
		"open sequence":     {"a\x1b]0;title\nb\x1b坦\x1b[\nc", "a\nb坦\nc"},
		"CRLF":              {"a\r\nb\r\r\n\r\nc\r", "a\nb\n\nc"},
		"shorter frame":     {"12345\rab\n", "ab345\n"},
		"wide characters":   {"downloading\r下载完成了 \n正在下载\rdone", "下载完成了 \ndone下载"},
		"wide backspace":    {"a中\b\bxy 文\bz", "axy  z"},
		"backspace":         {"\bwait |\b/\b-\bok", "wait ok"},
		"erase":             {"long\r\x1b[Ka\nlong\x1b[2K\x1b[Gb\nlong\x1b[2D\x1b[1K", "a\nb\n  ng"},
		"cursor up":         {"top\na 1\nb 1\n\x1b[2Aa 2\nb 2\n\x1b[2F\x1b[Jdone\n", "top\ndone\n"},
		"up and down":       {"a\nb\n\x1b[9Ax\x1b[9B\rc\x1b[3Cd", "x\nb\nc   d"},
		"saved cursor":      {"at \x1b710%\x1b8\x1b[K9%", "at 9%"},
		"cleared screen":    {"error\x1b[H\x1b[2J\x1b[3Jnext", "error\nnext"},
		"after much output": {long + "1\n\x1b[A2\n", long + "2\n"},
		"a long line":       {strings.Repeat("x", 99_999) + "\r\nend", strings.Repeat("x", 99_999) + "\nend"},
	} {
		for _, size := range []int{1, 2, 7, 1 << 20} {
			if got := shown(c.printed, size); got != c.want {
				t.Errorf("%s in writes of %d: got %.80q, want %.80q", name, size, got, c.want)
			}
		}
	}
}

func TestTerminalStaysSmallWhateverIsPrinted(t *testing.T) {
	parts := []string{
		"\x1b", "[", "]", "P", "\x1b[", "A", "B", "C", "D", "G", "H", "J", "K", "1", "2", "7", "8", ";", "99999999999999999999",
		"\r", "\n", "\b", "坦", "\xe5", "\x1b[A", "\x1b[400C", "\x1b[1K", "\x1b7", "\x1b8", strings.Repeat("x", reach),
	}
	rapid.Check(t, func(t *rapid.T) {
		var out bytes.Buffer
		terminal := NewTerminal(&out)
		for _, part := range rapid.SliceOfN(rapid.SampledFrom(parts), 50, 300).Draw(t, "parts") {
			if _, _ = terminal.Write([]byte(part)); part == ";" {
				terminal.Flush()
			}
			if len(terminal.screen.text) > 3*reach {
				t.Fatalf("it holds %d bytes", len(terminal.screen.text))
			}
		}
		if terminal.Finish(); bytes.ContainsAny(out.Bytes(), controls) {
			t.Fatal("a control character got through")
		}
	})
}

func TestALineRedrawnAfterAFlushComesAgain(t *testing.T) {
	var out strings.Builder
	terminal := NewTerminal(&out)
	for _, part := range []string{"10%", "\r20%\r30%\r", "40%", " done", "\r", "\nend"} {
		_, _ = terminal.Write([]byte(part))
		terminal.Flush()
	}
	if want := "10%\n30%\n40% done\nend"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}

func BenchmarkPlainOutput(b *testing.B) {
	for name, c := range map[string]struct {
		line     string
		terminal bool
	}{
		"without a terminal": {"Compiling Assets/Scripts/Tank.cs\n", false},
		"LF":                 {"Compiling Assets/Scripts/Tank.cs\n", true},
		"CRLF":               {"Compiling Assets/Scripts/Tank.cs\r\n", true},
		"no line ends":       {"Compiling Assets/Scripts/Tank.cs ", true},
	} {
		b.Run(name, func(b *testing.B) {
			chunk := bytes.Repeat([]byte(c.line), 1000)
			capture := NewStore(b.TempDir()).Capture(MaxResult)
			defer capture.Finish()
			var out io.Writer = capture
			if c.terminal {
				out = NewTerminal(out)
			}
			b.SetBytes(int64(len(chunk)))
			for b.Loop() {
				_, _ = out.Write(chunk)
			}
		})
	}
}
