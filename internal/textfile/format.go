package textfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

const (
	byteOrderMark = "\uFEFF"
	placeholder   = "\uFFFD" // stands for bytes that can't be decoded
	binaryProbe   = 8000     // bytes searched for a NUL, as in Git
)

// ErrBinary is the error for a file that is not text.
var ErrBinary = errors.New("the file is binary (it holds NUL bytes); inspect it with a shell command, or pass encoding if it is UTF-16 without a BOM")

var marks = [...]struct{ bom, encoding string }{
	{"\xEF\xBB\xBF", "utf-8"},
	{"\xFF\xFE", "utf-16le"},
	{"\xFE\xFF", "utf-16be"},
}

// Hints name the encoding of a file that has no byte order mark.
type Hints struct {
	Named    Encoding // of this very file
	Fallback Encoding // of any file that is not valid UTF-8
}

// Format is how a file stores its text.
type Format struct {
	encoding Encoding
	bomSize  int
}

// FormatOf takes a file's content, or the start of a large one.
func FormatOf(head []byte, hints Hints) (Format, error) {
	f := Format{encoding: hints.Named}
	for _, mark := range marks {
		if bytes.HasPrefix(head, []byte(mark.bom)) {
			f.encoding, _ = Lookup(mark.encoding)
			f.bomSize = len(mark.bom)
		}
	}
	probe := head[:min(len(head), binaryProbe)]
	if f.encoding.isUTF16() {
		probe = []byte(f.encoding.decode(probe))
	}
	if bytes.IndexByte(probe, 0) >= 0 {
		return Format{}, ErrBinary
	}
	if f.encoding.name == "" && hints.Fallback.name != "" && !utf8.Valid(head) {
		f.encoding = hints.Fallback
	}
	return f, nil
}

// WholeCharacters drops a UTF-8 character that was cut in two at the end of head,
// which would make the start of a large file look invalid.
func WholeCharacters(head []byte) []byte {
	for i := len(head) - 1; i >= max(0, len(head)-utf8.UTFMax); i-- {
		if !utf8.FullRune(head[i:]) {
			return head[:i]
		}
	}
	return head
}

// BOMSize returns the number of bytes before the text.
func (f Format) BOMSize() int { return f.bomSize }

// IsUTF8 reports whether the bytes after the mark need no decoding.
func (f Format) IsUTF8() bool { return f.encoding.codec == nil }

// NewReader decodes r, which starts after the mark. UTF-8 passes unchecked.
func (f Format) NewReader(r io.Reader) io.Reader {
	if f.IsUTF8() {
		return r
	}
	return transform.NewReader(r, f.encoding.decoder())
}

// Misfit says why head is not text in this format and what to do about it, or returns "".
func (f Format) Misfit(head []byte) string {
	switch {
	case f.IsUTF8() && f.bomSize == 0 && !utf8.Valid(head):
		return "the file is not valid UTF-8 and has no BOM, so some characters show as " + placeholder +
			"; pass encoding (such as gbk, big5, shift_jis or windows-1252)"
	case f.encoding.isLegacy() && f.hasUndecodable(head):
		return fmt.Sprintf("the file is not valid %s, so some characters show as %s; pass another encoding", f.encoding.name, placeholder)
	}
	return ""
}

func (f Format) hasUndecodable(head []byte) bool {
	// The last character may have been cut.
	return strings.Contains(strings.TrimSuffix(f.encoding.decode(head), placeholder), placeholder)
}

// Note is what a reader of head should know about its encoding, or "".
func (f Format) Note(head []byte) string {
	if f.bomSize > 0 && f.IsUTF8() && !utf8.Valid(head) {
		return "the file has a UTF-8 BOM, but holds invalid bytes, which show as " + placeholder
	}
	return cmp.Or(f.caution(head), f.Misfit(head))
}

// caution only warns, because a short GBK file can be valid UTF-8 by chance.
func (f Format) caution(head []byte) string {
	if f.encoding.isLegacy() && utf8.Valid(head) && !isASCII(string(head)) {
		return fmt.Sprintf("taken as %s, though the file was valid UTF-8; if it is UTF-8, leave out encoding", f.encoding.name)
	}
	return ""
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}
