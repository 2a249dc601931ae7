// Package session keeps conversations on disk: one folder for each, with an append-only log of its events.
package session

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// The files of a session's folder.
const (
	infoFile      = "session.json"
	logFile       = "log.jsonl"
	totalsFile    = "totals.json"
	nameFile      = "name"
	lockFile      = "lock"
	outputDir     = "output"
	agentsDir     = "agents"
	checkpointDir = "checkpoints"
)

// ErrNone means that a workspace has no session yet.
var ErrNone = errors.New("there is no session in this folder to continue; start one without -c")

// Store holds all of a user's sessions, in a folder for each workspace.
type Store struct{ dir string }

// NewStore creates nothing until a session is.
func NewStore(dir string) Store { return Store{dir} }

// Ref names a stored session.
type Ref struct {
	ID      string
	Updated time.Time
	dir     string
}

// Find returns the one session, of any workspace, whose ID starts with prefix.
func (s Store) Find(prefix string) (Ref, error) {
	refs, err := s.All()
	if err != nil {
		return Ref{}, err
	}
	refs = slices.DeleteFunc(refs, func(r Ref) bool { return prefix == "" || !strings.HasPrefix(r.ID, strings.ToLower(prefix)) })
	switch len(refs) {
	case 0:
		return Ref{}, fmt.Errorf("there is no session %q", prefix)
	case 1:
		return refs[0], nil
	}
	return Ref{}, fmt.Errorf("%d sessions start with %q; give more of the id", len(refs), prefix)
}

// List returns a workspace's sessions, latest first.
func (s Store) List(workspace string) ([]Ref, error) { return refsIn(s.groupDir(workspace)) }

// All returns the sessions of every workspace, latest first.
func (s Store) All() ([]Ref, error) {
	groups, err := subfolders(s.dir)
	if err != nil {
		return nil, err
	}
	return refsIn(groups...)
}

// refsIn lists sessions, latest first. A folder with no log is one that was never fully made.
func refsIn(groups ...string) ([]Ref, error) {
	var refs []Ref
	for _, group := range groups {
		dirs, err := subfolders(group)
		if err != nil {
			return nil, err
		}
		for _, dir := range dirs {
			if log, err := os.Stat(filepath.Join(dir, logFile)); err == nil {
				refs = append(refs, Ref{ID: filepath.Base(dir), Updated: log.ModTime(), dir: dir})
			}
		}
	}
	slices.SortStableFunc(refs, func(a, b Ref) int { return b.Updated.Compare(a.Updated) })
	return refs, nil
}

func subfolders(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("listing sessions: %w", err)
	}
	var dirs []string
	for _, entry := range entries {
		if entry.IsDir() {
			dirs = append(dirs, filepath.Join(dir, entry.Name()))
		}
	}
	return dirs, nil
}

// groupDir is a hash, to keep paths well below Windows' limit.
func (s Store) groupDir(workspace string) string {
	if runtime.GOOS != "linux" {
		workspace = strings.ToLower(workspace)
	}
	sum := sha256.Sum256([]byte(workspace))
	return filepath.Join(s.dir, hex.EncodeToString(sum[:8]))
}

func newID() string { return strings.ToLower(rand.Text()[:10]) }
