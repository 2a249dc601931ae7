package yaml

import "iter"

// Repeat is a key that its mapping has had before.
type Repeat struct{ Mapping, First, Again Node }

// RepeatedKeys yields the repeats in the node and in all below it.
func (n Node) RepeatedKeys() iter.Seq[Repeat] {
	return func(yield func(Repeat) bool) {
		for i, end := n.index, n.get().next; i < end; i++ {
			if m := &n.in.nodes[i]; m.kind == Mapping && m.next > i+2 && n.in.mayRepeatKey(i) && !(Node{n.in, i}).yieldRepeats(yield) {
				return
			}
		}
	}
}

// mayRepeatKey rules nearly every mapping out by a cheap hash of its keys: a check asks this of millions.
func (s *segment) mayRepeatKey(mapping int32) bool {
	var seen [16]uint64
	for i, end := mapping+1, s.nodes[mapping].next; i < end; i = s.nodes[i].next {
		key := s.text[s.nodes[i].keyStart:s.nodes[i].keyEnd]
		if key == "" || key[0] == '"' { // a quoted key can equal a plain one
			return true
		}
		hash := (uint32(len(key)) | uint32(key[len(key)-1])<<8 | uint32(key[len(key)/2])<<16 | uint32(key[len(key)/4])<<24) * 0x9E3779B1 >> 22
		word, bit := &seen[hash/64], uint64(1)<<(hash%64)
		if *word&bit != 0 && s.hasKeyBefore(mapping, i, key) {
			return true
		}
		*word |= bit
	}
	return false
}

// hasKeyBefore also says yes in a long mapping, where a search for each key would be quadratic.
func (s *segment) hasKeyBefore(mapping, child int32, key string) bool {
	for i, count := mapping+1, 0; i < child; i, count = s.nodes[i].next, count+1 {
		if count > 4*fewChildren || s.text[s.nodes[i].keyStart:s.nodes[i].keyEnd] == key {
			return true
		}
	}
	return false
}

func (n Node) yieldRepeats(yield func(Repeat) bool) bool {
	firsts := map[string]Node{}
	for child := range n.Children() {
		if first, repeated := firsts[child.Key()]; !repeated {
			firsts[child.Key()] = child
		} else if !yield(Repeat{n, first, child}) {
			return false
		}
	}
	return true
}
