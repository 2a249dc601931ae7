package merge

import (
	"maps"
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

// allItems stands in a path for a list that is disputed as a whole.
const allItems = "all"

// aligned merges a list whose items have no keys.
func (m *merger) aligned(at place, n nodes) (parts []piece) {
	whole := spell(n)
	stretches := whole.split()
	if !keepsCounts(whole, stretches) || slices.ContainsFunc(stretches, whole.contestsMovedItem) {
		return m.several(at.inItem(allItems), m.relinkItems(whole.items), true)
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

// isSlots is true of plain values whose number nobody has changed, such as layers or materials. Each one's index is its meaning.
func (s stretch) isSlots() bool {
	return len(s.items[Ours]) == len(s.items[Base]) && len(s.items[Theirs]) == len(s.items[Base]) && !slices.ContainsFunc(s.items[Base], isBlock)
}

// split cuts a list wherever neither side's changes cross.
func (s stretch) split() (parts []stretch) {
	var hunks []hunk
	for _, side := range bothSides {
		if count := len(s.words[Base]); s.isSlots() {
			hunks = append(hunks, editsInPlace(side, s.words[Base], s.words[side], lcs.Diff{End: count, ReplEnd: count})...)
		} else {
			hunks = append(hunks, hunksOf(side, s.words[Base], s.words[side])...)
		}
	}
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

// keepsCounts is false where taking each stretch alone would double an item that both sides added, take away two of
// equal items where each side removed one, or keep one that a side removed and the other moved.
func keepsCounts(whole stretch, stretches []stretch) bool {
	// These are of the stretches that only that side changed.
	gains, losses := [3]map[rune]bool{Ours: {}, Theirs: {}}, [3]map[rune]bool{Ours: {}, Theirs: {}}
	removedByBoth := map[rune]bool{}
	for _, s := range stretches {
		side, oneSided := unchallenged(s.words, slices.Equal)
		switch {
		case !oneSided || slices.Equal(s.words[Base], s.words[side]):
		case slices.Equal(s.words[Ours], s.words[Theirs]):
			maps.Copy(removedByBoth, setOf(s.words[Base]))
		case len(s.words[side]) != len(s.words[Base]): // a value set in place is no new item
			maps.Copy(gains[side], setOf(s.words[side]))
			maps.Copy(losses[side], setOf(s.words[Base]))
		}
	}
	for _, side := range bothSides {
		for _, word := range whole.words[side] {
			if gains[side][word] && (gains[side.other()][word] || removedByBoth[word] && !slices.Contains(whole.words[side.other()], word)) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(whole.words[Base], func(word rune) bool { return losses[Ours][word] && losses[Theirs][word] })
}

// contestsMovedItem is true where both sides changed a part of this list, and one did so by moving an item into it or
// out of it. Settling that part alone would lose or double the item, or give it another's values.
// An item that repeats, as in a grid of tiles, has no identity to follow.
func (s stretch) contestsMovedItem(part stretch) bool {
	if !part.isContested() {
		return false
	}
	inBase := countEach(s.words[Base])
	for _, side := range bothSides {
		inSide := countEach(s.words[side])
		for i, word := range s.words[Base] {
			wasHere := slices.Contains(part.words[Base], word)
			switch {
			case inBase[word] > 1:
			case inSide[word] == 1 && wasHere != slices.Contains(part.words[side], word):
				return true
			case inSide[word] == 0 && !wasHere && part.mayHaveTaken(side, s.items[Base][i]):
				return true
			}
		}
	}
	return false
}

// mayHaveTaken is true if a side's one item here is as like another of the base's as it is like the one that stood here.
func (s stretch) mayHaveTaken(side Side, other yaml.Node) bool {
	return len(s.items[Base]) == 1 && len(s.items[side]) == 1 && isBlock(other) &&
		sharedFields(s.items[side][0], other) >= max(sharedFields(s.items[side][0], s.items[Base][0]), 1)
}

func countEach(words []rune) map[rune]int {
	counts := map[rune]int{}
	for _, word := range words {
		counts[word]++
	}
	return counts
}

func sharedFields(a, b yaml.Node) (count int) {
	for field := range a.Children() {
		if same(field, b.Get(field.Key())) {
			count++
		}
	}
	return count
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
