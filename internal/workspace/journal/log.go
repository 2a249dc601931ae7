package journal

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
)

const format = 1

// step is one line of a journal: a move if From is set, and otherwise the making of New, or the commit.
type step struct {
	Format    int    `json:"format"`
	Path      string `json:"path,omitempty"`
	From      string `json:"from,omitempty"`
	New       Entry  `json:"new,omitzero"`
	Draft     string `json:"draft,omitempty"` // where New is made
	Old       string `json:"old,omitempty"`   // where what was replaced or removed waits
	Committed bool   `json:"committed,omitempty"`

	end int64 // of the line
}

func (s step) subject() string { return cmp.Or(s.From, s.Path) }

// log comes before the step is taken, so only the last step of a journal is in doubt.
func (tx *Tx) log(s step) error {
	s.Format = format
	if tx.file != nil {
		err := tx.do(func() (err error) {
			if err = json.NewEncoder(tx.file).Encode(s); err == nil {
				s.end, err = tx.file.Seek(0, io.SeekCurrent)
			}
			if err == nil && (s.Draft == "" || s.Old != "") { // a step that only adds can lose nothing in a power cut
				err = tx.file.Sync()
			}
			return err
		})
		if err != nil {
			return fmt.Errorf("the journal can't be written (%w)", err)
		}
	}
	tx.steps = append(tx.steps, s)
	return nil
}

func (tx *Tx) load() error {
	data, err := io.ReadAll(tx.file)
	if err != nil {
		return err
	}
	whole := data[:bytes.LastIndexByte(data, '\n')+1] // the step of a torn line was never taken
	var end int64
	for line := range bytes.Lines(whole) {
		end += int64(len(line))
		s := step{end: end}
		if err := json.Unmarshal(line, &s); err != nil {
			return fmt.Errorf("its journal is damaged (%w)", err)
		}
		if s.Format != format {
			return fmt.Errorf("its journal has format %d, from another version of cc4u", s.Format)
		}
		tx.steps = append(tx.steps, s)
	}
	return nil
}

// forgetAfter drops the steps that are undone, since undoing a series twice could redo it: think of a swap.
func (tx *Tx) forgetAfter(s step) error {
	if tx.file == nil {
		return nil
	}
	return tx.do(func() error { return tx.file.Truncate(s.end) })
}

// discard may fail: what is left of the journal is then settled again, to no effect.
func (tx *Tx) discard() {
	if tx.file != nil {
		_ = tx.file.Close()
		_ = tx.do(func() error { return os.Remove(tx.file.Name()) })
	}
}
