package files

import (
	"cmp"
	"math"
	"slices"
)

// place is a line and a column in one number, so that places compare.
type place int64

const endOfFile place = math.MaxInt64

func placeAt(line, column int) place { return place(line-1)<<32 + place(column-1) }

func (p place) line() int   { return int(p>>32) + 1 }
func (p place) column() int { return int(p&math.MaxUint32) + 1 }

// coverage is the parts of a file that the model has seen: each from a place up to another, in order and apart.
type coverage [][2]place

var everything = coverage{{0, endOfFile}}

func (c coverage) with(more coverage) coverage {
	parts := slices.Concat(c, more)
	slices.SortFunc(parts, func(a, b [2]place) int { return cmp.Compare(a[0], b[0]) })
	var joined coverage
	for _, part := range parts {
		if last := len(joined) - 1; last >= 0 && part[0] <= joined[last][1] {
			joined[last][1] = max(joined[last][1], part[1])
		} else {
			joined = append(joined, part)
		}
	}
	return joined
}

func (c coverage) firstUnseen() place {
	if len(c) == 0 || c[0][0] > 0 {
		return 0
	}
	return c[0][1]
}

func (c coverage) complete() bool { return c.firstUnseen() == endOfFile }
