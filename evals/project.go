package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// project is the copy of a Unity project that one task is played in.
type project struct {
	dir    string
	home   home
	binary string
}

// fileEdit changes one file of the shared project for one task.
type fileEdit struct {
	File    string `yaml:"file"`
	Old     string `yaml:"old"`
	New     string `yaml:"new"`
	Content string `yaml:"content"`
	Remove  bool   `yaml:"remove"`
}

// unityFolders are all of a project that belongs in git.
var unityFolders = []string{"Assets", "Packages", "ProjectSettings"}

// startTag marks the commit that a task began with, whatever is committed later.
func startTag(t *task) string { return "start-" + t.name }

// prepare lays out the task's project as a git repository.
func (p project) prepare(ctx context.Context, t *task) error {
	if entries, _ := os.ReadDir(p.dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty", p.dir)
	}
	for _, folder := range unityFolders {
		if err := os.CopyFS(filepath.Join(p.dir, folder), os.DirFS(filepath.Join(t.Project, folder))); err != nil {
			return fmt.Errorf("copying %s: %w", filepath.Join(t.Project, folder), err)
		}
	}
	if err := os.WriteFile(filepath.Join(p.dir, ".gitignore"), []byte("/Library/\n/Logs/\n/Temp/\n/.cc4u/\n"), 0o644); err != nil {
		return err
	}
	if _, err := p.git(ctx, "init", "--quiet", "--template=", "--initial-branch=main"); err != nil {
		return err
	}
	err := p.commit(ctx, "Start", t.Setup)
	if err == nil && t.Merge != nil {
		err = p.beginMerge(ctx, t.Merge)
	}
	if err == nil {
		_, err = p.git(ctx, "tag", startTag(t))
	}
	if err != nil {
		return fmt.Errorf("setting up %s: %w", t.name, err)
	}
	return nil
}

var asAuthor = []string{"-c", "user.name=evals", "-c", "user.email=evals@example.com", "-c", "maintenance.auto=false"}

func (p project) commit(ctx context.Context, message string, edits []fileEdit) error {
	for _, edit := range edits {
		if err := edit.apply(p.dir); err != nil {
			return fmt.Errorf("%s: %w", edit.File, err)
		}
	}
	if _, err := p.git(ctx, "add", "--all"); err != nil {
		return err
	}
	_, err := p.git(ctx, append(asAuthor, "commit", "--quiet", "--message", message)...)
	return err
}

func (e fileEdit) apply(dir string) error {
	if !fs.ValidPath(e.File) {
		return errors.New("not a path inside the project")
	}
	path := filepath.Join(dir, e.File)
	switch {
	case e.Remove:
		return os.Remove(path)
	case e.Content != "":
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		return os.WriteFile(path, []byte(e.Content), 0o644)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if n := strings.Count(string(data), e.Old); n != 1 {
		return fmt.Errorf("%q is there %d times, not once", e.Old, n)
	}
	return os.WriteFile(path, []byte(strings.Replace(string(data), e.Old, e.New, 1)), 0o644)
}

func (p project) git(ctx context.Context, args ...string) (string, error) {
	out, err := p.output(ctx, "git", args...)
	return string(out), err
}

// query decodes the JSON of one of cc4u's Unity commands. Their status is 1 for a finding too, so the JSON decides.
func (p project) query(ctx context.Context, result any, args ...string) error {
	out, err := p.output(ctx, p.binary, append(args, "--json")...)
	if len(out) == 0 && err != nil {
		return err
	}
	return json.Unmarshal(out, result)
}

func (p project) output(ctx context.Context, program string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := p.home.command(ctx, program, args...)
	cmd.Dir, cmd.Stderr = p.dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s %s: %w: %s", filepath.Base(program), args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, err
}
