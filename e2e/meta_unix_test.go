//go:build unix

package e2e

import (
	"os"
	"syscall"
)

var metaLocks = map[string]func(*os.File) error{
	"flock": func(f *os.File) error { return syscall.Flock(int(f.Fd()), syscall.LOCK_EX) },
	"fcntl": func(f *os.File) error {
		return syscall.FcntlFlock(f.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_WRLCK})
	},
}
