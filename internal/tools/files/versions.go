package files

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strings"
	"sync"

	"cc4u/internal/tool"
)

// Versions remembers what each file held when the model last saw it. It is safe for concurrent use.
type Versions struct {
	mu   sync.Mutex
	seen map[string]version
}

// version is one content of a file, and how much of it the model has seen.
type version struct {
	hash string
	seen coverage
}

// String is the hash, followed by the parts seen unless that is everything.
func (v version) String() string {
	if v.seen.complete() {
		return v.hash
	}
	parts, _ := json.Marshal(v.seen) // numbers always encode
	return v.hash + ":" + string(parts)
}

func parseVersion(text string) version {
	hash, parts, partial := strings.Cut(text, ":")
	if !partial {
		return version{hash, everything}
	}
	var seen coverage
	if json.Unmarshal([]byte(parts), &seen) != nil {
		seen = nil
	}
	return version{hash, seen}
}

// NewVersions returns the memory of a model that has seen nothing.
func NewVersions() *Versions { return &Versions{seen: map[string]version{}} }

// Restore takes the files of earlier results, oldest first.
func (v *Versions) Restore(files []tool.File) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, f := range files {
		next := parseVersion(f.Version)
		if last := v.seen[f.Path]; last.hash == next.hash {
			next.seen = next.seen.with(last.seen)
		}
		v.seen[f.Path] = next
	}
}

// record notes that the model has seen parts of content, and returns that for the call's result.
func (v *Versions) record(abs string, content []byte, seen coverage, changed bool) []tool.File {
	files := []tool.File{{Path: abs, Version: version{hashOf(content), seen}.String(), Changed: changed}}
	v.Restore(files)
	return files
}

// compare returns what the model has seen of the file, and whether it then held something else.
func (v *Versions) compare(abs string, content []byte) (seen coverage, stale bool) {
	v.mu.Lock()
	last, known := v.seen[abs]
	v.mu.Unlock()
	return last.seen, known && last.hash != hashOf(content)
}

// hashOf goes by content: Unity and Git touch files without changing them.
func hashOf(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:12])
}
