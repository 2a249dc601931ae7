package project

import "sync"

var readers = sync.Pool{New: func() any { return new(reader) }}

// Borrow is ReadFile for a glance at a listed file, which needs no new memory. The data is visit's only until it returns,
// and must not be changed. A file that can't be read is not visited.
func (s *Snapshot) Borrow(path string, visit func(data []byte)) { s.borrow(path, true, visit) }

// BorrowHead is Borrow that may give only the start of a large file.
func (s *Snapshot) BorrowHead(path string, visit func(data []byte)) { s.borrow(path, false, visit) }

func (s *Snapshot) borrow(path string, needsAll bool, visit func(data []byte)) {
	if s.hides != nil && s.hides(s.Abs(path)) {
		return
	}
	if data, changed := s.changes[path]; changed {
		if data != nil {
			visit(data)
		}
		return
	}
	f, err := openFile(s.Abs(path))
	if err != nil {
		return
	}
	defer f.Close()
	r := readers.Get().(*reader)
	defer readers.Put(r)
	data, whole, err := r.head(f)
	if err == nil && needsAll && !whole {
		data, err = r.rest(f)
	}
	if err == nil {
		visit(data)
	}
}
