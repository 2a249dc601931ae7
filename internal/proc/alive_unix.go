//go:build unix

package proc

import "syscall"

// Alive reports whether a process of the user's is running.
func Alive(pid int) bool { return syscall.Kill(pid, 0) == nil }
