package session

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"

	"cc4u/internal/agent"
)

// Latest returns the session of a workspace that was written to last, and the later ones that it passed over.
// A run that failed before any reply, as with a wrong key, must not hide the user's work.
func (s Store) Latest(workspace string) (latest Ref, passedOver []Ref, err error) {
	refs, err := s.List(workspace)
	if err != nil {
		return Ref{}, nil, err
	}
	if len(refs) == 0 {
		return Ref{}, nil, ErrNone
	}
	i := max(0, slices.IndexFunc(refs, func(r Ref) bool { return !r.isFalseStart() }))
	return refs[i], refs[:i], nil
}

// isFalseStart reports whether a session has no reply, and no prompt but those that failed. One that was
// killed or interrupted is none: its user means to go on. Nor is a damaged one, which opening it reports.
func (r Ref) isFalseStart() bool {
	log, err := os.Open(r.LogPath())
	if err != nil {
		return false
	}
	defer log.Close()
	events, waiting := json.NewDecoder(log), false
	for {
		var e struct {
			Type    agent.EventType
			Outcome agent.Outcome
		}
		switch err := events.Decode(&e); {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return !waiting
		case err != nil, e.Type == agent.Replied:
			return false
		case e.Type == agent.UserSaid:
			waiting = true
		case e.Type == agent.TurnEnded && e.Outcome.Reason == agent.Failed:
			waiting = false
		}
	}
}
