package proc

import (
	"io"
	"os"
)

// relay copies a tree's output from its pipe.
// Each system has its own finish, because a process outside the tree may keep the pipe open for ever.
type relay struct {
	pipe    *os.File
	out     io.Writer
	stopped chan struct{}
}

func startRelay(pipe *os.File, out io.Writer) *relay {
	r := &relay{pipe: pipe, out: out, stopped: make(chan struct{})}
	go func() {
		defer close(r.stopped)
		_, _ = io.Copy(out, pipe) // an error is how finish stops the copy
	}()
	return r
}
