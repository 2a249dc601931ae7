package workspace

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockRetry     = 10 * time.Millisecond
	lockNoticeDue = 5 * time.Second
)

// LockProject makes Lock exclude every workspace of the project in that folder, and not only those with the same root.
func (w *Workspace) LockProject(root string) { w.lockedDir = root }

// Lock keeps every other cc4u, and every other caller in this one, from changing the project until unlock is called.
// Hold it from reading a file to replacing it, and never while the user is asked. The system releases it
// however the process ends. The error is the context's.
//
// Where the file system can lock nothing, changes go ahead without.
func (w *Workspace) Lock(ctx context.Context) (unlock func(), err error) {
	if w.journal.Notify != nil {
		defer time.AfterFunc(lockNoticeDue, func() { w.journal.Notify("waiting for another cc4u to finish its change") }).Stop()
	}
	for _, try := range []func(context.Context) *flock.Flock{w.lockFolder, w.lockFile} {
		if lock := try(ctx); lock != nil {
			w.journal.Recover() // the last holder may have been killed
			return func() { _ = lock.Close() }, nil
		}
	}
	return func() {}, ctx.Err()
}

// lockFolder needs no file, and so holds between users, and inside a sandbox that hides the state folder.
func (w *Workspace) lockFolder(ctx context.Context) *flock.Flock {
	if runtime.GOOS == "windows" {
		return nil
	}
	return acquire(ctx, flock.New(w.lockedDir, flock.SetFlag(os.O_RDONLY)))
}

// lockFile serves Windows and NFS, which lock no folder.
func (w *Workspace) lockFile(ctx context.Context) *flock.Flock {
	if w.journal.Path == "" || ctx.Err() != nil || os.MkdirAll(filepath.Dir(w.journal.Path), 0o700) != nil {
		return nil
	}
	return acquire(ctx, flock.New(w.journal.Path+".change.lock"))
}

func acquire(ctx context.Context, lock *flock.Flock) *flock.Flock {
	if held, _ := lock.TryLockContext(ctx, lockRetry); !held {
		return nil
	}
	return lock
}
