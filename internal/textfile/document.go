package textfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
)

// MaxSize is the size of the largest file to edit: a Document holds several copies in memory.
const MaxSize = 32 << 20

const (
	maxMatches   = 10_000
	maxDiffEdits = 1000 // udiff counts lines from the top for each one
	maxDiffBytes = 256 << 10
)

// Document shows a file as UTF-8 with LF endings, and carries changes to that view back to its bytes.
type Document struct {
	raw     []byte
	format  Format
	misfit  string // not empty if the real encoding is unknown
	lossy   bool   // some placeholders stand for bytes that could not be decoded
	decoded string // still with the file's own line endings
	text    string
	crlf    []int // the offsets in text of each LF that stands for CRLF
}

// Parse keeps raw, and never changes it.
func Parse(raw []byte, hints Hints) (*Document, error) {
	format, err := FormatOf(raw, hints)
	if err != nil {
		return nil, err
	}
	d := &Document{raw: raw, format: format, misfit: format.Misfit(raw)}
	d.decoded = format.encoding.decode(raw[format.bomSize:])
	d.text, d.lossy = toLF(d.decoded), d.isLossy()
	offset := 0
	for line := range strings.Lines(d.decoded) {
		offset += len(line)
		if strings.HasSuffix(line, "\r\n") {
			offset--
			d.crlf = append(d.crlf, offset-1)
		}
	}
	return d, nil
}

// Text returns the view: no byte order mark, LF endings.
func (d *Document) Text() string { return d.text }

// Caution is not empty if the named encoding is probably the wrong one, although it fits.
func (d *Document) Caution() string { return d.format.caution(d.raw) }

// Change is the outcome of an edit.
type Change struct {
	Data   []byte // the whole file
	Places int    // how many matches were replaced
	before string
	edits  []udiff.Edit
}

// DiffIsCut is the last line of a diff that is cut short.
const DiffIsCut = "[the rest of the diff is not shown]\n"

// Diff returns the change as a unified diff of the text, cut short if it is huge.
func (c Change) Diff(name string) string {
	shown := c.edits[:min(len(c.edits), maxDiffEdits)]
	diff, _ := udiff.ToUnified("a/"+name, "b/"+name, c.before, shown, udiff.DefaultContextLines) // the edits are in range and in order
	if len(shown) == len(c.edits) && len(diff) <= maxDiffBytes {
		return diff
	}
	end := strings.LastIndexByte(diff[:min(len(diff), maxDiffBytes)], '\n')
	return diff[:end+1] + DiffIsCut
}

// Create returns a new file that holds exactly content.
func Create(content string, encoding Encoding) (Change, error) {
	data, err := encoding.Encode(content)
	if err != nil || content == "" {
		return Change{Data: data}, err
	}
	return Change{Data: data, edits: []udiff.Edit{{New: toLF(content)}}}, nil
}

// Rewrite replaces the whole text. Lines that stay the same keep their bytes.
func (d *Document) Rewrite(content string) (Change, error) {
	return d.apply(differences(d.text, toLF(strings.TrimPrefix(content, byteOrderMark))), nil)
}

// Replace replaces the one occurrence of old, or all of them.
func (d *Document) Replace(old, replacement string, all bool) (Change, error) {
	old, replacement = toLF(old), toLF(replacement)
	switch old {
	case "":
		return Change{}, errors.New("old is empty; give the text to replace, or use write for a whole file")
	case replacement:
		return Change{}, errors.New("old and new are the same, line endings aside; send the text that should change")
	}
	matches := d.find(old, all)
	if len(matches) == 0 {
		return Change{}, d.missError(old)
	}
	if len(matches) > 1 && !all {
		return Change{}, d.ambiguityError(matches)
	}
	if len(matches) > maxMatches {
		return Change{}, fmt.Errorf("old matches more than %d times; make it longer, or use a shell command", maxMatches)
	}
	if len(d.text)+len(matches)*(len(replacement)-len(old)) > MaxSize {
		return Change{}, fmt.Errorf("the result would be over %d MB; replace less", MaxSize>>20)
	}
	var edits []udiff.Edit
	within := differences(old, replacement)
	for _, at := range matches {
		for _, e := range within {
			edits = append(edits, udiff.Edit{Start: at + e.Start, End: at + e.End, New: e.New})
		}
	}
	return d.apply(edits, matches)
}

// find counts overlapping matches unless all are wanted: "aa" is not unique in "aaa".
func (d *Document) find(old string, all bool) []int {
	step, enough := 1, maxListed
	if all {
		step, enough = len(old), maxMatches
	}
	var matches []int
	for from := 0; len(matches) <= enough; {
		i := strings.Index(d.text[from:], old)
		if i < 0 {
			break
		}
		matches = append(matches, from+i)
		from += i + step
	}
	return matches
}

// differences returns small edits from before to after, so that context which the caller
// repeated keeps its bytes, whatever its line endings and encoding.
func differences(before, after string) []udiff.Edit {
	edits := udiff.Lines(before, after)
	for i, e := range edits {
		for e.Start < e.End && e.New != "" {
			_, size := utf8.DecodeRuneInString(e.New)
			if !strings.HasPrefix(before[e.Start:e.End], e.New[:size]) {
				break
			}
			e.Start, e.New = e.Start+size, e.New[size:]
		}
		for e.Start < e.End && e.New != "" {
			_, size := utf8.DecodeLastRuneInString(e.New)
			kept := len(e.New) - size
			if !strings.HasSuffix(before[e.Start:e.End], e.New[kept:]) {
				break
			}
			e.End, e.New = e.End-size, e.New[:kept]
		}
		edits[i] = e
	}
	return edits
}

// lineAt returns the number of the line that holds an offset of the text.
func (d *Document) lineAt(offset int) int { return 1 + strings.Count(d.text[:offset], "\n") }

// usesCRLF reports the ending of the line at offset; a last line without one goes by the line before.
func (d *Document) usesCRLF(offset int) bool {
	end := strings.IndexByte(d.text[offset:], '\n')
	if end >= 0 {
		end += offset
	} else {
		end = strings.LastIndexByte(d.text, '\n')
	}
	_, found := slices.BinarySearch(d.crlf, end)
	return found
}

func toLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
