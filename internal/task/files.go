package task

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"cc4u/internal/atomicfile"
	"cc4u/internal/textfile"
)

const counterFile = "counter"

var (
	taskFileName = regexp.MustCompile(`^([1-9][0-9]*)\.json$`)
	// The counter is searched, not parsed, so that both sides of a merge conflict count.
	counterValue = regexp.MustCompile(`"lastId":\s*([0-9]+)`)
)

func (b *Board) path(name string) string { return filepath.Join(b.dir, name) }
func (b *Board) taskPath(id ID) string   { return b.path(fmt.Sprintf("%d.json", id)) }

func (b *Board) load() (*graph, error) {
	entries, err := os.ReadDir(b.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("reading the task board: %w", err)
	}
	g := newGraph()
	counter, _ := readText(b.path(counterFile)) // the tasks stand in for a lost one
	for _, match := range counterValue.FindAllStringSubmatch(counter, -1) {
		if id, ok := parseID(match[1]); ok {
			g.counter = max(g.counter, id)
		}
	}
	g.lastID = g.counter
	for _, entry := range entries {
		match := taskFileName.FindStringSubmatch(entry.Name())
		if match == nil {
			continue
		}
		if id, ok := parseID(match[1]); ok {
			g.lastID = max(g.lastID, id)
			if err := b.loadTask(g, id); err != nil {
				g.damaged[id] = fmt.Errorf("%s cannot be used (%w); mend or remove the file", b.taskPath(id), err)
			}
		}
	}
	g.settle()
	return g, nil
}

func (b *Board) loadTask(g *graph, id ID) error {
	text, err := readText(b.taskPath(id))
	if err != nil {
		return err
	}
	r, err := decode(id, text)
	if err != nil {
		return err
	}
	data, err := r.encode()
	if err != nil {
		return err
	}
	g.tasks[id], g.stored[id], g.lastID = r, data, max(g.lastID, r.LastID)
	return nil
}

func readText(path string) (string, error) {
	switch info, err := os.Lstat(path); {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a plain file")
	case info.Size() > maxFileSize:
		return "", fmt.Errorf("it is over %d KB", maxFileSize>>10)
	}
	data, err := os.ReadFile(path)
	return textfile.String(data), err
}

// write is a step of saving. With no data, it removes the file.
type write struct {
	path string
	data []byte
}

// writes returns what makes the folder match g. The order matters to a crash between two of them: an id is
// counted before it is used, and a task is finished before the others stop waiting for it.
func (b *Board) writes(g *graph) ([]write, error) {
	var counting, finishing, rest []write
	if g.lastID != g.counter {
		counting = []write{{b.path(counterFile), fmt.Appendf(nil, "{\"format\": %d, \"lastId\": %d}\n", format, g.lastID)}}
	}
	for id := range g.stored {
		if g.tasks[id] == nil {
			finishing = append(finishing, write{path: b.taskPath(id)})
		}
	}
	ids := sortedIDs(g.tasks)
	for i, id := range ids {
		r := g.tasks[id]
		if i == len(ids)-1 && id < g.lastID {
			r.LastID = g.lastID
		}
		switch data, err := r.encode(); {
		case err != nil:
			return nil, err
		case bytes.Equal(data, g.stored[id]):
		case r.Status == Completed:
			finishing = append(finishing, write{b.taskPath(id), data})
		default:
			rest = append(rest, write{b.taskPath(id), data})
		}
	}
	return slices.Concat(counting, finishing, rest), nil
}

// save checks every file first, so that a refusal changes none.
func save(writes []write) (err error) {
	for _, w := range writes {
		if err := checkWritable(w.path); err != nil {
			return err
		}
	}
	for _, w := range writes {
		if w.data == nil {
			err = os.Remove(w.path)
		} else {
			err = replace(w.path, w.data)
		}
		if err != nil {
			return fmt.Errorf("saving the task board: %w", err)
		}
	}
	return nil
}

// replace needs the lock. It always drafts under one name, so what a killed process left goes at the next change.
func replace(path string, data []byte) error {
	draft := filepath.Join(filepath.Dir(path), ".cc4u-draft.tmp")
	_ = os.Remove(draft) // if it stays, the write says why
	return atomicfile.WriteThrough(draft, path, data, 0o666)
}

func checkWritable(path string) error {
	switch info, err := os.Lstat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a plain file, and the task board writes through no link; remove it", path)
	case info.Mode()&0o200 == 0:
		return fmt.Errorf("%s is read-only; check it out of version control", path)
	}
	return nil
}
