package search

import (
	"strings"
	"testing"
)

const unityHeader = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"

func TestEscapedText(t *testing.T) {
	wrapped := "  a: \"\\u8BBE \\\"\n    \\u7F6E\\n\\xE9\\U0001F600\"\n  b: 1\n"
	want := `  a: "设 \" 置\né😀"`
	wantLines(t, unityHeader+wrapped, "设.*置|b:", Query{}, Line{3, want, true}, Line{5, "  b: 1", true})
	wantLines(t, strings.ReplaceAll(unityHeader+wrapped, "\n", "\r\n"), "置", Query{}, Line{3, want, true})
	wantLines(t, unityHeader+"  c: 5 \"inch\n"+wrapped, "置", Query{}, Line{4, want, true})
	wantLines(t, unityHeader+`  a: "C:\\u8BBE"`, "设", Query{})
	wantLines(t, wrapped, "设", Query{}) // in a script it is code

	// The first block ends inside the text.
	const line = "  x: 000\n"
	count := (blockSize - len(unityHeader) - 20) / len(line)
	wantLines(t, unityHeader+strings.Repeat(line, count)+wrapped, "设.*置", Query{}, Line{3 + count, want, true})
}
