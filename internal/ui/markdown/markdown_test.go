package markdown

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"cc4u/internal/ui/style"
)

const sample = "# The **fix**\r\n\nSet `m_Mass` to 2 * 3 * 4, **not** *more*: [docs](a.md).\x1b[2J\n" +
	"* a long item that has to wrap onto a second row\n" +
	"| 名字 | use |\n|---|---|\n| 坦克车 | drives over `a\\|b` and a lot of other things |\n" +
	"```cs\nint a = 1; /* if\n| */ return \"//\"; // for\n```\nend"

func render(pieces []string, theme style.Theme) string {
	s := Stream{Theme: theme, Width: 40}
	var rows []string
	for _, piece := range pieces {
		rows = append(rows, s.Write(piece)...)
		s.Pending(3)
	}
	return strings.Join(append(rows, s.Close()...), "\n")
}

func TestLayout(t *testing.T) {
	want := `The fix

Set m_Mass to 2 * 3 * 4, not more: docs
(a.md).\x1b[2J
- a long item that has to wrap onto a
  second row
名字    use
坦克车  drives over a|b and a lot of
        other things
  int a = 1; /* if
  | */ return "//"; // for

end`
	if got := ansi.Strip(render([]string{sample}, style.Theme{})); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestPiecesChangeNothing(t *testing.T) {
	if whole, pieces := render([]string{sample}, style.Theme{}), render(strings.Split(sample, ""), style.Theme{}); whole != pieces {
		t.Errorf("whole:\n%s\nin pieces:\n%s", whole, pieces)
	}
}

func TestColours(t *testing.T) {
	theme := style.Theme{}
	got := render([]string{sample}, theme)
	for _, want := range []string{theme.Paint(style.Magenta, "return"), theme.Paint(style.Green, `"//"`), theme.Paint(style.Dim, " if"), theme.Paint(style.Dim, "// for")} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from %q", want, got)
		}
	}
	if plain := render([]string{sample}, style.Theme{NoColor: true}); strings.Contains(plain, "\x1b[35m") || !strings.Contains(plain, "`m_Mass`") {
		t.Errorf("with no colour: %q", plain)
	}
}
