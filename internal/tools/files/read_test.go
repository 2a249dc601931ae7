package files

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"cc4u/internal/textfile"
)

func TestReadShowsEveryFormatAlike(t *testing.T) {
	p := newProject(t, nil)
	p.Encoding = "gbk"
	for _, content := range []string{"玩家\n", "\uFEFF玩家\r\n", "\xff\xfe\xa9\x73\xb6\x5b\r\x00\n\x00", playerInGBK + "\r\n"} {
		p.save("a", content)
		p.wantText("read", `{"path": "a"}`, "玩家\n")
	}
}

func TestReadNamesAnEncodingProblem(t *testing.T) {
	p := newProject(t, map[string]string{"gbk": playerInGBK, "utf8": "玩家"})
	p.wantEnding("read", `{"path": "gbk"}`, "pass encoding (such as gbk, big5, shift_jis or windows-1252)]")
	p.wantText("read", `{"path": "gbk", "encoding": "GBK"}`, "玩家")
	p.wantEnding("read", `{"path": "utf8", "encoding": "gbk"}`, "leave out encoding]")
	p.wantError("read", `{"path": "gbk", "encoding": "ansi"}`, "unknown")
}

func TestReadPages(t *testing.T) {
	p := newProject(t, map[string]string{"a": "1\n2\n3", "empty": "", "tall": strings.Repeat("x\n", 2001)})
	p.wantText("read", `{"path": "a", "limit": 3}`, "1\n2\n3")
	p.wantText("read", `{"path": "a", "offset": 2, "limit": 1}`, "2\n[lines 2-2 of 3; continue with offset=3]")
	p.wantText("read", `{"path": "a", "offset": 3}`, "3\n[lines 3-3 of 3]")
	p.wantText("read", `{"path": "empty"}`, "[the file is empty]")
	p.wantEnding("read", `{"path": "tall", "limit": 9999}`, "[lines 1-2000 of 2001; continue with offset=2001]")
	p.wantError("read", `{"path": "a", "offset": 4}`, "has 3 lines")
	p.wantError("read", `{"path": "a", "offset": -1}`, "negative")

	p.save("wide", strings.Repeat(strings.Repeat("玩", 999)+"\n", 50))
	p.wantEnding("read", `{"path": "wide"}`, "[lines 1-49 of 50; continue with offset=50]")
}

func TestReadContinuesALongLine(t *testing.T) {
	p := newProject(t, map[string]string{"a": strings.Repeat("玩", 60_000) + "end\r\nnext"})
	p.wantText("read", `{"path": "a"}`, strings.Repeat("玩", 2000)+"[line cut; continue with offset=1 column=2001]\nnext")
	text := p.run("read", `{"path": "a", "column": 2001}`).Text
	if utf8.RuneCountInString(text) > 50_000 || !strings.Contains(text, "column=51501]") {
		t.Errorf("the second part ends in %q", text[len(text)-200:])
	}
	p.wantText("read", `{"path": "a", "column": 60000}`, "玩end\n[lines 1-1 of 2; continue with offset=2]")
}

func TestALargeFileIsReadButNotEdited(t *testing.T) {
	p := newProject(t, map[string]string{"a": strings.Repeat("玩家\n", 200_000)}) // its head ends inside a character
	p.must(os.Truncate(p.path("a"), textfile.MaxSize+1))
	p.wantText("read", `{"path": "a", "offset": 199999, "limit": 1}`, "玩家\n[lines 199999-199999; continue with offset=200000]")
	p.wantError("edit", `{"path": "a", "old": "a", "new": "b"}`, "over 32 MB")
}

func TestReadRefuses(t *testing.T) {
	p := newProject(t, map[string]string{"dir/a.dll": "MZ\x00"})
	p.wantError("read", `{"path": "dir"}`, "is a folder")
	p.wantError("read", `{"path": "dir/a.dll"}`, "binary")
	p.wantError("read", `{"path": "missing"}`, "does not exist")
}

func (p *project) savePNG(img image.Image) string {
	var data bytes.Buffer
	p.must((&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&data, img))
	p.save("a.png", data.String())
	return data.String()
}

func TestReadImages(t *testing.T) {
	noise := image.NewGray(image.Rect(0, 0, 1100, 1100))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	p := newProject(t, nil)
	for _, c := range []struct {
		img           image.Image
		format        string
		width, height int
	}{
		{image.NewGray(image.Rect(0, 0, 8, 4)), "png", 8, 4},
		{image.NewGray(image.Rect(0, 0, 6272, 1)), "png", 1568, 1},
		{image.NewGray(image.Rect(0, 0, 100, 3136)), "png", 50, 1568},
		{noise, "jpeg", 1100, 1100},
	} {
		p.savePNG(c.img)
		block := p.run("read", `{"path": "a.png"}`).Images[0]
		got, format, err := image.DecodeConfig(base64.NewDecoder(base64.StdEncoding, strings.NewReader(block.Data)))
		p.must(err)
		if format != c.format || block.MediaType != "image/"+format || got.Width != c.width || got.Height != c.height {
			t.Errorf("%v arrived as %s, %dx%d", c.img.Bounds(), block.MediaType, got.Width, got.Height)
		}
	}
}

func TestReadRefusesImages(t *testing.T) {
	// A JPEG that is nothing but a header, which claims 65535x65535 pixels.
	p := newProject(t, map[string]string{"huge.jpg": "\xff\xd8\xff\xc0\x00\x0b\x08\xff\xff\xff\xff\x01\x01\x11\x00\xff\xda\x00\x08"})
	p.wantError("read", `{"path": "huge.jpg"}`, "65535x65535")

	data := p.savePNG(image.NewGray(image.Rect(0, 0, 8, 8)))
	p.save("torn.png", data[:len(data)/2])
	p.wantError("read", `{"path": "torn.png"}`, "can't be decoded")

	p.Images = false
	p.wantError("read", `{"path": "a.png"}`, "can't see images")
}
