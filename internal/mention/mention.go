// Package mention finds the files that Markdown text names as @path.
package mention

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Fence follows the fenced code blocks of a text, line by line.
type Fence struct{ open string }

// Holds takes the next line, and reports whether it is part of a block.
func (f *Fence) Holds(line string) bool {
	line = strings.TrimSpace(line)
	if f.open != "" {
		if strings.HasPrefix(line, f.open) && strings.Trim(line, f.open[:1]) == "" {
			f.open = ""
		}
		return true
	}
	for _, mark := range []string{"`", "~"} {
		if rest := strings.TrimLeft(line, mark); len(line)-len(rest) >= 3 && !strings.Contains(rest, "`") {
			f.open = line[:len(line)-len(rest)]
		}
	}
	return f.open != ""
}

// All returns what follows each @ outside code, once.
func All(text string) (written []string) {
	var fence Fence
	seen := map[string]bool{}
	for line := range strings.Lines(text) {
		if fence.Holds(line) {
			continue
		}
		for _, name := range InLine(line) {
			if !seen[name] {
				written, seen[name] = append(written, name), true
			}
		}
	}
	return written
}

// InLine is All for one line. A path with spaces is in quotes, or has a backslash before each.
func InLine(line string) (written []string) {
	previous := ' '
	for line != "" {
		c, size := utf8.DecodeRuneInString(line)
		line = line[size:]
		switch {
		case c == '`':
			if _, after, closed := strings.Cut(line, "`"); closed {
				line = after
			}
		case c == '@' && mayPrecede(previous):
			var name string
			if name, line = cutPath(line); name != "" {
				written = append(written, name)
			}
		}
		previous = c
	}
	return written
}

// mayPrecede tells a mention from an address. Chinese has no spaces between words.
func mayPrecede(c rune) bool { return c > unicode.MaxLatin1 || unicode.IsSpace(c) || c == '*' }

func cutPath(text string) (name, rest string) {
	if quoted, ok := strings.CutPrefix(text, `"`); ok {
		name, rest, _ = strings.Cut(quoted, `"`)
		return name, rest
	}
	end := len(text)
	for i, c := range text {
		if unicode.IsSpace(c) && !strings.HasSuffix(text[:i], `\`) || c == '@' && i > 0 && text[i-1] > unicode.MaxASCII {
			end = i
			break
		}
	}
	return strings.ReplaceAll(text[:end], `\ `, " "), text[end:]
}

// maxReadings bounds the files that are looked for.
const maxReadings = 8

// Readings returns the paths that a mention may mean, the longest first: the sentence may go on without a space after it.
func Readings(written string) []string {
	readings := []string{written}
	for i, c := range written {
		previous, _ := utf8.DecodeLastRuneInString(written[:i])
		endsWord := unicode.IsPunct(c) && !strings.ContainsRune(`./\-_#`, c)
		endsSentence := c == '.' && strings.TrimFunc(written[i:], unicode.IsPunct) == ""
		endsExtension := c > unicode.MaxLatin1 && previous <= unicode.MaxASCII && strings.Contains(written[:i], ".")
		if i > 0 && (endsWord || endsSentence || endsExtension) && len(readings) < maxReadings {
			readings = slices.Insert(readings, 1, written[:i])
		}
	}
	return readings
}

// ReadingsIn also tries the next few words of the text as part of the path, since many assets have spaces in their names.
func ReadingsIn(text, written string) (readings []string) {
	const maxWords, maxBytes = 6, 260
	_, rest, _ := strings.Cut(text, "@"+written+" ")
	rest, _, _ = strings.Cut(rest[:min(len(rest), maxBytes)], "\n")
	words := append([]string{written}, strings.Fields(rest)...)
	for n := min(len(words), maxWords); n > 0; n-- {
		readings = append(readings, Readings(strings.Join(words[:n], " "))...)
	}
	slices.SortStableFunc(readings, func(a, b string) int { return len(b) - len(a) })
	return slices.Compact(readings)
}
