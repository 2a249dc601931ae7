//go:build unix

package editor

import (
	"errors"

	"golang.org/x/sys/unix"
)

// isLocked tests for both kinds of lock: Unity doesn't say which it takes, and on Linux neither sees the other.
func isLocked(path string) bool {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer unix.Close(fd)

	holder := unix.Flock_t{Type: unix.F_WRLCK}
	if unix.FcntlFlock(uintptr(fd), unix.F_GETLK, &holder) == nil && holder.Type != unix.F_UNLCK {
		return true
	}
	// An flock can only be tested by taking it. A shared one doesn't look like an Editor to another cc4u.
	return errors.Is(unix.Flock(fd, unix.LOCK_SH|unix.LOCK_NB), unix.EWOULDBLOCK)
}
