package files

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"slices"
	"sync"

	"golang.org/x/image/draw"

	"cc4u/internal/llm"
	"cc4u/internal/textfile"
	"cc4u/internal/tool"
)

const (
	pngSignature   = "\x89PNG\r\n\x1a\n"
	maxImageSide   = 1568 // providers scale down anything larger
	maxImagePixels = 8192 * 8192
	// An image is sent again with every later request, so beyond this it becomes a JPEG.
	maxLosslessBytes = 1 << 20
)

// decoding lets one image at a time take its memory: up to 512 MB.
var decoding sync.Mutex

func isImage(head []byte) bool {
	return bytes.HasPrefix(head, []byte(pngSignature)) || bytes.HasPrefix(head, []byte("\xff\xd8\xff"))
}

func (c Config) readImage(ctx context.Context, src source) (tool.Result, error) {
	if !c.Images {
		return tool.Result{}, errors.New("this model can't see images; ask the user to describe it")
	}
	return prepareImage(ctx, src)
}

// Image makes a picture that came from elsewhere fit for a model, as read does with a file.
func Image(ctx context.Context, name string, data []byte) (tool.Result, error) {
	return prepareImage(ctx, source{name: name, head: data, whole: len(data) <= textfile.MaxSize})
}

func prepareImage(ctx context.Context, src source) (tool.Result, error) {
	const damaged = "the image can't be decoded (%w); export it again as PNG or JPEG"
	src.head = withoutDamagedExtras(src.head)
	size, format, err := image.DecodeConfig(bytes.NewReader(src.head))
	if err != nil {
		return tool.Result{}, fmt.Errorf(damaged, err)
	}
	if !src.whole || int64(size.Width)*int64(size.Height) > maxImagePixels {
		return tool.Result{}, fmt.Errorf("the image (%dx%d) is over 8192x8192 pixels or %d MB; read a smaller copy", size.Width, size.Height, textfile.MaxSize>>20)
	}
	decoding.Lock()
	defer decoding.Unlock()
	if err := ctx.Err(); err != nil {
		return tool.Result{}, err
	}
	// Even a small image is decoded: a damaged one in the history would fail every later request.
	img, _, err := image.Decode(bytes.NewReader(src.head))
	if err != nil {
		return tool.Result{}, fmt.Errorf(damaged, err)
	}
	text, data := fmt.Sprintf("%s, %dx%d", src.name, size.Width, size.Height), src.head
	scaled := max(size.Width, size.Height) > maxImageSide
	if scaled {
		// This scaler samples four pixels, so a step from twice the size makes it average.
		img = shrink(shrink(img, 2*maxImageSide), maxImageSide)
		text += fmt.Sprintf(", shown at %dx%d", img.Bounds().Dx(), img.Bounds().Dy())
	}
	if scaled || len(data) > maxLosslessBytes {
		if data, format, err = encodeImage(img); err != nil {
			return tool.Result{}, err
		}
	}
	block := llm.Block{Kind: llm.KindImage, MediaType: "image/" + format, Data: base64.StdEncoding.EncodeToString(data)}
	return tool.Result{Text: text, Images: []llm.Block{block}}, nil
}

// withoutDamagedExtras drops a PNG's optional chunks, such as a colour profile, whose checksum is wrong.
// Viewers pass over them, so such files get around; Go's decoder refuses the whole image.
func withoutDamagedExtras(data []byte) []byte {
	const word, lowerCase = 4, 0x20 // a chunk is a length, a type, its data and a checksum; an optional one's type starts in lower case
	rest, isPNG := bytes.CutPrefix(data, []byte(pngSignature))
	if !isPNG {
		return data
	}
	kept := [][]byte{[]byte(pngSignature)}
	for len(rest) >= 3*word && int64(binary.BigEndian.Uint32(rest)) <= int64(len(rest)-3*word) {
		end := 2*word + int(binary.BigEndian.Uint32(rest))
		if rest[word]&lowerCase == 0 || crc32.ChecksumIEEE(rest[word:end]) == binary.BigEndian.Uint32(rest[end:]) {
			kept = append(kept, rest[:end+word])
		}
		rest = rest[end+word:]
	}
	return slices.Concat(append(kept, rest)...)
}

func shrink(img image.Image, side int) image.Image {
	size := img.Bounds().Size()
	longest := max(size.X, size.Y)
	if longest <= side {
		return img
	}
	size = size.Mul(side).Div(longest)
	small := image.NewRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
	draw.ApproxBiLinear.Scale(small, small.Bounds(), img, img.Bounds(), draw.Src, nil)
	return small
}

func encodeImage(img image.Image) (data []byte, format string, err error) {
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil || out.Len() <= maxLosslessBytes {
		return out.Bytes(), "png", err
	}
	// JPEG has no transparency, and would show it as black.
	flat := image.NewRGBA(img.Bounds())
	draw.Draw(flat, flat.Bounds(), image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Bounds(), img, img.Bounds().Min, draw.Over)
	out.Reset()
	err = jpeg.Encode(&out, flat, &jpeg.Options{Quality: 80})
	return out.Bytes(), "jpeg", err
}
