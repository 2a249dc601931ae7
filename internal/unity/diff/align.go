package diff

import (
	"hash/maphash"
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"

	"cc4u/internal/unity/scene"
)

// align returns the stretches in which two arrays differ.
func align(was, now []*scene.Value) []lcs.Diff {
	var hash maphash.Hash
	symbols := map[uint64]rune{}
	spell := func(items []*scene.Value) []rune {
		word := make([]rune, len(items))
		for i, item := range items {
			hash.Reset()
			fingerprint(&hash, item)
			if _, seen := symbols[hash.Sum64()]; !seen {
				symbols[hash.Sum64()] = rune(len(symbols))
			}
			word[i] = symbols[hash.Sum64()]
		}
		return word
	}
	x, y := spell(was), spell(now)
	if len(x) != len(y) {
		return diffAfterCommonStart(x, y)
	}
	hunks := lcs.DiffRunes(x, y)
	// Among items that repeat, an edit in place also looks like an insertion here and a removal there.
	saved := 0
	for i := range x {
		if x[i] != y[i] {
			saved++
		}
	}
	for _, hunk := range hunks {
		saved -= max(hunk.End-hunk.Start, hunk.ReplEnd-hunk.ReplStart)
	}
	if saved > 0 {
		return hunks
	}
	return []lcs.Diff{{End: len(x), ReplEnd: len(y)}}
}

// diffAfterCommonStart puts a repeated item's arrival or removal at the end of its run, where Array.size makes it.
func diffAfterCommonStart(x, y []rune) []lcs.Diff {
	common := 0
	for common < min(len(x), len(y)) && x[common] == y[common] {
		common++
	}
	hunks := lcs.DiffRunes(x[common:], y[common:])
	for i, hunk := range hunks {
		hunks[i] = lcs.Diff{Start: hunk.Start + common, End: hunk.End + common, ReplStart: hunk.ReplStart + common, ReplEnd: hunk.ReplEnd + common}
	}
	return hunks
}

func fingerprint(hash *maphash.Hash, v *scene.Value) {
	type parts struct {
		key, text, guid string
		id              int64
		children        int
	}
	maphash.WriteComparable(hash, parts{v.Key, v.Text, v.Ref.GUID, v.Ref.ID, len(v.Children)})
	for _, child := range v.Children {
		fingerprint(hash, child)
	}
}

// longestRise marks a longest increasing subsequence.
func longestRise(numbers []int) []bool {
	var ends []int // of the best rise of each length
	previous := make([]int, len(numbers))
	for i, number := range numbers {
		length, _ := slices.BinarySearchFunc(ends, number, func(end, number int) int { return numbers[end] - number })
		if previous[i] = -1; length > 0 {
			previous[i] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, i)
		}
		ends[length] = i
	}
	rising := make([]bool, len(numbers))
	if len(ends) > 0 {
		for i := ends[len(ends)-1]; i >= 0; i = previous[i] {
			rising[i] = true
		}
	}
	return rising
}
