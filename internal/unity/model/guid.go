package model

import (
	"bytes"
	"iter"

	"cc4u/internal/unity/project"
)

const guidSize = 32

// guidsIn yields each GUID that a file mentions, and where. A .meta file's own is left out.
func guidsIn(path string, data []byte) iter.Seq2[int, GUID] {
	isMeta := project.IsMeta(path)
	return func(yield func(int, GUID) bool) {
		for offset := range guidOffsets(data) {
			if (!isMeta || !declaresGUID(data[:offset])) && !yield(offset, guidAt(data, offset)) {
				return
			}
		}
	}
}

// declaresGUID reports whether the GUID after this much of a .meta file is the file's own.
func declaresGUID(before []byte) bool {
	before = bytes.TrimRight(before, ` "'`)
	return bytes.HasSuffix(before, []byte("\nguid:")) || string(bytes.TrimPrefix(before, []byte("\uFEFF"))) == "guid:"
}

// guidOffsets yields where each run of exactly 32 hexadecimal digits starts. That finds a GUID in any
// format and letter case, and is faster than a search for one: most of the text is never looked at.
func guidOffsets(text []byte) iter.Seq[int] {
	// Probes this far apart can't miss a GUID.
	const stride = guidSize - probeSize + 1
	return func(yield func(int) bool) {
		for at := 0; at+probeSize <= len(text); at += stride {
			if !allHex(text[at : at+probeSize]) {
				continue
			}
			start, end := at, at+probeSize
			for start > 0 && hexDigits[text[start-1]] != 0 {
				start--
			}
			for end+probeSize <= len(text) && allHex(text[end:end+probeSize]) { // meshes and fonts hold megabytes of digits
				end += probeSize
			}
			for end < len(text) && hexDigits[text[end]] != 0 {
				end++
			}
			if end-start == guidSize && !yield(start) {
				return
			}
			at = end
		}
	}
}

const probeSize = 8

// allHex has no branch, which the digits of ordinary numbers would make unpredictable.
func allHex(p []byte) bool {
	return hexDigits[p[7]]&hexDigits[p[6]]&hexDigits[p[5]]&hexDigits[p[4]]&hexDigits[p[3]]&hexDigits[p[2]]&hexDigits[p[1]]&hexDigits[p[0]] != 0
}

var hexDigits = func() (table [256]byte) {
	for _, digit := range "0123456789abcdefABCDEF" {
		table[digit] = 1
	}
	return table
}()

// GUID is in lower case. As an array it can be looked up without allocating.
type GUID [guidSize]byte

// ParseGUID takes 32 hexadecimal digits. Any other text gives a GUID that no file holds.
func ParseGUID(text string) GUID {
	if len(text) != guidSize {
		return GUID{}
	}
	return guidAt(text, 0)
}

func guidAt[Text string | []byte](text Text, offset int) (g GUID) {
	copy(g[:], text[offset:])
	for i := range g {
		g[i] |= 'a' - 'A' // digits have that bit already
	}
	return g
}

func (g GUID) String() string { return string(g[:]) }
