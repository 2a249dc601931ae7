//go:build !windows

package atomicfile

import "os"

// Rename is os.Rename, which only Windows needs help with.
func Rename(from, to string) error { return os.Rename(from, to) }
