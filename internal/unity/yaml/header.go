package yaml

import (
	"iter"
	"strconv"
	"strings"
)

const (
	classTag      = "!u!" // far quicker to look for than the dashes
	documentStart = "--- " + classTag
)

// Header is the first line of a document: "--- !u!114 &11400000 stripped".
type Header struct {
	Class    int
	ID       int64
	Stripped bool
}

func parseHeader(line string) (h Header, ok bool) {
	rest, isHeader := strings.CutPrefix(line, documentStart)
	class, rest, _ := strings.Cut(rest, " &")
	id, stripped := strings.CutSuffix(rest, " stripped")
	classID, classErr := strconv.Atoi(class)
	fileID, idErr := strconv.ParseInt(id, 10, 64)
	return Header{classID, fileID, stripped}, isHeader && classErr == nil && idErr == nil
}

// Skim yields the header and the text of each document. It parses nothing else, and so can't tell a damaged file from a sound one.
func Skim(text string) iter.Seq2[Header, string] {
	text = strings.TrimPrefix(text, bom)
	return func(yield func(Header, string) bool) {
		for start := nextHeader(text, 0); start < len(text); {
			line, _, _ := strings.Cut(text[start:], "\n")
			end := nextHeader(text, start+len(line))
			if h, ok := parseHeader(strings.TrimRight(line, " \t\r")); ok && !yield(h, text[start:end]) {
				return
			}
			start = end
		}
	}
}

// nextHeader returns the offset of the next line that starts a document, or the end of the text.
func nextHeader(text string, from int) int {
	for {
		i := strings.Index(text[from:], classTag)
		if i < 0 {
			return len(text)
		}
		from += i + len(classTag)
		if start := from - len(documentStart); strings.HasSuffix(text[:from], documentStart) && (start == 0 || text[start-1] == '\n') {
			return start
		}
	}
}
