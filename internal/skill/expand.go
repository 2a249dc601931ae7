package skill

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// Invocation is a user's call of a skill or a command.
type Invocation struct {
	Arguments       string
	Root, SessionID string
	// Shell runs a command that the text holds, and returns its output.
	Shell func(command string) (string, error)
}

// Expansion is a skill's text with its arguments and its commands' output filled in.
type Expansion struct {
	Text     string
	Authored string // the same without that output, which can't be trusted to name files
}

var (
	shellBlock  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?s:```!\\s*(.*?)\\s*```)|(^|\\s)!`([^`]+)`") })
	placeholder = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\\?\$(?:ARGUMENTS\[(\d+)\]|\{\w+\}|ARGUMENTS|\w+)`)
	})
)

// Expand finds the shell commands first, so that no argument can add one.
func (s Skill) Expand(call Invocation) (Expansion, error) {
	doc, err := s.read()
	if err != nil {
		return Expansion{}, fmt.Errorf("can't load %s: %w", s.Path, err)
	}
	names, _ := doc.List("arguments") // in another form it names none
	f := filler{call: call, words: splitWords(call.Arguments), names: names, dir: s.dir}
	var text, authored strings.Builder
	write := func(part string) {
		text.WriteString(part)
		authored.WriteString(part)
	}
	body, done := s.body(doc), 0
	for _, at := range shellBlock().FindAllStringSubmatchIndex(body, -1) {
		start, command := at[0], at[2:4]
		if command[0] < 0 { // the inline form, after its blank
			start, command = at[5], at[6:8]
		}
		write(f.fill(body[done:start]))
		output, err := call.Shell(f.fill(body[command[0]:command[1]]))
		if err != nil {
			return Expansion{}, err
		}
		text.WriteString(output)
		done = at[1]
	}
	write(f.fill(body[done:]))
	if !f.tookArguments && call.Arguments != "" {
		write("\n\nARGUMENTS: " + call.Arguments)
	}
	if s.Command {
		return Expansion{text.String(), authored.String()}, nil
	}
	return Expansion{s.framed(text.String(), doc), authored.String()}, nil
}

// filler replaces placeholders as Claude Code does.
type filler struct {
	call          Invocation
	words, names  []string
	dir           string
	tookArguments bool
}

func (f *filler) fill(text string) string {
	return placeholder().ReplaceAllStringFunc(text, func(match string) string {
		bare, escaped := strings.CutPrefix(match, `\`)
		value, isArgument, ok := f.value(bare[1:])
		switch _, err := strconv.Atoi(bare[1:]); {
		case escaped && (isArgument || err == nil):
			return bare
		case !ok:
			return match
		}
		f.tookArguments = f.tookArguments || isArgument
		return strings.TrimSuffix(match, bare) + value
	})
}

// value leaves a number with no argument as it is: it may be a price, or awk's.
func (f *filler) value(name string) (value string, isArgument, ok bool) {
	switch name {
	case "ARGUMENTS":
		return f.call.Arguments, true, true
	case "{CLAUDE_PROJECT_DIR}":
		return filepath.ToSlash(f.call.Root), false, true
	case "{CLAUDE_SESSION_ID}":
		return f.call.SessionID, false, true
	case "{CLAUDE_SKILL_DIR}":
		return filepath.ToSlash(f.dir), false, f.dir != ""
	}
	i, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(name, "ARGUMENTS["), "]"))
	if err != nil {
		i = slices.Index(f.names, name)
	}
	if 0 <= i && i < len(f.words) {
		return f.words[i], true, true
	}
	isNamed := err != nil && i >= 0
	return "", isNamed, isNamed
}

// splitWords keeps what is in quotes together. A backslash is no escape, since paths have them, and an apostrophe in a word no quote.
func splitWords(text string) (words []string) {
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		if quote := text[:1]; quote == `"` || quote == "'" {
			if word, rest, closed := strings.Cut(text[1:], quote); closed {
				words, text = append(words, word), rest
				continue
			}
		}
		end := strings.IndexFunc(text, unicode.IsSpace)
		if end < 0 {
			end = len(text)
		}
		words, text = append(words, text[:end]), text[end:]
	}
	return words
}
