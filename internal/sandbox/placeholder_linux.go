package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// A mount needs something to stand on, so a protected path that is missing gets a placeholder while commands run.
// That is an empty folder: Git doesn't list one, and removing one can't lose anything.
//
// Removing it would also lift the mounts on it. So each command, in whichever session, holds a shared lock on it,
// and the last one removes it.

// placeholderMode has the sticky bit, which tells a placeholder from an empty folder of the user's.
const placeholderMode = fs.ModeDir | fs.ModeSticky | 0o755

// holdPlaceholder returns nil if the path needs none.
func holdPlaceholder(path string) (*os.File, error) {
	for {
		if err := os.Mkdir(path, placeholderMode); err != nil && !errors.Is(err, fs.ErrExist) {
			if errors.Is(err, unix.EROFS) || !isOurs(filepath.Dir(path)) { // then no command can make it either
				return nil, nil
			}
			return nil, fmt.Errorf("protecting %s: %w", path, err)
		}
		dir, err := os.OpenFile(path, os.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW, 0)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case errors.Is(err, unix.ENOTDIR):
			return nil, nil
		case err != nil:
			return nil, fmt.Errorf("protecting %s: %w", path, err)
		}
		if err := unix.Flock(int(dir.Fd()), unix.LOCK_SH); errors.Is(err, unix.EINTR) || !isAt(dir, path) {
			dir.Close() // its last holder removed it meanwhile
			continue
		}
		return dir, nil
	}
}

// removePlaceholder leaves one that is held to its last holder.
func removePlaceholder(path string) { lockAndRemove(path, unix.LOCK_EX|unix.LOCK_NB) }

// removePlaceholderOnceFree waits for the holders.
func removePlaceholderOnceFree(path string) { lockAndRemove(path, unix.LOCK_EX) }

func lockAndRemove(path string, how int) {
	dir, err := os.OpenFile(path, os.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW, 0)
	if err != nil {
		return
	}
	defer dir.Close()
	for err = unix.EINTR; errors.Is(err, unix.EINTR); {
		err = unix.Flock(int(dir.Fd()), how)
	}
	if !errors.Is(err, unix.EWOULDBLOCK) && isAt(dir, path) {
		_ = unix.Rmdir(path) // it stays if the user has put something in it
	}
}

// needsPlaceholder is also true where another command has made one, or a power cut has left one.
func needsPlaceholder(path string) bool {
	info, err := os.Lstat(path)
	return err != nil || info.IsDir() && info.Mode()&fs.ModeSticky != 0
}

func isEmptyPlaceholder(path string) bool {
	if !needsPlaceholder(path) {
		return false
	}
	entries, err := os.ReadDir(path)
	return err == nil && len(entries) == 0
}

func isAt(file *os.File, path string) bool {
	held, errHeld := file.Stat()
	there, errThere := os.Lstat(path)
	return errHeld == nil && errThere == nil && os.SameFile(held, there)
}

func isOurs(path string) bool {
	var info syscall.Stat_t
	return syscall.Stat(path, &info) != nil || int(info.Uid) == os.Geteuid() || unix.Access(path, unix.W_OK) == nil
}
