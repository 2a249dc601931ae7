package merge

import "slices"

// mergeOrder returns every key that either side has. The order is ours, unless only they changed it. What the other side
// alone has follows the key above it there, after our own additions in that place, or among them as less says if it is not nil.
func mergeOrder[K comparable](keys [3][]K, less func(a, b K) bool) []K {
	lead, other := keys[Ours], keys[Theirs]
	if slices.Equal(lead, other) {
		return lead
	}
	theyLead := !isReordered(keys[Base], lead) && isReordered(keys[Base], other)
	if theyLead {
		lead, other = other, lead
	}
	inLead, inOther := setOf(lead), setOf(other)
	var first []K // those with no shared key above them
	following := map[K][]K{}
	var above *K
	for i, key := range other {
		switch {
		case inLead[key]:
			above = &other[i]
		case above == nil:
			first = append(first, key)
		default:
			following[*above] = append(following[*above], key)
		}
	}
	merged, waiting := make([]K, 0, len(lead)+len(other)/8), first
	for _, key := range lead {
		for len(waiting) > 0 && (inOther[key] || less == nil && theyLead || less != nil && less(waiting[0], key)) {
			merged, waiting = append(merged, waiting[0]), waiting[1:]
		}
		if merged = append(merged, key); inOther[key] {
			waiting = following[key]
		}
	}
	return append(merged, waiting...)
}

func setOf[K comparable](keys []K) map[K]bool {
	set := make(map[K]bool, len(keys))
	for _, key := range keys {
		set[key] = true
	}
	return set
}

// isReordered reports whether the keys that two lists share stand in different orders.
func isReordered[K comparable](a, b []K) bool {
	sharedWith := func(keys []K, set map[K]bool) []K {
		return slices.DeleteFunc(slices.Clone(keys), func(key K) bool { return !set[key] })
	}
	return !slices.Equal(sharedWith(a, setOf(b)), sharedWith(b, setOf(a)))
}

func reorderedDifferently[K comparable](keys [3][]K) bool {
	return isReordered(keys[Base], keys[Ours]) && isReordered(keys[Base], keys[Theirs]) && isReordered(keys[Ours], keys[Theirs])
}
