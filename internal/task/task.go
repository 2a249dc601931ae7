// Package task keeps a project's task board: one JSON file for each task, shared by every session and process.
package task

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// The limits. Text is counted in characters.
const (
	maxSubject     = 200
	maxDescription = 8000
	maxOwner       = 100
	maxBlockers    = 50
	maxTasks       = 2000 // every change reads them all
	maxID          = 999_999_999
	maxFileSize    = 256 << 10
)

// Task is one piece of work.
type Task struct {
	ID          ID        `json:"id"`
	Subject     string    `json:"subject"`
	Description string    `json:"description"`
	Status      Status    `json:"status"`
	Owner       string    `json:"owner"`
	Session     string    `json:"session"`   // the one that created it
	BlockedBy   IDs       `json:"blockedBy"` // the unfinished tasks that it waits for
	Blocks      IDs       `json:"blocks"`    // derived from the others' BlockedBy
	Created     time.Time `json:"created,omitzero"`
	Updated     time.Time `json:"updated,omitzero"`
}

func (t Task) check() error {
	switch {
	case strings.TrimSpace(t.Subject) == "":
		return errors.New("a task needs a subject")
	case utf8.RuneCountInString(t.Subject) > maxSubject:
		return fmt.Errorf("the subject is over %d characters; move the detail to the description", maxSubject)
	case utf8.RuneCountInString(t.Description) > maxDescription:
		return fmt.Errorf("the description is over %d characters; put the detail in a file and name that", maxDescription)
	case utf8.RuneCountInString(t.Owner) > maxOwner:
		return fmt.Errorf("the owner is over %d characters; use a short name", maxOwner)
	case len(t.BlockedBy) > maxBlockers:
		return fmt.Errorf("task %s waits for over %d others; group them under fewer tasks", t.ID, maxBlockers)
	}
	return nil
}

// ID numbers a task, from 1. Zero is no task.
type ID int

func (id ID) String() string { return "#" + strconv.Itoa(int(id)) }

// UnmarshalJSON takes 7, "7" and "#7".
func (id *ID) UnmarshalJSON(data []byte) error {
	digits := strings.Trim(string(data), `"# `)
	if digits == "" || digits == "null" {
		return nil
	}
	parsed, ok := parseID(digits)
	if !ok {
		return fmt.Errorf("%.40s is not a task's id; use its number", data)
	}
	*id = parsed
	return nil
}

func parseID(digits string) (ID, bool) {
	n, err := strconv.Atoi(digits)
	return ID(n), err == nil && 0 <= n && n <= maxID
}

// IDs is a list of tasks.
type IDs []ID

func (ids IDs) String() string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = id.String()
	}
	return strings.Join(names, ", ")
}

// Status is how far a task has come.
type Status string

// The statuses.
const (
	Pending    Status = "pending"
	InProgress Status = "in_progress"
	Completed  Status = "completed"
)

// UnmarshalText takes any letter case. Empty text gives no status.
func (s *Status) UnmarshalText(text []byte) error {
	switch status := Status(strings.ToLower(strings.TrimSpace(string(text)))); status {
	case Pending, InProgress, Completed, "":
		*s = status
		return nil
	}
	return fmt.Errorf("there is no status %.40q; use pending, in_progress or completed", text)
}
