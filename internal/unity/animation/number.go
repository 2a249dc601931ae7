package animation

import (
	"math"
	"strconv"
	"strings"

	"cc4u/internal/unity/yaml"
)

// Number writes a float as Unity does.
func Number(f float32) string {
	text := strconv.FormatFloat(float64(f), 'f', -1, 32)
	if math.IsInf(float64(f), 0) {
		return strings.TrimPrefix(text, "+") + "inity"
	}
	return text
}

func floatAt(n yaml.Node) float32 {
	f, _ := strconv.ParseFloat(n.Text(), 32) // Unity too reads what is no number as 0
	return float32(f)
}
