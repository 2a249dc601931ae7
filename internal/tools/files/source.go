package files

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"cc4u/internal/textfile"
)

// largeFileHead is enough to tell the format of a file that is too large to hold.
const largeFileHead = 1 << 20

// source is an open file, read up to the end of head.
type source struct {
	*os.File
	name  string // for display
	head  []byte
	whole bool // head is all of it
}

func (c Config) open(abs string) (source, error) {
	f, err := c.Workspace.OpenFile(abs)
	if err != nil {
		return source{}, err
	}
	s := source{File: f, name: c.Workspace.Rel(abs)}
	if err := s.readHead(); err != nil {
		f.Close()
		return source{}, fmt.Errorf("can't read %s: %w; try again, or tell the user", s.name, err)
	}
	return s, nil
}

func (s *source) readHead() error {
	info, err := s.Stat()
	if err != nil {
		return err
	}
	limit := int64(textfile.MaxSize + 1) // the file may be growing
	if info.Size() > textfile.MaxSize {
		limit = largeFileHead
	}
	head := bytes.NewBuffer(make([]byte, 0, min(info.Size(), limit)+bytes.MinRead))
	n, err := head.ReadFrom(io.LimitReader(s.File, limit))
	s.head, s.whole = head.Bytes(), n < limit
	return err
}

// sample is the part that decides the encoding.
func (s *source) sample() []byte {
	if s.whole {
		return s.head
	}
	return textfile.WholeCharacters(s.head)
}
