//go:build unix

package watch

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// list asks for each file by its name in the open folder, and allocates nothing for the answer.
func list(dir string) ([]entry, error) {
	fd, err := unix.Open(dir, unix.O_RDONLY|unix.O_CLOEXEC|unix.O_DIRECTORY, 0)
	if err != nil {
		return nil, err
	}
	f := os.NewFile(uintptr(fd), dir)
	defer f.Close()
	names, err := f.Readdirnames(-1)
	entries := make([]entry, 0, len(names))
	var stat unix.Stat_t
	for _, name := range names {
		switch err := unix.Fstatat(fd, name, &stat, unix.AT_SYMLINK_NOFOLLOW); {
		case errors.Is(err, unix.ENOENT):
		case err != nil:
			return nil, err
		case stat.Mode&unix.S_IFMT == unix.S_IFDIR:
			entries = append(entries, entry{name, Stamp{IsDir: true}})
		case stat.Mode&unix.S_IFMT == unix.S_IFREG:
			entries = append(entries, entry{name, Stamp{Size: stat.Size, Modified: stat.Mtim.Nano()}})
		}
	}
	return entries, err
}
