package session

import (
	"encoding/json"
	"fmt"
	"os"
	"time"
)

// format is the version of a session's folder, its log included.
const format = 1

// Info is what is settled when a session begins.
type Info struct {
	Format    int       `json:"format"`
	Workspace string    `json:"workspace"`
	Created   time.Time `json:"created"`
	// ForkedFrom is the folder of the session that this one began as a copy of.
	ForkedFrom string `json:"forked_from,omitempty"`
}

// Info reads the session's description.
func (r Ref) Info() (Info, error) {
	var info Info
	path := r.path(infoFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return info, fmt.Errorf("opening session %s: %w", r.ID, err)
	}
	if err := json.Unmarshal(data, &info); err != nil {
		return info, fmt.Errorf("%s is damaged: %w", path, err)
	}
	if info.Format > format {
		return info, fmt.Errorf("session %s has format %d, from a newer cc4u; upgrade to open it", r.ID, info.Format)
	}
	return info, nil
}
