//go:build unix

package project

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// file is a bare descriptor. For each of the many small files, os.Open would double the system calls.
type file int

// folder is an open folder, in which a file is opened without resolving its whole path again.
type folder struct {
	*os.File
	fd int
}

func openFolder(name string) (folder, error) {
	fd, err := uninterrupted(func() (int, error) { return unix.Open(name, unix.O_RDONLY|unix.O_CLOEXEC|unix.O_DIRECTORY, 0) })
	if err != nil {
		return folder{}, err
	}
	return folder{os.NewFile(uintptr(fd), name), fd}, nil
}

func (d folder) open(name string) (file, error) { return openAt(d.fd, name) }

func openFile(name string) (file, error) { return openAt(unix.AT_FDCWD, name) }

// openAt doesn't wait for a writer, should a FIFO have taken the file's place since it was listed.
func openAt(dir int, name string) (file, error) {
	fd, err := uninterrupted(func() (int, error) { return unix.Openat(dir, name, unix.O_RDONLY|unix.O_CLOEXEC|unix.O_NONBLOCK, 0) })
	return file(fd), err
}

func (f file) Read(buffer []byte) (int, error) {
	return uninterrupted(func() (int, error) { return unix.Read(int(f), buffer) })
}

func (f file) Close() error { return unix.Close(int(f)) }

func (f file) size() (int64, error) {
	var stat unix.Stat_t
	err := unix.Fstat(int(f), &stat)
	return stat.Size, err
}

func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EINTR) {
			return max(n, 0), err
		}
	}
}
