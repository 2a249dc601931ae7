package inspector

import (
	"math"
	"strconv"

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
