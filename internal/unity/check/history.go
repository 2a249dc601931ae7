package check

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"path"
	"strings"
	"sync"

	"cc4u/internal/unity/project"
)

// history is what the project's earlier state tells about GUIDs that are not found now.
type history struct {
	now, before *project.Snapshot
	orphans     map[string]string
	mentioned   func() map[string]bool // every GUID that any file referred to
}

func newHistory(ctx context.Context, now, before *project.Snapshot) *history {
	return &history{now, before, orphansByGUID(before), sync.OnceValue(func() map[string]bool {
		var mu sync.Mutex
		all := map[string]bool{}
		// A cancelled context ends the check itself too.
		_ = before.EachText(ctx, func(_ string, data []byte) {
			guids := guidsIn(data)
			mu.Lock()
			defer mu.Unlock()
			maps.Copy(all, guids)
		})
		return all
	})}
}

func guidsIn(data []byte) map[string]bool {
	const length = 32
	guids := map[string]bool{}
	for {
		var found bool
		if _, data, found = bytes.Cut(data, []byte("guid:")); !found {
			return guids
		}
		if data = bytes.TrimLeft(data, " \r\n"); len(data) >= length {
			guids[strings.ToLower(string(data[:length]))] = true
		}
	}
}

// had returns the path at which the project had a GUID.
func (h *history) had(guid string) (string, bool) {
	if h == nil {
		return "", false
	}
	if name, ok := h.before.PathOf(guid); ok {
		return name, true
	}
	name, ok := h.orphans[guid]
	return name, ok
}

// novelty returns a test for GUIDs that nothing referred to before. It first asks the file's
// own earlier text, which nearly always spares the search of all others.
func (h *history) novelty(file string) func(guid string) bool {
	if h == nil || h.now.HasEncodedGUIDs() {
		return func(string) bool { return false }
	}
	own := sync.OnceValue(func() map[string]bool {
		data, _ := h.before.ReadFile(h.formerPath(file) + file[len(project.AssetOf(file)):])
		return guidsIn(data)
	})
	return func(guid string) bool { return !own()[guid] && !h.mentioned()[guid] }
}

// formerPath follows a file's asset back through a move.
func (h *history) formerPath(file string) string {
	if name, ok := h.had(identify(h.now, file)); ok {
		return name
	}
	return project.AssetOf(file)
}

// formerFiles returns the files that could have had these findings before.
func (h *history) formerFiles(findings []Finding) (files []string) {
	identities := map[string]bool{}
	for _, f := range findings {
		files, identities[f.asset] = append(files, f.File), true
	}
	for _, entry := range h.before.OwnEntries() {
		if identities[cmp.Or(entry.GUID, path.Base(entry.Path))] {
			files = append(files, entry.Path)
		}
	}
	for _, orphan := range h.before.Orphans() {
		if identities[path.Base(orphan.Path())] {
			files = append(files, orphan.Meta)
		}
	}
	return files
}

// identify names a file in a way that survives a move: by its asset's GUID, or failing that its base name.
func identify(snapshot *project.Snapshot, file string) string {
	guid, _ := snapshot.GUIDOf(project.AssetOf(file))
	return cmp.Or(guid, path.Base(project.AssetOf(file)))
}
