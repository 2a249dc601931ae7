package files

import (
	"crypto/sha256"
	"encoding/hex"
	"sync"

	"cc4u/internal/tool"
)

// Versions remembers what each file held when the model last saw it. It is safe for concurrent use.
type Versions struct {
	mu   sync.Mutex
	seen map[string]string
}

// NewVersions returns the memory of a model that has seen nothing.
func NewVersions() *Versions { return &Versions{seen: map[string]string{}} }

// Restore takes the files of earlier results, oldest first.
func (v *Versions) Restore(files []tool.File) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, f := range files {
		v.seen[f.Path] = f.Version
	}
}

// record notes that the model knows content, and returns that for the call's result.
func (v *Versions) record(abs string, content []byte, changed bool) []tool.File {
	files := []tool.File{{Path: abs, Version: versionOf(content), Changed: changed}}
	v.Restore(files)
	return files
}

// compare reports whether the model has seen the file, and whether it then held something else.
func (v *Versions) compare(abs string, content []byte) (seen, stale bool) {
	v.mu.Lock()
	version, seen := v.seen[abs]
	v.mu.Unlock()
	return seen, seen && version != versionOf(content)
}

// versionOf goes by content: Unity and Git touch files without changing them.
func versionOf(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:12])
}
