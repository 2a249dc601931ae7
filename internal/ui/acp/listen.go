package acp

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"cc4u/internal/proc"
	"cc4u/internal/rpcline"
	"cc4u/internal/workspace"
)

const (
	editorPoll = 500 * time.Millisecond
	joinRetry  = 20 * time.Millisecond
	joinWithin = 15 * time.Second // a server that is exiting may wait for its commands to end
)

// Listen serves the folder's clients on loopback, or leaves them to the server that does so already.
// Either way it first announces the file that says how to connect.
// With an Editor's process ID it serves until that Editor is gone and no turn can go on, and with 0 until ctx ends.
func (s *Server) Listen(ctx context.Context, editor int, announce func(file string) error) error {
	folder, err := workspace.Open(s.options.Dir)
	if err != nil {
		return err
	}
	file := s.dirs.ListenerPath(folder.Root())
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	lock := flock.New(file + ".lock")
	defer lock.Close()
	for start := time.Now(); ctx.Err() == nil; time.Sleep(joinRetry) {
		switch ours, err := lock.TryLock(); {
		case err != nil:
			return err
		case ours:
			return s.listen(ctx, file, editor, announce)
		}
		// That server may be starting, or exiting.
		if err := join(ctx, file, editor); err == nil {
			return announce(file)
		} else if time.Since(start) > joinWithin {
			return fmt.Errorf("another cc4u serves this folder, and does not answer; end the process that %s names: %w", file, err)
		}
	}
	return ctx.Err()
}

// listener is a Server on a port.
type listener struct {
	server *Server
	token  string

	mu      sync.Mutex
	editors []int // that have used it, and were running at the last look
	closed  bool
}

func (s *Server) listen(ctx context.Context, file string, editor int, announce func(string) error) (err error) {
	socket, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: loopback})
	if err != nil {
		return err
	}
	defer socket.Close()
	l := &listener{server: s, token: rand.Text()}
	if err := writeAddress(file, address{Port: socket.Addr().(*net.TCPAddr).Port, Token: l.token, PID: os.Getpid()}); err != nil {
		return err
	}
	// The sessions are released before the lock is, so that the next server can open them.
	defer func() { err = errors.Join(err, os.Remove(file), s.Close()) }()
	if err := announce(file); err != nil {
		return err
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { socket.Close() })
	if editor != 0 {
		l.admit(editor)
		go l.stopWhenUnneeded(ctx, cancel)
	}
	for {
		conn, err := socket.Accept()
		switch {
		case err == nil:
			go l.serve(ctx, conn)
		case ctx.Err() != nil:
			return nil
		default: // such as too many open files, which shouldn't end a turn
			time.Sleep(editorPoll)
		}
	}
}

func (l *listener) serve(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	in, ok := greet(conn, l.token, l.admit)
	if !ok {
		return
	}
	connected, cancel := context.WithCancel(ctx)
	defer cancel()
	out := newOutbox(conn)
	go out.drain(connected)
	l.server.serve(connected, ctx, rpcline.New(in, out))
}

// admit keeps the server running for an Editor, unless it is too late for that.
func (l *listener) admit(editor int) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if editor > 0 && !slices.Contains(l.editors, editor) {
		l.editors = append(l.editors, editor)
	}
	return !l.closed
}

// stopWhenUnneeded watches processes, not connections: a script reload drops those, and a child of the Editor may inherit one.
func (l *listener) stopWhenUnneeded(ctx context.Context, stop func()) {
	defer stop()
	for tick := time.Tick(editorPoll); !l.closeIfUnneeded(); {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
	}
}

func (l *listener) closeIfUnneeded() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.editors = slices.DeleteFunc(l.editors, func(pid int) bool { return !proc.Alive(pid) })
	l.closed = len(l.editors) == 0 && !l.server.working()
	return l.closed
}
