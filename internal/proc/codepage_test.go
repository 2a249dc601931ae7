package proc

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
)

func TestOutputInTheCodePageBecomesUTF8(t *testing.T) {
	for _, c := range []struct {
		name     string
		codePage encoding.Encoding
		text     string // what is between « and » is printed in the code page
	}{
		{"GBK", simplifiedchinese.GBK, "«'foo' 不是内部或外部命令，也不是可运行的程序\r\n或批处理文件。»"},
		{"UTF-8", simplifiedchinese.GBK, "坦克.cs café привет 🙂\n"},
		{"each in turn", simplifiedchinese.GBK, "修复跳跃\n«找不到文件»\n坦克 café\n«成功»"},
		{"both on a line", simplifiedchinese.GBK, "Assets/坦克.cs:3:«// 移动速度»\n"},
		{"GBK that is valid UTF-8", simplifiedchinese.GBK, "«驱动器\n目录\n»"},
		{"UTF-8 that was cut", simplifiedchinese.GBK, "坦克坦\xe5\x85\nnext"},
		{"a second byte that is ASCII", japanese.ShiftJIS, "«ソースを表示できません»\n"},
		{"one byte a character", charmap.CodePage850, "«Datenträger»\ncafé\n"},
		{"a word with no end", simplifiedchinese.GBK, strings.Repeat("坦克", maxHeld/5)},
	} {
		t.Run(c.name, func(t *testing.T) {
			var printed []byte
			for i, part := range strings.Split(strings.ReplaceAll(c.text, "»", "«"), "«") {
				if i%2 == 1 {
					part = must(c.codePage.NewEncoder().String(part))
				}
				printed = append(printed, part...)
			}
			want := strings.NewReplacer("«", "", "»", "").Replace(c.text)
			for _, size := range []int{1 + len(printed)/100, 2 + len(printed)/100, len(printed)} {
				var got bytes.Buffer
				text := transcoder{out: &got, decode: func(word []byte) []byte { return must(c.codePage.NewDecoder().Bytes(word)) }}
				for piece := range slices.Chunk(printed, size) {
					must(text.Write(piece))
				}
				if text.flush(); got.String() != want {
					t.Errorf("in writes of %d bytes: got %.200q, want %.200q", size, &got, want)
				}
			}
		})
	}
}

func TestAPromptWithNoNewlineIsNotHeldBack(t *testing.T) {
	var got bytes.Buffer
	text := transcoder{out: &got}
	const prompt = "正在构建... ready"
	if must(text.Write([]byte(prompt))); got.String() != prompt {
		t.Errorf("got %q", &got)
	}
}
