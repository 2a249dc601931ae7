package agent

import (
	"regexp"
	"strings"
	"sync"

	"cc4u/internal/tool"
)

// maxProseBytes is how much a reply may say before a call and still be a call. A longer one explains something.
const maxProseBytes = 800

// callForm is a way in which models write calls. The pattern's group is the tool's name.
type callForm struct {
	*regexp.Regexp
	common bool // ordinary code and data have this form too
}

var callForms = sync.OnceValue(func() (forms []callForm) {
	const name = `((?:functions\.)?[A-Za-z][\w-]*)`
	const lineStart = "(?m)^[ \t]*(?:```\\w*[ \t]*)?"
	const markup = `(?:<[|｜]?(?:tool[_▁]call|function_call|python_tag)[^>\n]*>\s*|\[TOOL_CALLS\]\s*)+`
	const nameKey = `"(?:name|tool|function|tool_name)"\s*:\s*"` + name + `"`
	const inputKey = `"(?:arguments|parameters|input|args|params)"\s*:`
	for _, form := range []string{
		// A chat template's own markup, which the server failed to parse.
		markup + `(?:function<[^>]*>|call:)?` + name,
		markup + `\[?\s*\{[^\n]*?\s*` + nameKey,
		`<(?:function=|[^<>\n]*invoke name=")` + name,
		// JSON.
		lineStart + `[\[{][\s\[{]*(?:"(?:type|id)"[^,]*,\s*)*(?:"function"\s*:\s*\{\s*)?` + nameKey + `\s*,\s*` + inputKey,
	} {
		forms = append(forms, callForm{regexp.MustCompile(form), false})
	}
	for _, form := range []string{
		// The name, and then its input: as a function, a tag, or JSON.
		lineStart + name + `\(\s*(?:\w+\s*=\s*["'\[{]|\{\s*")`,
		lineStart + `<` + name + `(?:\s+\w+="|>\s*(?:\{|<\w+>))`,
		lineStart + name + `:?\s*\{\s*"`,
		// A command line. Only a name that is no English word can begin one.
		lineStart + `([a-z]+_[a-z]+)(?:\(|[ \t]+(?:--?\w|"|\w+=|\S*/)|[ \t]*\n?` + "```)",
	} {
		forms = append(forms, callForm{regexp.MustCompile(form), true})
	}
	return forms
})

// firstKeys finds the name of a first argument, attribute or member, and of a second that follows a plain value.
var firstKeys = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\W*(\w+)(?:"?\s*[=:]\s*(?:"(?:\\.|[^"\\])*"|[\w.]+)[,\s]+"?(\w+)"?\s*[=:])?`)
})

// callInText returns the tool that a reply plainly meant to call, though it only wrote the call down.
func callInText(text string, tools tool.Registry) (name string, ok bool) {
	if !strings.ContainsAny(text, "{(<[_") { // spares most answers the patterns
		return "", false
	}
	for _, form := range callForms() {
		for _, at := range form.FindAllStringSubmatchIndex(text, -1) {
			before := text[:at[0]]
			if len(before) > maxProseBytes {
				break
			}
			written, after := text[at[2]:at[3]], text[at[3]:]
			name, ok = tools.Meant(written)
			if ok && !endsInCodeSpan(before) && (!form.common || isOurs(name, written, after, tools)) {
				return name, true
			}
		}
	}
	return "", false
}

// isOurs tells a tool from a namesake in the user's game, such as <Skill name="Fireball" damage="9"> or a script's read_file(f).
func isOurs(name, written, after string, tools tool.Registry) bool {
	if strings.Contains(name, "_") || written == name && strings.HasPrefix(after, "(") {
		return true
	}
	keys := firstKeys().FindStringSubmatch(after)
	return keys != nil && tools.Takes(name, keys[1]) && (keys[2] == "" || tools.Takes(name, keys[2]))
}

func endsInCodeSpan(text string) bool {
	line := text[strings.LastIndexByte(text, '\n')+1:]
	return strings.Count(strings.ReplaceAll(line, "```", ""), "`")%2 == 1
}

func speaksOfExample(text string) bool {
	return strings.Contains(strings.ToLower(text), "example") || strings.Contains(text, "示例") || strings.Contains(text, "例子")
}
