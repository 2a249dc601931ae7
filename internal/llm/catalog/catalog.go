// Package catalog knows the hosted models, and guesses from them what a newer one is like.
package catalog

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"cc4u/internal/llm"
)

const (
	// Unknown models get what nearly every model has.
	unknownWindow, unknownOutput = 128_000, 8192
	// firstOutput is the most to ask for until a reply is cut, since room for the reply is taken from the input.
	firstOutput = 64_000
)

// IDs lists the models of the table.
func IDs() []string {
	var ids []string
	for _, m := range table {
		ids = append(ids, m.ID)
	}
	return ids
}

// Describe returns what is known of a model, or else what is likely. It never guesses a price.
func Describe(id string) llm.Model {
	name := PlainName(id)
	var m llm.Model
	if i := slices.IndexFunc(table, func(known llm.Model) bool { return known.ID == name }); i >= 0 {
		m = table[i]
	} else {
		m = guess(name)
		m.Price, m.OutputCeiling = nil, llm.UnknownCeiling
	}
	if m.MaxOutput > firstOutput {
		m.MaxOutput, m.OutputCeiling = firstOutput, max(m.MaxOutput, m.OutputCeiling)
	}
	m.ID = id
	return m
}

// guess is careful with abilities: an image sent to a blind model fails every later request.
func guess(name string) llm.Model {
	wanted := parse(name)
	if m, ok := latestUpTo(wanted, func(n parsedName) bool { return slices.Equal(n.words, wanted.words) }); ok {
		return m
	}
	m, ok := latestUpTo(wanted, func(n parsedName) bool { return n.words[0] == wanted.words[0] })
	switch {
	case !ok:
		return llm.Model{Window: unknownWindow, MaxOutput: unknownOutput, Images: IsClaude(name)}
	case IsClaude(name): // those of one generation are alike
		return m
	}
	return llm.Model{Window: m.Window, MaxOutput: m.MaxOutput}
}

// latestUpTo finds the latest relative that is no newer than the wanted model, since an older model can do less.
func latestUpTo(wanted parsedName, related func(parsedName) bool) (latest llm.Model, found bool) {
	if wanted.sized || len(wanted.words) == 0 {
		return latest, false
	}
	var version []int
	for _, m := range table {
		n := parse(m.ID)
		if related(n) && slices.Compare(n.version, version) > 0 && slices.Compare(n.version, wanted.version) <= 0 {
			latest, version, found = m, n.version, true
		}
	}
	return latest, found
}

// parsedName has gpt-6.1-sol as the words gpt and sol, and the version 6, 1.
type parsedName struct {
	words   []string
	version []int
	sized   bool
}

func parse(name string) parsedName {
	n := parsedName{words: strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }), sized: HasSize(name)}
	for _, digits := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) }) {
		if number, err := strconv.Atoi(digits); err == nil && len(digits) <= 2 { // a longer one is a date
			n.version = append(n.version, number)
		}
	}
	return n
}

// HasSize reports whether a name counts parameters, as qwen3-32b does. Anyone may host such a model, with any limits and price.
func HasSize(name string) bool {
	for i := 1; i < len(name); i++ {
		if name[i] == 'b' && unicode.IsDigit(rune(name[i-1])) {
			return true
		}
	}
	return false
}

// IsClaude reports whether a model is Anthropic's, under its own name or a router's.
func IsClaude(id string) bool { return strings.HasPrefix(PlainName(id), "claude-") }

// PlainName turns a snapshot's name, such as claude-haiku-4-5-20251001, or a router's,
// such as anthropic/claude-haiku-4.5, into the model's own.
func PlainName(id string) string {
	if id = strings.ToLower(id[strings.LastIndex(id, "/")+1:]); strings.HasPrefix(id, "claude-") {
		id = strings.ReplaceAll(id, ".", "-")
	}
	if i := strings.LastIndex(id, "-20"); i >= 0 && len(id[i:]) == len("-20251001") {
		return id[:i]
	}
	return id
}
