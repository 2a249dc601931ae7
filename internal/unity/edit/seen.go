package edit

import (
	"fmt"
	"strings"
	"sync"

	"cc4u/internal/unity/scene"
)

// Seen remembers what each address meant when a caller was last shown it, so that an edit can refuse one
// that has come to mean something else. The zero Seen knows none. It is safe for concurrent use.
type Seen struct {
	mu    sync.Mutex
	files map[string]map[seenAddress]int64
}

type seenAddress struct{ path, component string }

func addressOf(e *scene.Element) seenAddress {
	if e.IsObject() {
		return seenAddress{path: e.Owner.Path()}
	}
	return seenAddress{e.Owner.Path(), e.Label()}
}

// Note records that the caller has been shown an object, with its components.
func (s *Seen) Note(o *scene.Object) {
	asset := o.Asset()
	s.note(asset.Path, append([]*scene.Element{o.Element}, o.Components...))
	// The end of its path may once have been another's whole path.
	for _, end, found := strings.Cut(o.Path(), "/"); found; _, end, found = strings.Cut(end, "/") {
		if _, known := s.idAt(asset.Path, seenAddress{path: end}); !known {
			continue
		}
		if e, _ := asset.Find(end); e == o.Element {
			s.mu.Lock()
			delete(s.files[asset.Path], seenAddress{path: end})
			s.mu.Unlock()
		}
	}
}

func (s *Seen) note(file string, elements []*scene.Element) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.files == nil {
		s.files = map[string]map[seenAddress]int64{}
	}
	if s.files[file] == nil {
		s.files[file] = make(map[seenAddress]int64, len(elements))
	}
	for _, e := range elements {
		at := addressOf(e)
		s.files[file][seenAddress{strings.Clone(at.path), strings.Clone(at.component)}] = e.ID // a slice would keep the whole file alive
	}
}

func (s *Seen) idAt(file string, at seenAddress) (id int64, known bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	id, known = s.files[file][at]
	return id, known
}

// requireAsSeen fails the operation if the caller knows the element's address, as it was before the batch, as another's.
func (ed *editor) requireAsSeen(e *scene.Element, typed string) {
	was := ed.before.Element(e.ID)
	if ed.options.Seen == nil || was == nil || was.Owner == nil || ed.wasPlaced(e) {
		return
	}
	addresses := []seenAddress{addressOf(was)}
	if e.IsObject() {
		addresses = append(addresses, seenAddress{path: typed}) // once a whole path, it may now fit the end of another
	}
	for _, at := range addresses {
		if id, known := ed.options.Seen.idAt(ed.before.Path, at); known && id != e.ID {
			fate := "is gone"
			if meant := ed.before.Element(id); meant != nil && meant.Owner != nil {
				fate = "is now " + labelOf(meant)
			}
			ed.outdated = fmt.Errorf("the file has changed since it was last shown: %q was #%d, which %s, and would now mean #%d; "+
				`show it again, or write "#fileID"`, typed, id, fate, e.ID)
		}
	}
}
