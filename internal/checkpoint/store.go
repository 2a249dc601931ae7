// Package checkpoint keeps what each turn changed in the workspace, and takes it back.
//
// A checkpoint is a list of steps, with a copy of each file that was replaced or removed.
// A move copies nothing, so its cost doesn't depend on what is moved.
package checkpoint

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"cc4u/internal/workspace/journal"
)

const (
	format    = 1
	stepsFile = "steps.jsonl"
)

// Store holds a session's checkpoints, in a folder for each turn that changed files.
type Store struct{ dir string }

// NewStore creates nothing until a file is changed.
func NewStore(dir string) Store { return Store{dir} }

// step is a move if From is set, and otherwise a change of what is at Path.
// Its paths are as Workspace.Rel gives them, so that they outlast a move of the project.
type step struct {
	Format int           `json:"format"`
	Path   string        `json:"path"`
	From   string        `json:"from,omitempty"`
	Before journal.Entry `json:"before,omitzero"`
	After  journal.Entry `json:"after,omitzero"`
	// Again continues the last step on Path, whose copy is the only one that a turn needs.
	Again bool     `json:"again,omitempty"`
	Dirs  []string `json:"dirs,omitempty"` // the added folders, if a path is in one

	turn int
}

func (s Store) path(turn int, name string) string {
	return filepath.Join(s.dir, strconv.Itoa(turn), name)
}

// draft is where a copy is made before its hash is known. One process has the session, so one name is enough.
func (s Store) draft() string { return filepath.Join(s.dir, "draft.tmp") }

// steps returns those of a turn, in order.
func (s Store) steps(turn int) ([]step, error) {
	path := s.path(turn, stepsFile)
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("reading a checkpoint: %w", err)
	}
	var steps []step
	last := map[string]int{}
	for line := range bytes.Lines(wholeLines(data)) {
		next := step{turn: turn}
		if err := json.Unmarshal(line, &next); err != nil {
			return nil, fmt.Errorf("%s is damaged: %w", path, err)
		}
		if next.Format != format {
			return nil, fmt.Errorf("%s has format %d, from another version of cc4u", path, next.Format)
		}
		if i, known := last[next.Path]; known && next.Again {
			steps[i].After = next.After
			continue
		}
		last[next.Path] = len(steps)
		steps = append(steps, next)
	}
	return steps, nil
}

// wholeLines leaves out a line that a crash tore, whose step was never taken.
func wholeLines(data []byte) []byte { return data[:bytes.LastIndexByte(data, '\n')+1] }

// Files returns what a turn changed, unless that has been undone.
func (s Store) Files(turn int) ([]string, error) {
	steps, err := s.steps(turn)
	return filesOf(steps), err
}

func filesOf(steps []step) []string {
	files := []string{}
	for _, s := range steps {
		files = append(files, s.Path)
		if s.From != "" {
			files = append(files, s.From)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Discard deletes the checkpoints of the turns from first to last, once they are undone.
func (s Store) Discard(first, last int) error {
	for turn := last; turn >= first; turn-- {
		// The list goes first, so that it never names a copy that is gone.
		if err := cmp.Or(os.RemoveAll(s.path(turn, stepsFile)), os.RemoveAll(s.path(turn, ""))); err != nil {
			return fmt.Errorf("deleting a checkpoint: %w", err)
		}
	}
	return nil
}
