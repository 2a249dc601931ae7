package model

import (
	"context"
	"slices"
	"sync"

	"cc4u/internal/unity/project"
)

// Target is what may be used.
type Target struct {
	GUIDs func(GUID) bool        // tells the assets
	In    func(path string) bool // tells the files to look in; nil for all of the project's own
}

// Assets is the target of the assets that have these GUIDs.
func Assets(guids ...string) Target {
	wanted := make(map[GUID]bool, len(guids))
	for _, guid := range guids {
		wanted[ParseGUID(guid)] = true
	}
	return Target{GUIDs: func(g GUID) bool { return wanted[g] }}
}

// Users is the files that use a target.
type Users struct {
	Files   []string          // sorted
	Skipped []project.Skipped // those that may use it too
}

// Users finds the files that use a target, and parses none. The error is the context's.
func (s *Snapshot) Users(ctx context.Context, t Target) (users Users, err error) {
	var mu sync.Mutex
	users.Skipped, err = s.SearchTexts(ctx, func(path string, data []byte) {
		if (t.In == nil || t.In(path)) && t.isIn(path, data) {
			mu.Lock()
			defer mu.Unlock()
			users.Files = append(users.Files, path)
		}
	})
	slices.Sort(users.Files)
	return users, err
}

func (t Target) isIn(path string, data []byte) bool {
	for _, guid := range guidsIn(path, data) {
		if t.GUIDs(guid) {
			return true
		}
	}
	return false
}
