//go:build !unix

package project

import (
	"os"
	"path/filepath"
)

type (
	file   struct{ *os.File }
	folder struct{ *os.File }
)

func openFolder(name string) (folder, error) {
	f, err := os.Open(name)
	return folder{f}, err
}

func (d folder) open(name string) (file, error) { return openFile(filepath.Join(d.Name(), name)) }

func openFile(name string) (file, error) {
	f, err := os.Open(name)
	return file{f}, err
}

func (f file) size() (int64, error) {
	info, err := f.Stat()
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}
