//go:build unix

package proc

import (
	"io"
	"time"

	"golang.org/x/sys/unix"
)

// maxPipeSize is the most that a pipe holds. Anything more was written after the tree ended.
const maxPipeSize = 1 << 20

// finish takes what is in the pipe now, and waits for nothing more.
func (r *relay) finish() {
	defer r.pipe.Close()
	_ = r.pipe.SetReadDeadline(time.Now()) // every Unix pipe takes a deadline
	<-r.stopped
	if conn, err := r.pipe.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) {
			_, _ = io.CopyN(r.out, buffered(fd), maxPipeSize)
		})
	}
}

// buffered reads a non-blocking descriptor, and ends where a read would have to wait.
type buffered uintptr

func (fd buffered) Read(p []byte) (int, error) {
	if n, _ := unix.Read(int(fd), p); n > 0 {
		return n, nil
	}
	return 0, io.EOF
}
