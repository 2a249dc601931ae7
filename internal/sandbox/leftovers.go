package sandbox

import (
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// leftovers is what must not outlast a command, or a session.
type leftovers struct {
	Temp         string
	Placeholders []string
	Forbidden    []string
}

// clear returns a sentence for each forbidden file that it found.
func (l leftovers) clear() (undone []string) {
	for _, path := range l.Forbidden {
		if sentence := setAside(path); sentence != "" {
			undone = append(undone, sentence)
		}
	}
	for _, path := range l.Placeholders {
		removePlaceholder(path)
	}
	if l.Temp != "" {
		removeTree(l.Temp)
	}
	return undone
}

// setAside renames, since the file just may be the user's own work.
func setAside(path string) string {
	unlock(filepath.Dir(path))
	if !exists(path) {
		return ""
	}
	aside := path + ".rejected-" + rand.Text()[:6]
	if err := os.Rename(path, aside); err != nil {
		return fmt.Sprintf("%s was made, which changes Git's settings, and it could not be set aside: %v.", path, err)
	}
	return fmt.Sprintf("%s was made, which would change Git's settings, so it was renamed to %s.", path, filepath.Base(aside))
}

// removeTree copes with read-only folders, such as those of Go's module cache.
func removeTree(root string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			unlock(path)
		}
		return nil
	})
	_ = os.RemoveAll(root) // the system clears its temporary folder in the end
}

// unlock gives a folder's owner back the rights that a command took away.
func unlock(dir string) {
	if info, err := os.Lstat(dir); err == nil && info.IsDir() && info.Mode()&0o700 != 0o700 {
		_ = os.Chmod(dir, info.Mode()|0o700)
	}
}
