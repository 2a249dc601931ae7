package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

type diffCommand struct {
	dir    *string
	since  string
	until  string
	asJSON bool
}

func newDiffCommand(dir *string) *cobra.Command {
	d := &diffCommand{dir: dir}
	command := &cobra.Command{
		Use:   "diff [OLD NEW | [REV] [PATH...]]",
		Short: "Tell what changed in scenes, prefabs and other assets",
		Example: `  cc4u diff
  cc4u diff --since main Assets/Scenes
  cc4u diff Old.prefab New.prefab
  git config diff.unity.command "cc4u diff --"`,
		RunE: action(d.run),
	}
	command.Flags().StringVar(&d.since, "since", "", "compare with the git revision `REV` (default HEAD)")
	command.Flags().StringVar(&d.until, "until", "", "compare the revision `REV`, in place of the working tree")
	command.Flags().BoolVar(&d.asJSON, "json", false, "print the changes as JSON")
	return command
}

func (d *diffCommand) run(ctx context.Context, args []string) error {
	switch {
	case d.since != "" || d.until != "":
		return d.againstRevision(ctx, cmp.Or(d.since, "HEAD"), args)
	case isGitDriverCall(args):
		return d.forGit(ctx, args)
	case len(args) == 2 && d.isFile(args[0]) && d.isFile(args[1]):
		return d.twoFiles(ctx, args[0], args[1])
	case len(args) > 0 && !d.looksLikePath(args[0]):
		if err := d.againstRevision(ctx, args[0], args[1:]); err != nil {
			return fmt.Errorf("%s is no file, so it was taken for a revision: %w", args[0], err)
		}
		return nil
	}
	err := d.againstRevision(ctx, "HEAD", args)
	if err != nil && len(args) == 2 && d.isFile(args[0]) != d.isFile(args[1]) {
		return fmt.Errorf("only one of %s and %s is a file, so they were taken for paths to compare with HEAD: %w", args[0], args[1], err)
	}
	return err
}

func (d *diffCommand) abs(name string) string { return absFrom(*d.dir, name) }

func absFrom(dir, name string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(dir, name)
	}
	abs, _ := filepath.Abs(name)
	return cmp.Or(abs, name)
}

func (d *diffCommand) isFile(name string) bool {
	info, err := os.Stat(d.abs(name))
	return err == nil && info.Mode().IsRegular()
}

// looksLikePath goes by the first folder and the extension, since the file itself may be deleted, or in another folder.
func (d *diffCommand) looksLikePath(name string) bool {
	first, _, _ := strings.Cut(strings.ReplaceAll(name, `\`, "/"), "/")
	_, err := os.Stat(d.abs(first))
	return err == nil || filepath.IsAbs(name) || slices.Contains([]string{"Assets", "Packages", "ProjectSettings"}, first) ||
		project.KindOf(name).IsNative() || project.IsMeta(name)
}

func (d *diffCommand) againstRevision(ctx context.Context, rev string, names []string) error {
	_, snapshot, err := scanProject(ctx, *d.dir)
	if err != nil {
		return err
	}
	changes, err := diff.Since(ctx, snapshot, rev, diff.Scope{Until: d.until, Paths: names, Dir: d.abs(".")})
	if err != nil {
		return err
	}
	return d.print(changes)
}

func (d *diffCommand) twoFiles(ctx context.Context, oldName, newName string) error {
	before, oldErr := d.version(oldName, oldName)
	after, newErr := d.version(newName, newName)
	if err := cmp.Or(oldErr, newErr); err != nil {
		return err
	}
	oldDir, newDir := filepath.Dir(d.abs(oldName)), filepath.Dir(d.abs(newName))
	after.Project = snapshotAround(ctx, newDir, oldDir, *d.dir)
	before.Project = after.Project
	// Two checkouts of a project each have their own prefabs.
	if own, err := project.Find(oldDir); err == nil {
		if _, shared := own.Rel(d.abs(newName)); !shared {
			before.Project = snapshotAround(ctx, oldDir)
		}
	}
	changes := diff.Files(before, after)
	if len(changes) == 1 && changes[0].Kind == diff.Unreadable {
		return errors.New(changes[0].Note)
	}
	return d.print(changes)
}

var gitMode = regexp.MustCompile(`^([0-7]{6}|\.)$`)

// isGitDriverCall recognises "path old-file old-hex old-mode new-file new-hex new-mode".
// For a renamed file git adds the new path and a message.
func isGitDriverCall(args []string) bool {
	return (len(args) == 7 || len(args) == 9) && gitMode.MatchString(args[3]) && gitMode.MatchString(args[6])
}

// forGit reports a damaged file as a change: at a failure git would give up on the files after it.
func (d *diffCommand) forGit(ctx context.Context, args []string) error {
	oldPath, newPath := args[0], args[0]
	var changes []diff.Change
	if len(args) == 9 && args[7] != oldPath {
		newPath = args[7]
		changes = append(changes, diff.Change{File: newPath, Kind: diff.Moved, Old: oldPath, New: newPath})
	}
	before, oldErr := d.version(oldPath, args[1])
	after, newErr := d.version(newPath, args[4])
	if err := cmp.Or(oldErr, newErr); err != nil {
		return d.print(append(changes, diff.Change{File: newPath, Kind: diff.Unreadable, Note: err.Error()}))
	}
	if before.Data != nil && after.Data != nil {
		before.Project = snapshotAround(ctx, filepath.Dir(d.abs(newPath)))
		after.Project = before.Project
	}
	if changes = append(changes, diff.Files(before, after)...); len(changes) == 0 && !d.asJSON {
		return printText(newPath + " differs only in bookkeeping or layout")
	}
	return d.print(changes)
}

// version reads a file that is shown as path. Git writes /dev/null for a missing side, on Windows too.
func (d *diffCommand) version(path, file string) (v diff.Version, err error) {
	v.Path = filepath.ToSlash(path)
	if file == "/dev/null" {
		return v, nil
	}
	v.Data, err = readAsset(path, d.abs(file))
	return v, err
}

// snapshotAround is of the project of the first folder that is in one, and nil if none is.
func snapshotAround(ctx context.Context, dirs ...string) *model.Snapshot {
	for _, dir := range dirs {
		if _, snapshot, err := scanProject(ctx, dir); err == nil {
			return snapshot
		}
	}
	return nil
}

func (d *diffCommand) print(changes []diff.Change) error {
	if d.asJSON {
		return printChangesAsJSON(changes)
	}
	text, _ := diff.Text(changes, 0)
	return printText(text)
}

func printChangesAsJSON(changes []diff.Change) error {
	return printJSON(struct {
		Changes []diff.Change `json:"changes"`
	}{append([]diff.Change{}, changes...)})
}
