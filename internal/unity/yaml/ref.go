package yaml

import (
	"iter"
	"strings"
)

// Ref is a reference to an object: {fileID: 1, guid: ..., type: 2}.
type Ref struct {
	ID   int64
	GUID string // in lower case; empty for an object of the same file
	Type int    // 2 for an asset in Unity's own format, 3 for an imported one, 0 for a built-in one
}

const nullGUID = "00000000000000000000000000000000"

// IsNull reports whether the reference is to nothing: None in the Inspector.
func (r Ref) IsNull() bool { return r.ID == 0 }

// IsLocal reports whether the reference is to an object of the same file.
func (r Ref) IsLocal() bool { return r.ID != 0 && r.GUID == "" }

// IsBuiltin reports whether the reference is to one of Unity's own resources.
func (r Ref) IsBuiltin() bool {
	return len(r.GUID) == len(nullGUID) && r.GUID[:16] == nullGUID[:16] && r.GUID[17:] == nullGUID[17:] && 'd' <= r.GUID[16] && r.GUID[16] <= 'f'
}

// IsRef reports whether the node is a reference.
func (n Node) IsRef() bool {
	if n.in == nil {
		return false
	}
	self := &n.in.nodes[n.index]
	return self.kind == Mapping && self.next > n.index+1 && n.in.text[self.start] == '{' && n.in.hasKey(n.index+1, "fileID")
}

// Ref returns the reference that the node is, or a null one.
func (n Node) Ref() (ref Ref) {
	if !n.IsRef() {
		return Ref{}
	}
	if n.get().next == n.index+2 { // the fileID alone, as most are
		return Ref{ID: Node{n.in, n.index + 1}.Int()}
	}
	for field := range n.Children() {
		switch field.Key() {
		case "fileID":
			ref.ID = field.Int()
		case "guid":
			if field.Raw() != nullGUID {
				ref.GUID = lowerGUID(field.Raw())
			}
		case "type":
			ref.Type = int(field.Int())
		}
	}
	return ref
}

// lowerGUID is strings.ToLower without a branch for each digit, which no processor can predict.
func lowerGUID(guid string) string {
	const caseBit = 'a' - 'A' // digits have it too
	shared := byte(caseBit)
	for i := range len(guid) {
		shared &= guid[i]
	}
	if shared != 0 {
		return guid
	}
	return strings.ToLower(guid)
}

// Refs yields each reference below the node that is not null.
func (n Node) Refs() iter.Seq2[Node, Ref] {
	return func(yield func(Node, Ref) bool) {
		for i, end := n.index+1, n.get().next; i < end; i++ {
			if n.in.nodes[i].kind != Mapping {
				continue
			}
			if ref := (Node{n.in, i}).Ref(); !ref.IsNull() && !yield(Node{n.in, i}, ref) {
				return
			}
		}
	}
}

// IsGUID reports whether text is 32 hexadecimal digits.
func IsGUID(text string) bool {
	return len(text) == len(nullGUID) && strings.Trim(text, "0123456789abcdefABCDEF") == ""
}
