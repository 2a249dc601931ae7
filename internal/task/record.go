package task

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// format is the version of the board's files.
const format = 1

// record is a task's file.
type record struct {
	Format int `json:"format"`
	Task
	// LastID is a spare copy of the counter, which the newest task holds once a newer one has been deleted.
	LastID ID `json:"lastId,omitempty"`
}

// decode takes a file that a person may have written: only the subject is required.
func decode(id ID, text string) (*record, error) {
	if strings.Contains("\n"+text, "\n<<<<<<<") {
		return nil, errors.New("it has a merge conflict")
	}
	var head struct{ Format int }
	if err := json.Unmarshal([]byte(text), &head); err != nil {
		return nil, err
	}
	if head.Format > format {
		return nil, fmt.Errorf("it has format %d, from a newer cc4u", head.Format)
	}
	r := &record{Format: format, Task: Task{ID: id, BlockedBy: IDs{}, Blocks: IDs{}}}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields() // the next write would lose them
	if err := decoder.Decode(r); err != nil {
		return nil, err
	}
	if r.ID != id {
		return nil, fmt.Errorf("its id, %d, is not the one in its name", r.ID)
	}
	r.Status = cmp.Or(r.Status, Pending)
	return r, r.check()
}

func (r *record) encode() ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(r)
	return data.Bytes(), err
}
