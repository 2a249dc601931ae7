package session

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Fork copies a session to a new one. A copy of one in use is what a crash at that moment would leave.
func (r Ref) Fork() (Ref, error) {
	info, err := r.Info()
	if err != nil {
		return Ref{}, err
	}
	fork, err := newFolder(filepath.Dir(r.dir), Info{Workspace: info.Workspace, ForkedFrom: r.dir})
	if err == nil {
		err = r.copyTo(fork)
	}
	if err != nil {
		return Ref{}, errors.Join(fmt.Errorf("forking session %s: %w", r.ID, err), os.RemoveAll(fork.dir))
	}
	return fork, nil
}

// copyTo reads the log first, so that every file it names is there to be copied,
// and puts it in place last, so that half a fork is no session.
func (r Ref) copyTo(fork Ref) error {
	pending := fork.LogPath() + ".tmp"
	if err := copyFile(pending, r.LogPath()); err != nil {
		return err
	}
	for _, dir := range []string{outputDir, agentsDir, checkpointDir} {
		if _, err := os.Stat(r.path(dir)); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err := os.CopyFS(fork.path(dir), os.DirFS(r.path(dir))); err != nil {
			return err
		}
	}
	if err := copyFile(fork.path(totalsFile), r.path(totalsFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	summary, _ := r.Summary() // a lost name need not stop a fork
	if err := fork.Rename(title(summary.Name) + " (fork)"); err != nil {
		return err
	}
	return os.Rename(pending, fork.LogPath())
}

func copyFile(to, from string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Sync(), target.Close())
}
