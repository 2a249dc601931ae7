package files

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

const (
	minLostLines   = 3   // with fewer, a comment stands for nothing
	maxPlaceholder = 160 // bytes
	minShrunkLines = 20  // a smaller file is often replaced by a much shorter one
)

// checkPlaceholders refuses text in which a new comment, such as "// ... rest unchanged ...", stands for lines that it drops.
func checkPlaceholders(name, before, after, advice string) error {
	remaining := map[string]int{}
	for line := range strings.Lines(before) {
		remaining[strings.TrimSpace(line)]++
	}
	var added []string
	for line := range strings.Lines(after) {
		if line = strings.TrimSpace(line); remaining[line] > 0 {
			remaining[line]--
		} else if line != "" {
			added = append(added, line)
		}
	}
	delete(remaining, "")
	lost := 0
	for _, count := range remaining {
		lost += count
	}
	if lost < minLostLines {
		return nil
	}
	for _, line := range added {
		// One that could be an ordinary comment counts only where the text gets shorter too.
		if sure, likely := isPlaceholder(line); sure || (likely && lost-len(added) >= minLostLines) {
			return fmt.Errorf("%s was not changed: %s would be replaced by %d, and the comment %q does not keep the others. %s",
				name, plural(countLines(before), "line"), countLines(after), line, advice)
		}
	}
	return nil
}

// shrinkWarning is not empty if a file loses two thirds of its lines.
func shrinkWarning(name, before, after string) string {
	was, now := countLines(before), countLines(after)
	if was < minShrunkLines || 3*now > was {
		return ""
	}
	return fmt.Sprintf("%s had %d lines and now has %d; the rest is gone", name, was, now)
}

func countLines(text string) (count int) {
	for range strings.Lines(text) {
		count++
	}
	return count
}

// placeholderForms are the ways in which models say that they left text out.
type placeholderForms struct {
	comment *regexp.Regexp // a line that is, or ends in, a comment; its groups are the comment's text
	bare    *regexp.Regexp // a line of prose in brackets or after an ellipsis
	word    *regexp.Regexp // telling only between ellipses
	phrase  *regexp.Regexp // telling by itself
}

var placeholders = sync.OnceValue(func() placeholderForms {
	return placeholderForms{
		comment: regexp.MustCompile(`(?:^(?:#+|--+|;+|'|\*|rem\s)|(?:^|[\s{])(?://+|/\*+|<!--|#\s))(.*?)(?:\*/|-->|$)`),
		bare:    regexp.MustCompile(`^(?:[\[(（][^;={}"']*[\])）]|(?:\.\.\.\s|…)[^;={}"']*\pL[^;={}"']*)$`),
		word:    regexp.MustCompile(`\b(unchanged|omitted|same|existing|rest|remaining|previous|original|other|more)\b|不变|省略|同上|原有|现有|其余|其他|其它`),
		phrase: regexp.MustCompile(`^((keep|leave|the|all|your) )*(` +
			`(rest|remainder|remaining|existing|previous|original|other|everything else)\b.{0,50}\b(unchanged|omitted|the same|as before|as is|here)|` +
			`(rest|remainder) of (the |your )?(\w+ )?(code|file|class|script|methods?|functions?|implementation|content)|` +
			`(existing|previous|original|remaining|unchanged) (code|content|implementation)|` +
			`.{0,50}\b(omitted|truncated) for brevity|(code )?(unchanged|omitted)|same as (before|above)` +
			`)$|^(保留)?(其余|其他|其它|剩余|剩下|原有|原来|现有|以下|以上|后续|后面).{0,16}(不变|略|同上|相同|不动|原样|代码)$|^(此处|这里|代码)?(省略.{0,12}|略|保持不变)$`),
	}
})

func isPlaceholder(line string) (sure, likely bool) {
	if len(line) > maxPlaceholder {
		return false, false
	}
	forms, text := placeholders(), strings.ToLower(line)
	if match := forms.comment.FindStringSubmatch(text); match != nil {
		text = match[1]
	} else if !forms.bare.MatchString(text) {
		return false, false
	}
	text = strings.Trim(strings.NewReplacer("…", "...", "。。。", "...").Replace(text), " \t[]()（）")
	opens, closes := strings.HasPrefix(text, "..."), strings.HasSuffix(text, "...")
	words := strings.Trim(text, " .。[]()（）")
	isPhrase := forms.phrase.MatchString(words)
	return (opens && closes && forms.word.MatchString(words)) || ((opens || closes) && isPhrase),
		isPhrase || (opens && (closes || forms.word.MatchString(words)))
}
