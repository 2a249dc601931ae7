package main

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

// clones is a folder that holds a Git clone of each repository, under the repository's name.
type clones string

// source is some files of a repository at one revision.
type source struct {
	repository, revision string
	paths                []string // Git's pathspecs
}

// read returns the files by their paths.
func (c clones) read(s source) (map[string][]byte, error) {
	cmd := exec.Command("git", append([]string{"-C", filepath.Join(string(c), s.repository), "archive", s.revision, "--"}, s.paths...)...)
	cmd.Stderr = os.Stderr
	archive, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s at %s: %w", s.repository, s.revision, err)
	}
	files := map[string][]byte{}
	for reader := tar.NewReader(bytes.NewReader(archive)); ; {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		}
		if err == nil && header.Typeflag == tar.TypeReg {
			files[header.Name], err = io.ReadAll(reader)
		}
		if err != nil {
			return nil, err
		}
	}
}
