package textfile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/transform"
)

// apply splices edits of the text into the file's bytes. Only inserted text is ever encoded:
// a round trip would change bytes that are invalid, or that have two spellings.
func (d *Document) apply(edits []udiff.Edit, matches []int) (Change, error) {
	// A match that starts inside a character is no match, even if the change comes later in it.
	starts := d.newCursor()
	for _, at := range matches {
		if _, err := starts.advance(at); err != nil {
			return Change{}, err
		}
	}
	data := make([]byte, 0, len(d.raw))
	copied, cursor := 0, d.newCursor()
	for _, e := range edits {
		start, err := cursor.advance(e.Start)
		if err != nil {
			return Change{}, err
		}
		end, err := cursor.advance(e.End)
		if err != nil {
			return Change{}, err
		}
		inserted, err := d.encodeInsertion(e)
		if err != nil {
			return Change{}, err
		}
		data = append(append(data, d.raw[copied:start]...), inserted...)
		copied = end
	}
	return Change{Data: append(data, d.raw[copied:]...), Places: len(matches), before: d.text, edits: edits}, nil
}

func (d *Document) encodeInsertion(e udiff.Edit) ([]byte, error) {
	if d.misfit != "" && !isASCII(e.New) {
		return nil, fmt.Errorf("the new text is not ASCII, and %s", d.misfit)
	}
	if d.lossy && strings.Contains(e.New, placeholder) {
		return nil, fmt.Errorf("%s in the new text at line %d stands for bytes that would be lost; leave it where it is, and edit the text on each side of it separately", placeholder, d.lineAt(e.Start))
	}
	if strings.Contains(e.New, "\n") && d.usesCRLF(e.Start) {
		e.New = strings.ReplaceAll(e.New, "\n", "\r\n")
	}
	return d.format.encoding.encode(e.New)
}

// isLossy tells a placeholder for undecodable bytes from one that the file really holds.
func (d *Document) isLossy() bool {
	if !strings.Contains(d.decoded, placeholder) {
		return false
	}
	again, err := d.format.encoding.encode(d.decoded)
	return err != nil || !bytes.Equal(again, d.raw[d.format.bomSize:])
}

// cursor turns rising offsets in a document's text into offsets in its bytes.
type cursor struct {
	doc          *Document
	decoder      transform.Transformer
	decoded, raw int
}

func (d *Document) newCursor() *cursor {
	return &cursor{doc: d, decoder: d.format.encoding.decoder(), raw: d.format.bomSize}
}

func (c *cursor) advance(offset int) (int, error) {
	d := c.doc
	returns, _ := slices.BinarySearch(d.crlf, offset)
	// A decoder stops when its output is full, and says how much input that took.
	room := make([]byte, offset+returns-c.decoded)
	made, took, _ := c.decoder.Transform(room, d.raw[c.raw:], true)
	c.decoded += made
	c.raw += took
	switch {
	case d.misfit != "" && maySplitCharacter(d.raw, c.raw):
		return 0, fmt.Errorf("the change on line %d might cut a two-byte character in half: %s", d.lineAt(offset), d.misfit)
	case made < len(room):
		return 0, fmt.Errorf("the change on line %d would cut a character in half; replace the whole word", d.lineAt(offset))
	}
	return c.raw, nil
}

// maySplitCharacter reports whether offset is inside a character in any encoding whose later bytes
// can look like ASCII: 表 in Shift-JIS ends in a backslash, and 玥 in GBK in an h.
func maySplitCharacter(raw []byte, offset int) bool {
	if !slices.ContainsFunc(raw[max(0, offset-2):offset], func(b byte) bool { return b >= utf8.RuneSelf }) {
		return false
	}
	// No byte below '0' is part of a longer character, so decoding can start after one.
	start, end := offset, min(len(raw), offset+utf8.UTFMax)
	for start > 0 && raw[start-1] >= '0' {
		start--
	}
	return slices.ContainsFunc([]string{"gb18030", "big5", "shift_jis", "euc-kr"}, func(name string) bool {
		e, _ := Lookup(name)
		return e.decode(raw[start:offset])+e.decode(raw[offset:end]) != e.decode(raw[start:end])
	})
}
