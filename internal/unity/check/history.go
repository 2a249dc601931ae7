package check

import (
	"cmp"
	"path"
	"sync"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

// history is what the project's earlier state tells about GUIDs that are not found now.
type history struct {
	now, before *model.Snapshot
	orphans     map[string]string
	index       func() *model.Index // of before
}

func newHistory(p *Pass) *history {
	if p.Before == nil {
		return nil
	}
	return &history{p.Now, p.Before, orphansByGUID(p.Before), sync.OnceValue(func() *model.Index { return p.index(p.Before) })}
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
	own := sync.OnceValue(func() map[model.GUID]bool {
		former, _ := h.before.NewReader(model.FewPrefabs).Open(h.formerPath(file) + file[len(project.AssetOf(file)):]) // a new file has no data
		return former.GUIDs()
	})
	return func(guid string) bool { return !own()[model.ParseGUID(guid)] && !h.index().Mentions(guid) }
}

// formerPath follows a file's asset back through a move.
func (h *history) formerPath(file string) string {
	if name, ok := h.had(identify(h.now, file)); ok {
		return name
	}
	return project.AssetOf(file)
}

// formerFiles returns the files that could have had these findings before.
func formerFiles(before *model.Snapshot, findings []Finding) (files []string) {
	identities := map[string]bool{}
	for _, f := range findings {
		files, identities[f.asset] = append(files, f.File), true
	}
	for _, entry := range before.OwnEntries() {
		if identities[cmp.Or(entry.GUID, path.Base(entry.Path))] {
			files = append(files, entry.Path)
		}
	}
	for _, orphan := range before.Orphans() {
		if identities[path.Base(orphan.Path())] {
			files = append(files, orphan.Meta)
		}
	}
	return files
}

// identify names a file in a way that survives a move: by its asset's GUID, or failing that its base name.
func identify(snapshot *model.Snapshot, file string) string {
	guid, _ := snapshot.GUIDOf(project.AssetOf(file))
	return cmp.Or(guid, path.Base(project.AssetOf(file)))
}
