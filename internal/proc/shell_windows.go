package proc

import (
	"bytes"
	"io"
	"unicode/utf16"

	"golang.org/x/sys/windows"
)

// Start is Command and Start. What programs print in the system's code page reaches out as UTF-8.
func (s Shell) Start(script, dir string, env []string, out io.Writer) (*Tree, error) {
	text := &transcoder{out: out, decode: fromConsoleCodePage}
	tree, err := Start(s.Command(script, dir, env), text)
	if err == nil {
		tree.flush = text.flush
	}
	return tree, err
}

// InUTF8 converts what a program has printed in the system's code page.
func InUTF8(printed []byte) []byte {
	var text bytes.Buffer
	t := &transcoder{out: &text, decode: fromConsoleCodePage}
	_, _ = t.Write(printed) // it never fails
	t.flush()
	return text.Bytes()
}

// fromConsoleCodePage takes one byte or more.
func fromConsoleCodePage(data []byte) []byte {
	const oemCodePage = 1 // CP_OEMCP, which a new console has
	wide := make([]uint16, len(data))
	n, err := windows.MultiByteToWideChar(oemCodePage, 0, &data[0], int32(len(data)), &wide[0], int32(len(wide)))
	if err != nil {
		return data
	}
	return []byte(string(utf16.Decode(wide[:n])))
}
