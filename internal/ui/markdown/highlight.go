package markdown

import (
	"regexp"
	"strings"
	"sync"

	"cc4u/internal/ui/style"
)

// highlighter colours comments, strings, numbers and keywords. A full one would add 20 ms to every launch.
type highlighter struct {
	keywords  string // between spaces
	comment   string // to the end of the line
	isDiff    bool
	inComment bool // of the /* */ kind
}

const (
	cFamily = " abstract as async await base bool break byte case catch char class const continue default delegate do double else enum event" +
		" export extends false finally fixed float float2 float3 float4 for foreach func function get half half3 half4 if import in int interface" +
		" internal is let long namespace new nil null object out override package params partial private protected public readonly ref return" +
		" sealed set static string struct switch this throw true try type typeof uint using var virtual void when where while yield "
	scripting = " False None True and as case class def do done elif else esac except export false fi for from function if import in" +
		" not null or return then true try while with "
)

func newHighlighter(language string) highlighter {
	switch strings.ToLower(language) {
	case "cs", "csharp", "c#", "c", "cpp", "c++", "hlsl", "glsl", "shader", "shaderlab", "go", "java", "js", "javascript", "ts", "typescript", "json", "jsonc", "rust":
		return highlighter{keywords: cFamily, comment: "//"}
	case "sh", "bash", "shell", "zsh", "console", "powershell", "ps1", "py", "python", "yaml", "yml", "toml":
		return highlighter{keywords: scripting, comment: "#"}
	case "diff", "patch":
		return highlighter{isDiff: true}
	}
	return highlighter{}
}

var token = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|//|/\*|#|\d[\w.]*|\w+`)
})

func (h *highlighter) line(theme style.Theme, line string) string {
	switch {
	case h.isDiff && strings.HasPrefix(line, "+"):
		return theme.Paint(style.Green, line)
	case h.isDiff && strings.HasPrefix(line, "-"):
		return theme.Paint(style.Red, line)
	case h.keywords == "":
		return line
	}
	var out strings.Builder
	for line != "" {
		length, paint := h.next(line)
		if paint == "" {
			out.WriteString(line[:length])
		} else {
			out.WriteString(theme.Paint(paint, line[:length]))
		}
		line = line[length:]
	}
	return out.String()
}

// next measures the piece at the start of a line, and says how to draw it.
func (h *highlighter) next(line string) (length int, paint style.Style) {
	if h.inComment {
		end := strings.Index(line, "*/")
		if h.inComment = end < 0; h.inComment {
			return len(line), style.Dim
		}
		return end + len("*/"), style.Dim
	}
	at := token().FindStringIndex(line)
	if at == nil {
		return len(line), ""
	}
	switch word := line[at[0]:at[1]]; {
	case at[0] > 0:
		return at[0], ""
	case word == h.comment:
		return len(line), style.Dim
	case word == "/*" && h.comment == "//":
		h.inComment = true
		return len(word), style.Dim
	case word[0] == '"' || word[0] == '\'':
		return len(word), style.Green
	case word[0] >= '0' && word[0] <= '9':
		return len(word), style.Cyan
	case strings.Contains(h.keywords, " "+word+" "):
		return len(word), style.Magenta
	default:
		return len(word), ""
	}
}
