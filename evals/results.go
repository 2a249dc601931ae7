package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"cc4u/internal/atomicfile"
)

const resultVersion = 1

// result is the result.json of a finished task.
type result struct {
	Version int      `json:"version"`
	Task    string   `json:"task"`
	Solved  bool     `json:"solved"`
	Faults  []string `json:"faults,omitempty"`
	Answer  string   `json:"answer"`
	counts

	Model      string   `json:"model"`      // as cc4u resolved it, after its provider
	Conditions []string `json:"conditions"` // the flags, variables and settings that chose and limited it
	TaskDigest string   `json:"task_digest"`
	Build      string   `json:"build"` // the digest of the binary
}

// results is an output folder, and the finished tasks in it by name.
type results struct {
	dir      string
	finished map[string]result
}

func openResults(dir string) (*results, error) {
	r := &results{dir: dir, finished: map[string]result{}}
	entries, err := os.ReadDir(r.taskDir(""))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		path := r.resultPath(entry.Name())
		data, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		var stored result
		if json.Unmarshal(data, &stored) != nil || stored.Version != resultVersion {
			return nil, fmt.Errorf("%s is no result of version %d; delete it to run that task again", path, resultVersion)
		}
		r.finished[entry.Name()] = stored
	}
	return r, nil
}

func (r *results) taskDir(name string) string { return filepath.Join(r.dir, "runs", name) }
func (r *results) resultPath(name string) string {
	return filepath.Join(r.taskDir(name), "result.json")
}

// admit refuses conditions other than those of the results so far.
func (r *results) admit(conditions []string) error {
	for _, other := range r.finished {
		if !slices.Equal(other.Conditions, conditions) {
			return fmt.Errorf("%s holds results for %q, not %q; choose another --out", r.dir, other.Conditions, conditions)
		}
	}
	return nil
}

func (r *results) save(done result) error {
	for _, other := range r.finished {
		if other.Model != done.Model {
			return fmt.Errorf("%s holds results of %s, not %s; choose another --out", r.dir, other.Model, done.Model)
		}
	}
	done.Version = resultVersion
	data, err := json.MarshalIndent(done, "", "  ")
	if err != nil {
		return err
	}
	r.finished[done.Task] = done
	return atomicfile.Write(r.resultPath(done.Task), append(data, '\n'), 0o644)
}

func fileDigest(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return fmt.Sprintf("%.6x", hash.Sum(nil)), err
}

func digest(data []byte) string { return fmt.Sprintf("%.6x", sha256.Sum256(data)) }
