package inspector

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const opaque = math.MaxUint8

var channels = [4]string{"r", "g", "b", "a"}

func formatHex(rgba [4]byte) string {
	if rgba[3] == opaque {
		return fmt.Sprintf("#%X", rgba[:3])
	}
	return fmt.Sprintf("#%X", rgba[:])
}

func parseHex(p Property, in Input) (rgba [4]byte, err error) {
	digits, isHex := strings.CutPrefix(in.Text, "#")
	given, err := hex.DecodeString(digits)
	if !isHex || err != nil || len(given) < 3 || len(given) > len(rgba) {
		return rgba, p.Refusal(`takes "#RRGGBB", "#RRGGBBAA" or a list of 4 numbers, not %s`, in)
	}
	rgba[3] = opaque
	copy(rgba[:], given)
	return rgba, nil
}

func channelOf(level byte) float32 { return float32(level) / math.MaxUint8 }

// colorWords names only a colour that eight bits a channel hold exactly.
func colorWords(p Property) string {
	var rgba [4]byte
	for i, key := range channels {
		value, err := strconv.ParseFloat(p.Get(key).String(), 32)
		if err != nil || !(value >= 0 && value <= 1) {
			return ""
		}
		if rgba[i] = byte(math.Round(value * math.MaxUint8)); channelOf(rgba[i]) != float32(value) {
			return ""
		}
	}
	return formatHex(rgba)
}

func looksLikeByte(channel Input) bool {
	const usualHDR = 16
	level, _ := strconv.ParseFloat(channel.Digits(), 64)
	return level > usualHDR
}

func readColor(p Property, in Input) (_ Input, note string, _ error) {
	if !in.IsScalar() {
		if slices.ContainsFunc(in.Children, looksLikeByte) {
			note = p.Path + ": a colour's channels run from 0 to 1, and above that glow; for 0 to 255 write #RRGGBB"
		}
		return in, note, nil
	}
	rgba, err := parseHex(p, in)
	saved := Members()
	for i, key := range channels {
		saved.Children = append(saved.Children, number(strconv.FormatFloat(float64(channelOf(rgba[i])), 'f', -1, 32)).As(key))
	}
	if alpha, _ := strconv.ParseFloat(p.Get("a").String(), 64); len(in.Text) == len("#RRGGBB") && alpha > 0 && alpha < 1 {
		note = fmt.Sprintf("%s: %s was taken as opaque; #RRGGBBAA gives the alpha too", p.Path, in.Text)
	}
	return saved, note, err
}

func isColor32(p Property) bool { return p.isOrLooksLike("Color32", "serializedVersion rgba") }

func bytesOf(p Property) (rgba [4]byte, ok bool) {
	packed, err := strconv.ParseUint(p.Get("rgba").String(), 10, 32)
	binary.LittleEndian.PutUint32(rgba[:], uint32(packed))
	return rgba, err == nil
}

func color32Words(p Property) string {
	if rgba, ok := bytesOf(p); ok {
		return formatHex(rgba)
	}
	return ""
}

func readColor32(p Property, in Input) (_ Input, note string, err error) {
	if _, isSaved := in.Get("rgba"); isSaved {
		return in, "", nil
	}
	var rgba [4]byte
	if in.Kind == List || in.Kind == Object {
		rgba, err = parseChannels(p, in)
		if in.Kind == List && slices.Max(rgba[:]) == 1 {
			note = p.Path + ": the channels of a Color32 were taken as 0 to 255, not 0 to 1"
		}
	} else {
		rgba, err = parseHex(p, in)
	}
	return Members(number(fmt.Sprint(binary.LittleEndian.Uint32(rgba[:]))).As("rgba")), note, err
}

func parseChannels(p Property, in Input) ([4]byte, error) {
	refusal := p.Refusal(`takes "#RRGGBB", "#RRGGBBAA", or r, g, b and a as whole numbers from 0 to 255`)
	rgba, isKnown := bytesOf(p)
	if len(in.Children) != len(rgba) && (in.Kind == List || !isKnown) {
		return rgba, refusal
	}
	for i, part := range in.Children {
		if in.Kind == Object {
			i = slices.Index(channels[:], strings.ToLower(part.Key))
		}
		level, err := strconv.ParseUint(part.Digits(), 10, 8)
		if i < 0 || err != nil {
			return rgba, refusal
		}
		rgba[i] = byte(level)
	}
	return rgba, nil
}
