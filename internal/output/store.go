// Package output bounds what a tool prints: its head and tail stay in memory, and the whole goes to a capped file.
package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
)

// Store makes numbered files, private to the user, in one folder. It is safe for concurrent use.
type Store struct {
	dir  string
	last atomic.Int64
}

// NewStore returns a store in dir, which is created with the first file. Files already there are kept.
func NewStore(dir string) *Store { return &Store{dir: dir} }

// Create returns a new, empty file.
func (s *Store) Create() (*File, error) {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return nil, err
	}
	for {
		number := int(s.last.Add(1))
		path := filepath.Join(s.dir, fmt.Sprintf("%d.txt", number))
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err == nil {
			return &File{file: file, number: number}, nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
	}
}

// Save writes text to a new file, up to MaxFileSize.
func (s *Store) Save(text string) (path string, err error) {
	file, err := s.Create()
	if err != nil {
		return "", err
	}
	file.append([]byte(text))
	if err := file.Close(); err != nil {
		return "", err
	}
	return file.Path(), nil
}
