package session

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// NewTranscript starts the log of a sub-agent, which the caller closes. Any goroutine may call it.
func (s *Session) NewTranscript() (log *Log, path string, err error) {
	dir := s.path(agentsDir)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, "", fmt.Errorf("creating a sub-agent's transcript: %w", err)
	}
	for number := 1; ; number++ {
		path = filepath.Join(dir, fmt.Sprintf("%d.jsonl", number))
		switch file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); {
		case err == nil:
			return newLog(file), path, nil
		case !errors.Is(err, fs.ErrExist):
			return nil, "", fmt.Errorf("creating a sub-agent's transcript: %w", err)
		}
	}
}
