//go:build !unix

package watch

import (
	"io/fs"
	"os"
)

// list opens no file: on Windows a folder's listing has each one's size and time.
func list(dir string) ([]entry, error) {
	f, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	infos, err := f.Readdir(-1)
	entries := make([]entry, 0, len(infos))
	for _, info := range infos {
		if info.Mode()&fs.ModeSymlink == 0 {
			entries = append(entries, entry{info.Name(), stampOf(info)})
		}
	}
	return entries, err
}
