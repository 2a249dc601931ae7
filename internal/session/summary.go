package session

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"
	"unicode/utf8"

	"cc4u/internal/atomicfile"
	"cc4u/internal/llm"
	"cc4u/internal/textfile"
)

const maxName = 200 // characters

// Summary is what a listing shows of a session.
type Summary struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	Workspace string    `json:"workspace"`
	Created   time.Time `json:"created,omitzero"`
	Updated   time.Time `json:"updated"`
	Usage     llm.Usage `json:"usage"`
}

// Summary never reads the log. With an error, it still returns all that could be read.
func (r Ref) Summary() (Summary, error) {
	info, infoErr := r.Info()
	name, nameErr := r.readOptional(nameFile)
	totals, totalsErr := r.totals()
	return Summary{
		ID: r.ID, Name: cmp.Or(oneLine(textfile.String(name)), totals.Title),
		Workspace: info.Workspace, Created: info.Created, Updated: r.Updated, Usage: totals.Usage,
	}, cmp.Or(infoErr, nameErr, totalsErr)
}

func (r Ref) totals() (t totals, err error) {
	data, err := r.readOptional(totalsFile)
	if len(data) == 0 {
		return t, err
	}
	if err := json.Unmarshal(data, &t); err != nil {
		return t, fmt.Errorf("%s is damaged (%w); resuming the session mends it", r.path(totalsFile), err)
	}
	return t, nil
}

func (r Ref) readOptional(name string) ([]byte, error) {
	data, err := os.ReadFile(r.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// Rename needs no lock: the name has a file of its own, which a running session never writes.
func (r Ref) Rename(name string) error {
	name = oneLine(name)
	if name == "" || utf8.RuneCountInString(name) > maxName {
		return fmt.Errorf("a name has from 1 to %d characters", maxName)
	}
	return atomicfile.Write(r.path(nameFile), []byte(name+"\n"), 0o600)
}
