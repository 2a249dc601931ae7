package merge

import (
	"slices"
	"strconv"

	"github.com/aymanbagabas/go-udiff/lcs"

	"cc4u/internal/unity/yaml"
)

// hunk is one side's change to a list: the base's items from start to end give way to others.
type hunk struct {
	side       Side
	start, end int
	from, to   int // the range of the side's own items
}

// stretch is a part of a list as each side has it.
type stretch struct {
	start int // in the base
	items [3][]yaml.Node
	words [3][]rune // the same items, each as a symbol
}

// aligned merges a list whose items have no keys.
func (m *merger) aligned(at place, n nodes) (parts []piece) {
	whole := spell(n)
	stretches := whole.split()
	if !keepsCounts(whole, stretches) {
		stretches = []stretch{whole}
	}
	for _, s := range stretches {
		parts = append(parts, m.stretch(at, s)...)
	}
	return parts
}

func spell(n nodes) (whole stretch) {
	symbols := map[string]rune{}
	for side, list := range n {
		for item := range list.Children() {
			text := canonical(item)
			if _, seen := symbols[text]; !seen {
				symbols[text] = rune(len(symbols))
			}
			whole.items[side], whole.words[side] = append(whole.items[side], item), append(whole.words[side], symbols[text])
		}
	}
	return whole
}

// hunksOf takes items as edited in place unless a shift explains the change in fewer steps.
func hunksOf(side Side, base, now []rune) (hunks []hunk) {
	diffs, cost := lcs.DiffRunes(base, now), 0
	for _, d := range diffs {
		cost += max(d.End-d.Start, d.ReplEnd-d.ReplStart)
	}
	if len(base) == len(now) {
		if inPlace := editsInPlace(side, base, now, lcs.Diff{End: len(base), ReplEnd: len(now)}); len(inPlace) <= cost {
			return inPlace
		}
	}
	for _, d := range diffs {
		if d.End-d.Start == d.ReplEnd-d.ReplStart {
			hunks = append(hunks, editsInPlace(side, base, now, d)...)
		} else {
			hunks = append(hunks, hunk{side, d.Start, d.End, d.ReplStart, d.ReplEnd})
		}
	}
	return hunks
}

func editsInPlace(side Side, base, now []rune, d lcs.Diff) (hunks []hunk) {
	for i, j := d.Start, d.ReplStart; i < d.End; i, j = i+1, j+1 {
		if base[i] != now[j] {
			hunks = append(hunks, hunk{side, i, i + 1, j, j + 1})
		}
	}
	return hunks
}

// split cuts a list wherever neither side's changes cross.
func (s stretch) split() (parts []stretch) {
	hunks := append(hunksOf(Ours, s.words[Base], s.words[Ours]), hunksOf(Theirs, s.words[Base], s.words[Theirs])...)
	slices.SortStableFunc(hunks, func(a, b hunk) int {
		if a.start != b.start {
			return a.start - b.start
		}
		return a.end - b.end
	})
	var done [3]int
	cut := func(end [3]int) {
		part := stretch{start: done[Base]}
		for side := range end {
			part.items[side], part.words[side] = s.items[side][done[side]:end[side]], s.words[side][done[side]:end[side]]
		}
		if end != done {
			parts, done = append(parts, part), end
		}
	}
	advanced := func(count int) [3]int { return [3]int{done[Base] + count, done[Ours] + count, done[Theirs] + count} }
	for len(hunks) > 0 {
		start, end, count := hunks[0].start, hunks[0].end, 1
		// Two insertions at one place overlap, since their order is open.
		for ; count < len(hunks) && (hunks[count].start < end || hunks[count].end == end); count++ {
			end = max(end, hunks[count].end)
		}
		cut(advanced(start - done[Base]))
		ends := advanced(end - start)
		for _, h := range hunks[:count] {
			ends[h.side] += h.to - h.from - (h.end - h.start)
		}
		cut(ends)
		hunks = hunks[count:]
	}
	cut(advanced(len(s.words[Base]) - done[Base]))
	return parts
}

// keepsCounts is false where taking each stretch alone would double an item that both sides added, or keep one that
// a side removed and the other moved.
func keepsCounts(whole stretch, stretches []stretch) bool {
	var gains [3]map[rune]int // in the stretches that only that side changed
	gains[Ours], gains[Theirs] = map[rune]int{}, map[rune]int{}
	removedByBoth := map[rune]bool{}
	for _, s := range stretches {
		side, oneSided := unchallenged(s.words, slices.Equal)
		switch {
		case !oneSided || slices.Equal(s.words[Base], s.words[side]):
		case slices.Equal(s.words[Ours], s.words[Theirs]):
			for _, word := range s.words[Base] {
				removedByBoth[word] = true
			}
		case len(s.words[side]) != len(s.words[Base]): // a value set in place is no new item
			for _, word := range s.words[side] {
				gains[side][word]++
			}
		}
	}
	for _, side := range bothSides {
		for word := range gains[side] {
			if gains[side.other()][word] > 0 || removedByBoth[word] && !slices.Contains(whole.words[side.other()], word) {
				return false
			}
		}
	}
	return true
}

func (m *merger) stretch(list place, s stretch) (parts []piece) {
	if count := len(s.items[Base]); count == len(s.items[Ours]) && count == len(s.items[Theirs]) && (count == 1 || !s.isContested()) {
		for i := range count {
			parts = append(parts, m.value(list.inItem(strconv.Itoa(s.start+i)), nodes{s.items[Base][i], s.items[Ours][i], s.items[Theirs][i]}))
		}
		return parts
	}
	at := list.inItem(strconv.Itoa(s.start) + "+" + strconv.Itoa(len(s.items[Base])))
	return m.several(at, m.relinkItems(s.items), true)
}

func (s stretch) isContested() bool {
	_, oneSided := unchallenged(s.words, slices.Equal)
	return !oneSided
}

// several merges items that can only be taken together.
func (m *merger) several(at place, items [3][]yaml.Node, mayTakeBoth bool) (parts []piece) {
	side, settled := m.severalWithoutNoise(at, items)
	taken := items[side]
	if !settled {
		d := &dispute{kind: bothChanged, at: at, nodes: items}
		if mayTakeBoth && len(items[Ours]) > 0 && len(items[Theirs]) > 0 {
			d.kind = bothChangedItems
		}
		switch choice := m.decide(d); choice.Kind {
		case UseValue:
			return m.withValue(d, choice.Value)
		case UseBoth:
			taken = union(items)
		default:
			taken = items[choice.side()]
		}
	}
	for _, item := range taken {
		parts = append(parts, pieceOf(item))
	}
	return parts
}

// union returns our items and then theirs, less those that either side removed, and less their repeats of ours.
func union(items [3][]yaml.Node) []yaml.Node {
	has := func(side Side, item yaml.Node) bool {
		return slices.ContainsFunc(items[side], func(other yaml.Node) bool { return same(item, other) })
	}
	ours := slices.DeleteFunc(slices.Clone(items[Ours]), func(item yaml.Node) bool { return has(Base, item) && !has(Theirs, item) })
	theirs := slices.DeleteFunc(slices.Clone(items[Theirs]), func(item yaml.Node) bool { return has(Base, item) || has(Ours, item) })
	return append(ours, theirs...)
}
