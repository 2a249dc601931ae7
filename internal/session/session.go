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

// ErrInUse is wrapped by the error for a session that another process has open.
var ErrInUse = errors.New("in use by another cc4u")

// Session is a stored session that this process alone may write.
type Session struct {
	Ref
	*Log
	tally *tally
	lock  *flock.Flock
}

// Create starts a session.
func (s Store) Create(workspace string) (*Session, error) {
	ref, err := newFolder(s.groupDir(workspace), Info{Workspace: workspace})
	if err != nil {
		return nil, fmt.Errorf("creating a session: %w", err)
	}
	return ref.open(os.O_CREATE, func(agent.Event) {})
}

// newFolder prepares a session, which exists only once its log does.
func newFolder(group string, info Info) (Ref, error) {
	id := newID()
	ref := Ref{ID: id, dir: filepath.Join(group, id)}
	info.Format, info.Created = format, time.Now()
	data, err := json.Marshal(info)
	if err == nil {
		err = os.MkdirAll(ref.dir, 0o700)
	}
	if err == nil {
		err = os.WriteFile(ref.path(infoFile), data, 0o600) // not atomic, which would cost a sync at every launch
	}
	return ref, err
}

// Open takes the session for this process and replays its events.
func (r Ref) Open(replay func(agent.Event)) (*Session, error) {
	if _, err := r.Info(); err != nil {
		return nil, err
	}
	return r.open(0, replay)
}

func (r Ref) open(flag int, replay func(agent.Event)) (*Session, error) {
	lock, err := r.acquire()
	if err != nil {
		return nil, err
	}
	var past totals
	log, err := openLog(r.LogPath(), flag, func(e agent.Event) {
		past.add(e)
		replay(e)
	})
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	tally, err := openTally(r.path(totalsFile), past)
	if err != nil {
		return nil, errors.Join(err, log.Close(), lock.Unlock())
	}
	return &Session{Ref: r, Log: log, tally: tally, lock: lock}, nil
}

// Append stores an event, and keeps what a listing shows up to date.
func (s *Session) Append(e agent.Event) error {
	err := s.Log.Append(e)
	if err == nil {
		s.tally.record(e)
	}
	return err
}

// acquire takes a lock that the system releases when the process ends, however it ends.
func (r Ref) acquire() (*flock.Flock, error) {
	lock := flock.New(r.path(lockFile))
	switch taken, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("locking session %s: %w", r.ID, err)
	case !taken:
		return nil, fmt.Errorf("session %s is %w; end that one first", r.ID, ErrInUse)
	}
	return lock, nil
}

// Dir is the session's folder.
func (r Ref) Dir() string { return r.dir }

func (r Ref) path(name string) string { return filepath.Join(r.dir, name) }

// LogPath is the file that holds the session's events.
func (r Ref) LogPath() string { return r.path(logFile) }

// OutputDir is the folder for output that was too long to show to the model.
func (r Ref) OutputDir() string { return r.path(outputDir) }

// CheckpointDir is the folder for the earlier state of the files that turns changed.
func (r Ref) CheckpointDir() string { return r.path(checkpointDir) }

// Close releases the session.
func (s *Session) Close() error {
	return errors.Join(s.Log.Close(), s.tally.file.Close(), s.lock.Unlock())
}
