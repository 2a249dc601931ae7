package inspector

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"strconv"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// allBits has every bit of a bool, an integer or an enum set.
func allBits(t *schema.Type) uint64 { return math.MaxUint64 >> (64 - t.Bits) }

// ParseWhole returns the bits of a bool, an integer or an enum, and whether the type can hold the number.
func ParseWhole(t *schema.Type, text string) (bits uint64, fits bool) {
	if t.Signed {
		n, err := strconv.ParseInt(text, 10, t.Bits)
		return uint64(n) & allBits(t), err == nil
	}
	n, err := strconv.ParseUint(text, 10, t.Bits)
	return n, err == nil && (t.Kind != schema.Bool || n <= 1)
}

func formatWhole(t *schema.Type, bits uint64) string {
	if unused := 64 - t.Bits; t.Signed {
		return strconv.FormatInt(int64(bits<<unused)>>unused, 10)
	}
	return strconv.FormatUint(bits&allBits(t), 10)
}

// Range returns the least and the greatest number of a bool, an integer or an enum.
func Range(t *schema.Type) (least, most string) {
	switch {
	case t.Kind == schema.Bool:
		return "0", "1"
	case t.Signed:
		return formatWhole(t, 1<<(t.Bits-1)), formatWhole(t, allBits(t)>>1)
	}
	return "0", formatWhole(t, allBits(t))
}

// Pack writes whole numbers as Unity does a list of them: one run of hexadecimal digits.
func Pack(elem *schema.Type, items []*scene.Value) string {
	var packed []byte
	for _, item := range items {
		bits, _ := ParseWhole(elem, item.Text)
		packed = append(packed, binary.LittleEndian.AppendUint64(nil, bits)[:elem.Bits/8]...)
	}
	return hex.EncodeToString(packed)
}

// IsPacking reports whether a text is one that Pack could have written.
func IsPacking(elem *schema.Type, text string) bool {
	packed, err := hex.DecodeString(text)
	return err == nil && len(packed)%(elem.Bits/8) == 0
}

// IsPacked reports whether the property is a list that is saved as one run of digits.
func (p Property) IsPacked() bool {
	return p.Is(schema.List) && p.Type.Packed && (p.Value == nil || p.Kind == scene.Text)
}

// Unpacked returns a packed list with its items. Any other property stays as it is, as does bulk data such as a mesh's.
func (p Property) Unpacked() Property {
	const mostDigits = 1 << 16
	if p.Value == nil || !p.IsPacked() || len(p.Text) > mostDigits || !IsPacking(p.Type.Elem, p.Text) {
		return p
	}
	width := p.Type.Elem.Bits / 8
	packed, _ := hex.DecodeString(p.Text)
	list := &scene.Value{Key: p.Key, Kind: scene.Array, Overridden: p.Overridden}
	for ; len(packed) > 0; packed = packed[width:] {
		var bits [8]byte
		copy(bits[:], packed[:width])
		list.Children = append(list.Children, &scene.Value{Text: formatWhole(p.Type.Elem, binary.LittleEndian.Uint64(bits[:]))})
	}
	p.Value = list
	return p
}
