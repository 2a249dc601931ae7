package search

import (
	"math"
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// maxShape is the width of the word in which a shape keeps its state.
const maxShape = 64

// byteSet is what one byte of a match may be.
type byteSet [256]bool

// shape is a row of byteSets that every match holds, such as three digits and a dash.
type shape struct {
	places [256]uint64 // for each byte, a bit for each place in the row where it may stand
	last   uint64
}

// requiredShape returns the rarest shape in re, or nil if it can't tell.
func requiredShape(re *syntax.Regexp) *shape {
	var best []*byteSet
	toBeat := 0.0
	for sets := append(byteSets(re), nil); len(sets) > 0; {
		gap := slices.Index(sets, nil)
		if row := sets[:min(gap, maxShape)]; rarity(row) > toBeat {
			best, toBeat = row, rarity(row)
		}
		sets = sets[gap+1:]
	}
	if best == nil {
		return nil
	}
	s := &shape{last: 1 << (len(best) - 1)}
	for place, set := range best {
		for b, member := range set {
			if member {
				s.places[b] |= 1 << place
			}
		}
	}
	return s
}

// index returns where the shape first ends in text, or the length of the text. This is the shift-and algorithm.
// A nil shape is everywhere.
func (s *shape) index(text []byte) int {
	if s == nil {
		return 0
	}
	var matched uint64
	for i, b := range text {
		if matched = (matched<<1 | 1) & s.places[b]; matched&s.last != 0 {
			return i
		}
	}
	return len(text)
}

// byteSets describes a match of re, byte by byte. A nil stands for any number of unknown bytes.
func byteSets(re *syntax.Regexp) []*byteSet {
	var sets []*byteSet
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			ranges := []rune{r, r}
			for other := unicode.SimpleFold(r); re.Flags&syntax.FoldCase != 0 && other != r; other = unicode.SimpleFold(other) {
				ranges = append(ranges, other, other)
			}
			sets = append(sets, oneCharacter(ranges)...)
		}
	case syntax.OpCharClass:
		return oneCharacter(re.Rune)
	case syntax.OpCapture, syntax.OpConcat:
		for _, sub := range re.Sub {
			sets = append(sets, byteSets(sub)...)
		}
	case syntax.OpPlus:
		return openEnded(byteSets(re.Sub[0]))
	case syntax.OpRepeat:
		if sets = slices.Repeat(byteSets(re.Sub[0]), re.Min); re.Max != re.Min {
			return openEnded(sets)
		}
	case syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText, syntax.OpWordBoundary, syntax.OpNoWordBoundary:
	default:
		return []*byteSet{nil}
	}
	return sets
}

// openEnded describes what both starts and ends with sets, and may be no more than that.
func openEnded(sets []*byteSet) []*byteSet {
	head, tail := sets[:min(len(sets), maxShape)], sets[max(0, len(sets)-maxShape):] // or nested repeats would double it each time
	return slices.Concat(head, []*byteSet{nil}, tail)
}

// oneCharacter takes pairs of bounds. Beyond ASCII, it knows only that the first and the last byte are high.
func oneCharacter(ranges []rune) []*byteSet {
	set := new(byteSet)
	for bounds := range slices.Chunk(ranges, 2) {
		high := bounds[1]
		if high >= utf8.RuneSelf {
			high = math.MaxUint8
		}
		for b := min(bounds[0], utf8.RuneSelf); b <= high; b++ {
			set[b] = true
		}
	}
	if set[utf8.RuneSelf] {
		return openEnded([]*byteSet{set})
	}
	return []*byteSet{set}
}

// rarity is in bits, as if text were random ASCII.
func rarity(row []*byteSet) (bits float64) {
	for _, set := range row {
		members := 0
		for _, member := range set[:utf8.RuneSelf] {
			if member {
				members++
			}
		}
		bits += math.Log2(utf8.RuneSelf / float64(max(members, 1)))
	}
	return bits
}
