package animation

import (
	"cmp"
	"math"
	"slices"

	"cc4u/internal/unity/yaml"
)

// Tangents say how a curve gets from one key to the next. Each is the tangentMode that Unity saves for it.
type Tangents int

// The tangents of the Animation window's menu.
const (
	Linear      Tangents = 69
	Constant    Tangents = 103
	ClampedAuto Tangents = 136
)

// Key is one key of a curve of floats.
type Key struct {
	Time, Value       float32
	InSlope, OutSlope float32 // infinite for a step
	Tangents          Tangents
}

// KeysOf reads a curve's list of keys. For a vector's, axis names the part.
func KeysOf(list yaml.Node, axis string) (keys []Key) {
	for item := range list.Children() {
		part := func(field string) float32 {
			if axis == "" {
				return floatAt(item.Get(field))
			}
			return floatAt(item.Get(field).Get(axis))
		}
		keys = append(keys, Key{floatAt(item.Get("time")), part("value"), part("inSlope"), part("outSlope"), Tangents(item.Get("tangentMode").Int())})
	}
	return keys
}

var step = float32(math.Inf(1))

// SetTangents works out the slopes of keys whose times rise. Unity plays the saved slopes, whatever the mode says.
func SetTangents(keys []Key, tangents Tangents) {
	slope := func(from, to int) float32 {
		if from < 0 || to >= len(keys) {
			return 0
		}
		return (keys[to].Value - keys[from].Value) / (keys[to].Time - keys[from].Time)
	}
	for i := range keys {
		k := &keys[i]
		switch k.Tangents = tangents; {
		case tangents == Constant:
			k.InSlope, k.OutSlope = step, step
		case tangents == Linear:
			k.InSlope, k.OutSlope = slope(i-1, i), slope(i, i+1)
		case slope(i-1, i)*slope(i, i+1) > 0: // flatter near a neighbour's value, so that the curve never overshoots
			share := (k.Value - keys[i-1].Value) / (keys[i+1].Value - keys[i-1].Value)
			k.InSlope = slope(i-1, i+1) * min(1, 4*min(share, 1-share))
			k.OutSlope = k.InSlope
		default:
			k.InSlope, k.OutSlope = 0, 0
		}
	}
}

// KeyAt returns the key at a time, or one that would leave the curve's shape as it is. A curve is flat beyond its ends.
func KeyAt(keys []Key, time float32) Key {
	i, found := slices.BinarySearchFunc(keys, time, func(k Key, time float32) int { return cmp.Compare(k.Time, time) })
	switch {
	case found:
		return keys[i]
	case i == 0:
		return Key{Time: time, Value: keys[0].Value}
	case i == len(keys):
		return Key{Time: time, Value: keys[i-1].Value}
	}
	from, to := keys[i-1], keys[i]
	if math.IsInf(float64(from.OutSlope), 0) || math.IsInf(float64(to.InSlope), 0) {
		return Key{Time: time, Value: from.Value, InSlope: step, OutSlope: step}
	}
	// The cubic from.Value + b t + c t² + d t³, with t from 0 to 1.
	span, rise := to.Time-from.Time, to.Value-from.Value
	t, b, end := (time-from.Time)/span, from.OutSlope*span, to.InSlope*span
	c, d := 3*rise-2*b-end, b+end-2*rise
	slope := (b + t*(2*c+3*d*t)) / span
	return Key{Time: time, Value: from.Value + t*(b+t*(c+d*t)), InSlope: slope, OutSlope: slope}
}
