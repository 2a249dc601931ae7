// Package atomicfile replaces a file so that a reader, or a crash, sees either all of the old content or all of the new.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write puts data at path. A new file gets perm, less the umask; an existing one keeps its mode.
// If path is a symbolic link to a file, that file is replaced and the link stays.
func Write(path string, data []byte, perm fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return WriteThrough(Beside(path), path, data, perm)
}

// WriteThrough is Write for a caller that must know the temporary name, which Beside gave. Path must be no link.
func WriteThrough(temp, path string, data []byte, perm fs.FileMode) error {
	existing, err := os.Stat(path)
	exists := err == nil
	if exists {
		perm = existing.Mode().Perm()
	}
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return failure(path, err)
	}
	err = fill(f, data)
	if err == nil && exists {
		// Restores what the umask took. File systems without modes refuse, and have lost nothing.
		_ = os.Chmod(temp, existing.Mode())
	}
	if err == nil {
		err = Rename(temp, path)
	}
	if err != nil {
		os.Remove(temp)
		return failure(path, err)
	}
	return nil
}

// Beside returns an unused name in the folder of path.
// Unity imports neither hidden nor *.tmp files, so it never makes a .meta for this one.
func Beside(path string) string {
	return filepath.Join(filepath.Dir(path), ".cc4u-"+rand.Text()[:10]+".tmp")
}

// IsBeside reports whether path has a name that Beside gives.
func IsBeside(path string) bool {
	matches, _ := filepath.Match(".cc4u-*.tmp", filepath.Base(path)) // the pattern is valid
	return matches
}

func fill(f *os.File, data []byte) error {
	_, err := f.Write(data)
	if err == nil {
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	return err
}

// failure names the file that the caller knows instead of the temporary one.
func failure(path string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}
