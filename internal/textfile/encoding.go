// Package textfile reads text in any named encoding, and edits it so that every other byte survives.
// It guesses nothing: a byte order mark decides, or else the caller does.
package textfile

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// Encoding is a character encoding. The zero value means that none was named, and works as UTF-8.
type Encoding struct {
	name  string
	codec encoding.Encoding // nil for UTF-8
}

// Lookup finds an encoding by its WHATWG label, such as "gbk". The empty name gives the zero Encoding.
func Lookup(name string) (Encoding, error) {
	if name == "" {
		return Encoding{}, nil
	}
	codec, err := htmlindex.Get(name)
	if err != nil {
		return Encoding{}, fmt.Errorf("the encoding %q is unknown; use a name such as utf-8, gbk, gb18030, big5, shift_jis, euc-kr, windows-1252 or utf-16le", name)
	}
	canonical, err := htmlindex.Name(codec)
	// These switch modes with escape sequences, so one part of a file can't be changed by itself.
	if err != nil || canonical == "iso-2022-jp" || canonical == "replacement" {
		return Encoding{}, fmt.Errorf("the encoding %q is not supported; convert the file to UTF-8 first", name)
	}
	if codec == unicode.UTF8 {
		codec = nil
	}
	return Encoding{canonical, codec}, nil
}

// String decodes UTF-8, or UTF-16 that has a byte order mark. The mark is dropped.
func String(data []byte) string {
	if utf8.Valid(data) {
		return strings.TrimPrefix(string(data), byteOrderMark)
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // bad bytes become U+FFFD
	return string(text)
}

// Encode returns the bytes of a new file. UTF-16 gets a byte order mark, without which few programs read it.
func (e Encoding) Encode(text string) ([]byte, error) {
	if e.isUTF16() && !strings.HasPrefix(text, byteOrderMark) {
		text = byteOrderMark + text
	}
	return e.encode(text)
}

func (e Encoding) encode(text string) ([]byte, error) {
	if e.codec == nil {
		return []byte(text), nil
	}
	data, n, err := transform.Bytes(e.codec.NewEncoder(), []byte(text))
	if err != nil {
		return nil, fmt.Errorf(`%s can't represent %.1q; leave it out, or write an escape such as \uXXXX`, e.name, text[n:])
	}
	return data, nil
}

// decoder turns bytes that it can't read into U+FFFD, so it never fails.
func (e Encoding) decoder() transform.Transformer {
	if e.codec == nil {
		return runes.ReplaceIllFormed()
	}
	return e.codec.NewDecoder()
}

func (e Encoding) decode(data []byte) string {
	text, _, _ := transform.Bytes(e.decoder(), data)
	return string(text)
}

func (e Encoding) isUTF16() bool { return strings.HasPrefix(e.name, "utf-16") }

func (e Encoding) isLegacy() bool { return e.codec != nil && !e.isUTF16() }
