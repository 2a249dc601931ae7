package proc

import (
	"bytes"
	"io"
	"slices"
	"unicode/utf8"
)

// maxHeld bounds the end of the output that waits for the rest of its word.
const maxHeld = 64 << 10

// transcoder makes UTF-8 of output that mixes it with the system's code page, as git and cmd do in one script.
// It is not safe for concurrent use.
type transcoder struct {
	out    io.Writer
	decode func([]byte) []byte // from the code page

	held         []byte
	inDoubleByte bool // the last word that left no doubt was in a code page such as GBK
}

// endsWord finds the bytes that no code page uses as the second of a character.
func endsWord(b byte) bool { return b < '@' }

// Write passes on all but a last word that isn't ASCII, since a character's bytes may arrive apart.
func (t *transcoder) Write(p []byte) (int, error) {
	t.held = append(t.held, p...)
	data := t.held
	end := len(data)
	for end > 0 && !endsWord(data[end-1]) {
		end--
	}
	switch last := data[end:]; {
	case isASCII(last):
		end = len(data)
	case len(last) > maxHeld:
		end += len(withoutCutEnd(last))
	}
	t.emit(data[:end])
	t.held = slices.Delete(data, 0, end)
	return len(p), nil
}

// flush is for when the output has ended.
func (t *transcoder) flush() {
	t.emit(t.held)
	t.held = nil
}

func (t *transcoder) emit(data []byte) {
	if !isASCII(data) {
		var text []byte
		for line := range bytes.Lines(data) {
			text = t.appendLine(text, line)
		}
		data = text
	}
	if len(data) > 0 {
		_, _ = t.out.Write(data) // Start requires that this can't fail
	}
}

// appendLine goes by words, since grep prints a file's name in UTF-8 and its line as it is stored.
// A short word can be valid either way, as GBK's 目录 is, and then goes with what surrounds it.
func (t *transcoder) appendLine(text, line []byte) []byte {
	isValid := utf8.Valid(line)
	for len(line) > 0 {
		end := slices.IndexFunc(line, endsWord) + 1
		if end == 0 {
			end = len(line)
		}
		word := line[:end]
		switch line = line[end:]; {
		case isASCII(word):
		case isSurelyUTF8(word):
			t.inDoubleByte = false
		case !isValid || t.inDoubleByte:
			size := len(word)
			word = t.decode(word)
			t.inDoubleByte = utf8.RuneCount(word) < size
		}
		text = append(text, word...)
	}
	return text
}

// isSurelyUTF8 asks for a character of three bytes or more, which a code page hardly makes by chance. head -c may have cut the last one.
func isSurelyUTF8(word []byte) bool {
	if last := len(word) - 1; endsWord(word[last]) {
		word = word[:last]
	}
	word = withoutCutEnd(word)
	return utf8.Valid(word) && bytes.ContainsFunc(word, func(r rune) bool { return utf8.RuneLen(r) >= 3 })
}

// withoutCutEnd drops the start of a UTF-8 character whose rest is missing.
func withoutCutEnd(data []byte) []byte {
	for start := max(0, len(data)-utf8.UTFMax+1); start < len(data); start++ {
		if !utf8.FullRune(data[start:]) {
			return data[:start]
		}
	}
	return data
}

func isASCII(data []byte) bool {
	return !slices.ContainsFunc(data, func(b byte) bool { return b >= utf8.RuneSelf })
}
