package session

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"cc4u/internal/agent"
)

// Session is a stored session that this process alone may write.
type Session struct {
	Ref
	*Log
	lock *flock.Flock
}

// Create starts a session.
func (s Store) Create(workspace string) (*Session, error) {
	id := newID()
	ref := Ref{ID: id, dir: filepath.Join(s.groupDir(workspace), id)}
	info, err := json.Marshal(Info{Format: format, Workspace: workspace, Created: time.Now()})
	if err == nil {
		err = os.MkdirAll(ref.dir, 0o700)
	}
	if err == nil {
		// Not atomic, which would cost a sync at every launch: the session exists only once its log does.
		err = os.WriteFile(filepath.Join(ref.dir, infoFile), info, 0o600)
	}
	if err != nil {
		return nil, fmt.Errorf("creating a session: %w", err)
	}
	return ref.Open(func(agent.Event) {})
}

// Open takes the session for this process and replays its events.
func (r Ref) Open(replay func(agent.Event)) (*Session, error) {
	if _, err := r.Info(); err != nil {
		return nil, err
	}
	lock, err := r.acquire()
	if err != nil {
		return nil, err
	}
	log, err := openLog(r.LogPath(), replay)
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	return &Session{Ref: r, Log: log, lock: lock}, nil
}

// acquire takes a lock that the system releases when the process ends, however it ends.
func (r Ref) acquire() (*flock.Flock, error) {
	lock := flock.New(filepath.Join(r.dir, lockFile))
	switch taken, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("locking session %s: %w", r.ID, err)
	case !taken:
		return nil, fmt.Errorf("session %s is in use by another cc4u; end that one first", r.ID)
	}
	return lock, nil
}

// Dir is the session's folder.
func (r Ref) Dir() string { return r.dir }

// LogPath is the file that holds the session's events.
func (r Ref) LogPath() string { return filepath.Join(r.dir, logFile) }

// OutputDir is the folder for output that was too long to show to the model.
func (r Ref) OutputDir() string { return filepath.Join(r.dir, outputDir) }

// Close releases the session.
func (s *Session) Close() error { return errors.Join(s.Log.Close(), s.lock.Unlock()) }
