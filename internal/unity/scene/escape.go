package scene

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A name may hold what a path gives meaning to: "On/Off" reads like Off under On, and "Slot[2]" like the second Slot.
// Such a name is escaped only where that other object exists, so that every other path is just the names.

func escape(name string) string {
	var escaped strings.Builder
	for i := range len(name) {
		if c := name[i]; c == '\\' || c == '/' || c == '[' {
			escaped.WriteByte('\\')
		}
		escaped.WriteByte(name[i])
	}
	return escaped.String()
}

// spelling is the object's name as its path has it.
func (o *Object) spelling() string {
	if o.escaped {
		return escape(o.Name)
	}
	return o.Name
}

// mayCollide reports whether a name starts like a path through a sibling, given how many siblings have each name.
func mayCollide(name string, counts map[string]int) bool {
	isNumberedSibling := func(segment string) bool {
		open := strings.LastIndexByte(segment, '[')
		nth, err := strconv.Atoi(segment[open+1 : len(segment)-1])
		return open >= 0 && err == nil && nth >= 1 && nth <= counts[segment[:open]]
	}
	for i := range len(name) {
		next := byte('/')
		if i+1 < len(name) {
			next = name[i+1]
		}
		switch name[i] {
		case '/':
			if counts[name[:i]] > 0 {
				return true
			}
		case ']':
			if next == '/' && isNumberedSibling(name[:i+1]) {
				return true
			}
		case '\\': // it may be another's escaped name
			if next == '/' || next == '[' || next == '\\' {
				return true
			}
		}
	}
	return false
}

// settleEscapes decides which contested names are escaped. The deepest come first, being part of the others' paths.
func (a *Asset) settleEscapes() {
	a.contestedNames = slices.DeleteFunc(a.contestedNames, func(o *Object) bool { return !o.contested || !a.has(o.Element) })
	slices.SortFunc(a.contestedNames, func(x, y *Object) int { return cmp.Or(y.depth()-x.depth(), int(x.index-y.index)) })
	a.contestedNames = slices.Compact(a.contestedNames)
	for _, o := range a.contestedNames {
		o.escaped = fitsAnother(o.Siblings(), o, o, o.plainSegment())
	}
}

// fitsAnother reports whether the path from top to o, or to anything below o, also leads through another of top's siblings.
func fitsAnother(siblings []*Object, top, o *Object, path string) bool {
	return findPath(siblings, path, anySpelling, top) != nil ||
		slices.ContainsFunc(o.Children, func(child *Object) bool { return fitsAnother(siblings, top, child, path+"/"+child.Segment()) })
}

// depth is 1 for a root. It stops counting past the limit, and so ends in a ring of parents.
func (o *Object) depth() (depth int) {
	for ; o != nil && depth <= MaxHierarchyDepth; o = o.Parent {
		depth++
	}
	return depth
}
