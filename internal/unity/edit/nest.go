package edit

import (
	"fmt"
	"strings"

	"cc4u/internal/unity/scene"
)

// nest leads from one of the file's instances to a prefab. Each later instance is in the prefab of the one before.
type nest []*scene.Instance

// nestOf returns the way from an element to a prefab that it comes from, which by default is its instance's own.
func (ed *editor) nestOf(e *scene.Element, prefab string) (n nest, err error) {
	if e.Instance.Source == nil {
		return nil, errOpaque(e.Owner)
	}
	if prefab == "" {
		return nest{e.Instance}, nil
	}
	if prefab, err = ed.locate(prefab); err != nil {
		return nil, err
	}
	var paths []string
	for inner := e; inner != nil && inner.Instance != nil && inner.Instance.Source != nil; inner = inner.Source {
		if n, paths = append(n, inner.Instance), append(paths, inner.Instance.Path); inner.Instance.Path == prefab {
			return n, nil
		}
	}
	return nil, fmt.Errorf("%s does not come from %s, but from %s", e.Owner.Path(), prefab, strings.Join(paths, " and "))
}

func (n nest) prefab() *scene.Asset { return n[len(n)-1].Source }

// inward takes a fileID in the prefab of one level, and returns that in the innermost, if it comes from there.
func (n nest) inward(level int, id int64) (int64, bool) {
	for ; level+1 < len(n); level++ {
		e := n[level].Source.Element(id)
		if e == nil || e.Instance != n[level+1] {
			return 0, false
		}
		id = e.SourceID
	}
	return id, true
}

// outward is the reverse of inward from the first level, for a part that has no stripped document on the way.
func (n nest) outward(id int64) int64 {
	for _, in := range n[1:] {
		id = scene.DerivedID(in.Doc.ID, id)
	}
	return id
}

// key is the one fileID from which the whole nest derives.
func (n nest) key() int64 { return n.outward(n[0].Doc.ID) }

// isPlacement reports whether an override is of the name or the place of the innermost prefab's root, which each instance has for itself.
func (n nest) isPlacement(e *scene.Element, property string) bool {
	for range n[1:] {
		if e = e.Source; e == nil || e.Instance == nil {
			return false
		}
	}
	return e.IsDefaultOverride(property)
}
