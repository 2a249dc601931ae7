package task

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"cc4u/internal/atomicfile"
)

const (
	lockFile    = ".lock"
	lockRetry   = 2 * time.Millisecond
	lockTimeout = time.Minute // a change takes milliseconds, so the holder has been suspended
)

// read loads the board between changes, and creates nothing.
func (b *Board) read(ctx context.Context) (*graph, error) {
	if info, err := os.Lstat(b.path(lockFile)); err == nil && info.Mode().IsRegular() {
		lock := b.newLock()
		if err := await(ctx, lock.TryRLockContext); err != nil {
			return nil, err
		}
		defer lock.Close()
	}
	return b.load()
}

// change loads the board, edits it and saves it, with everyone else kept out.
func (b *Board) change(ctx context.Context, edit func(*graph) error) error {
	if _, err := os.Lstat(b.dir); errors.Is(err, fs.ErrNotExist) {
		// A rehearsal, so that a change that is refused or does nothing leaves no folder in the project.
		if writes, err := b.plan(newGraph(), edit); len(writes) == 0 {
			return err
		}
	}
	if err := b.makeFolder(); err != nil {
		return err
	}
	lock := b.newLock()
	if err := await(ctx, lock.TryLockContext); err != nil {
		return err
	}
	defer lock.Close()
	if err := b.hideLockFromGit(); err != nil {
		return err
	}
	g, err := b.load()
	if err != nil {
		return err
	}
	writes, err := b.plan(g, edit)
	if err != nil {
		return err
	}
	return save(writes)
}

func (b *Board) plan(g *graph, edit func(*graph) error) ([]write, error) {
	if err := edit(g); err != nil {
		return nil, err
	}
	return b.writes(g)
}

// newLock is called for each use: a Flock that goroutines share lets all of them in.
func (b *Board) newLock() *flock.Flock {
	return flock.New(b.path(lockFile), flock.SetPermissions(0o666))
}

func await(ctx context.Context, try func(context.Context, time.Duration) (bool, error)) error {
	ctx, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	switch _, err := try(ctx, lockRetry); {
	case errors.Is(err, context.DeadlineExceeded):
		return errors.New("another cc4u keeps the task board locked; end it, or try again later")
	case err != nil:
		return fmt.Errorf("locking the task board: %w", err)
	}
	return nil
}

// makeFolder refuses links: in a cloned repository they may lead anywhere, and no approval guards the board.
func (b *Board) makeFolder() error {
	for _, dir := range []string{filepath.Dir(b.dir), b.dir} {
		if err := os.Mkdir(dir, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("creating the task board: %w", err)
		}
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
			return fmt.Errorf("%s is not a plain folder, and the task board writes through no link; replace it with one", dir)
		}
	}
	return checkWritable(b.path(lockFile))
}

func (b *Board) hideLockFromGit() error {
	path := b.path(".gitignore")
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return atomicfile.Write(path, []byte(lockFile+"\n*.tmp\n"), 0o666)
}
