package compile

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"cc4u/internal/atomicfile"
	"cc4u/internal/unity/asmdef"
	"cc4u/internal/unity/project"
)

const setupVersion = 1

// setup is the files that the Editor turns into command lines, which only it knows how to do.
// It is kept from the first run after a build, so that a deletion is seen, and a change taken back is none.
type setup struct {
	Version int
	Build   time.Time
	Files   map[string]string // fingerprints, by path
}

func setupFiles(snapshot *project.Snapshot) []string {
	return append(asmdef.Files(snapshot.OwnEntries(), ".asmdef", ".asmref", ".rsp", ".dll"), "Packages/manifest.json", "ProjectSettings/ProjectVersion.txt")
}

// checkSetup returns an error if the last build's command lines may no longer hold.
func checkSetup(snapshot *project.Snapshot, last build, cache string) error {
	files := setupFiles(snapshot)
	now := setup{setupVersion, last.ended, map[string]string{}}
	for _, file := range files {
		now.Files[file] = fingerprint(snapshot, file)
	}
	record := filepath.Join(cache, "setup.json")
	then := readSetup(record)
	known := then.Version == setupVersion && then.Build.Equal(last.ended)

	for _, file := range slices.Concat(files, slices.Sorted(maps.Keys(then.Files))) {
		if known && now.Files[file] != then.Files[file] || !known && modified(snapshot.Abs(file)).After(last.ended) {
			return fmt.Errorf("%s was changed, added or deleted after the last build; %s", file, askTheEditor)
		}
	}
	if known {
		return nil
	}
	data, err := json.Marshal(now)
	if err != nil {
		return err
	}
	return atomicfile.Write(record, data, 0o600)
}

func readSetup(record string) (s setup) {
	if data, err := os.ReadFile(record); err != nil || json.Unmarshal(data, &s) != nil {
		return setup{}
	}
	return s
}

func fingerprint(snapshot *project.Snapshot, file string) string {
	if project.Ext(file) == ".dll" {
		return "present" // the compiler reads it afresh, so only its coming and going matters
	}
	data, _ := snapshot.ReadFile(file)
	return fmt.Sprintf("%x", sha256.Sum256(data))
}
