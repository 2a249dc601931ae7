package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// maxBraceWords bounds {a,b}{c,d}..., which doubles with every pair.
const maxBraceWords = 64

// word is an argument as the program will get it.
type word struct {
	source  string // as written
	text    string // without quotes; the parts that are unknown stay as written
	glob    bool
	unknown bool
}

func literal(text string) word { return word{source: text, text: text} }

func (w word) withText(text string) word {
	w.text = text
	return w
}

func globs(words []word) []word {
	return slices.DeleteFunc(slices.Clone(words), func(w word) bool { return !w.glob })
}

func anyUnknown(words []word) bool {
	return slices.ContainsFunc(words, func(w word) bool { return w.unknown })
}

func texts(words []word) []string {
	out := make([]string, len(words))
	for i, w := range words {
		out[i] = w.text
	}
	return out
}

func (s script) words(nodes []*syntax.Word, in dirs) []word {
	var words []word
	for _, node := range nodes {
		w := s.word(node, in)
		w.source = s.text(node)
		if strings.Contains(w.source, "{") {
			words = append(words, s.braces(node, w, in)...)
		} else {
			words = append(words, w)
		}
	}
	return words
}

func (s script) braces(node *syntax.Word, whole word, in dirs) []word {
	split := *node // SplitBraces rewrites its argument
	if strings.Count(whole.source, "{") > maxBraceWords {
		whole.unknown = true
	}
	if whole.unknown || !syntax.SplitBraces(&split) {
		return []word{whole}
	}
	if s.expansions++; s.expansions > maxExpansions {
		whole.unknown = true
		return []word{whole}
	}
	var words []word
	for alternative, err := range expand.BracesSeq(nil, &split) {
		if err != nil || len(words) == maxBraceWords {
			whole.unknown = true
			return append(words, whole)
		}
		w := s.word(alternative, in)
		if w.source = w.text; w.text != "" || strings.ContainsAny(whole.source, `"'`) {
			words = append(words, w)
		}
	}
	if len(words) == 1 && words[0].text == whole.text {
		return []word{whole}
	}
	return words
}

func (s script) word(node *syntax.Word, in dirs) word {
	var b wordBuilder
	s.build(&b, node.Parts, false, in)
	w := word{text: b.String(), glob: b.glob, unknown: b.unknown}
	if len(node.Parts) == 0 {
		return w
	}
	if first, ok := node.Parts[0].(*syntax.Lit); ok && strings.HasPrefix(first.Value, "~") {
		return s.expandTilde(w)
	}
	return w
}

func (a *analyzer) expandTilde(w word) word {
	if user, _, _ := strings.Cut(w.text, "/"); user == "~" && a.Home != "" {
		return w.withText(a.Home + w.text[1:])
	}
	w.unknown = true
	return w
}

type wordBuilder struct {
	strings.Builder
	glob, unknown bool
	bracket       bool // a lone "[" is the test command, not a wildcard
}

func (s script) build(b *wordBuilder, parts []syntax.WordPart, quoted bool, in dirs) {
	for _, part := range parts {
		value, known := "", true
		switch part := part.(type) {
		case *syntax.Lit:
			b.unescape(part.Value, quoted)
		case *syntax.DblQuoted:
			s.build(b, part.Parts, true, in)
		case *syntax.SglQuoted:
			value, known = singleQuoted(part)
		case *syntax.ProcSubst:
			value = "/dev/null" // a pipe, to commands that are steps of their own
		default:
			value = s.variable(s.text(part), in)
			known = value != ""
		}
		if !known {
			value, b.unknown = s.text(part), true
		}
		b.WriteString(value)
	}
}

func singleQuoted(part *syntax.SglQuoted) (value string, known bool) {
	if !part.Dollar {
		return part.Value, true
	}
	value, err := expand.Literal(&expand.Config{}, &syntax.Word{Parts: []syntax.WordPart{part}})
	return value, err == nil
}

// variable returns the value of the few expansions that are known in advance, or "".
func (a *analyzer) variable(expansion string, in dirs) string {
	switch expansion {
	case "$HOME", "${HOME}", "${HOME:?}":
		return a.Home
	case "$USERPROFILE", "${USERPROFILE}":
		if a.System.Windows {
			return a.Home
		}
	case "$PWD", "${PWD}", "$(pwd)":
		if len(in) == 1 {
			return in[0]
		}
	}
	return ""
}

func (b *wordBuilder) unescape(text string, quoted bool) {
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '\\' && i+1 < len(text) && (!quoted || strings.IndexByte("$`\"\\", text[i+1]) >= 0) {
			i++
			c = text[i]
		} else if !quoted {
			b.glob = b.glob || c == '*' || c == '?' || c == ']' && b.bracket
			b.bracket = b.bracket || c == '['
		}
		b.WriteByte(c)
	}
}
