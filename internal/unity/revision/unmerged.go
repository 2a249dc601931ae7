package revision

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Unmerged is a file that git could not merge.
type Unmerged struct {
	Path string // from the folder that was asked about
	// Stages are the base, ours and theirs: nil where that side has no such file, and empty for a binary one.
	Stages [3][]byte
	Left   []byte // what git wrote into the working tree, if it remembers
}

// Conflicts is the state of a merge, a rebase or a cherry-pick.
type Conflicts struct {
	Files    []Unmerged
	Reversed bool // theirs is the user's own work, as in a rebase or a stash pop
}

// UnmergedIn returns the unmerged files of the repository that holds a folder. It reads only those that are wanted.
func UnmergedIn(ctx context.Context, dir string, wanted func(path string) bool) (c Conflicts, err error) {
	repo, err := open(ctx, dir)
	if err != nil {
		return c, err
	}
	if c.Reversed, err = repo.isRebasing(ctx); err != nil {
		return c, err
	}
	// Every merge, cherry-pick and revert leaves a message for its commit, and a stash leaves none.
	if hasMessage, _ := repo.has(ctx, "MERGE_MSG"); !hasMessage {
		c.Reversed = true
	}
	top, err := repo.output(ctx, "rev-parse", "--show-cdup")
	if err != nil {
		return c, err
	}
	records, err := repo.list(ctx, "ls-files", "-z", "--unmerged", "--", cmp.Or(strings.TrimSpace(top), "."))
	if err != nil {
		return c, err
	}
	var blobs []blob
	for _, record := range records {
		var mode, id string
		var stage int
		info, path, _ := strings.Cut(record, "\t")
		if _, err := fmt.Sscan(info, &mode, &id, &stage); err != nil {
			return c, fmt.Errorf("git ls-files printed %q: %w", record, err)
		}
		if len(c.Files) == 0 || c.Files[len(c.Files)-1].Path != path {
			c.Files = append(c.Files, Unmerged{Path: path})
		}
		if wanted(path) && strings.HasPrefix(mode, "100") {
			blobs = append(blobs, blob{fmt.Sprint(stage, ":", path), id})
		}
	}
	left, err := repo.leftInWorkingTree(ctx, c.Files, wanted)
	if err != nil {
		return c, err
	}
	contents := map[string][]byte{}
	if err := repo.read(ctx, append(blobs, left...), contents); err != nil {
		return c, err
	}
	for i := range c.Files {
		file := &c.Files[i]
		for stage := range file.Stages {
			file.Stages[stage] = contents[fmt.Sprint(stage+1, ":", file.Path)]
		}
		file.Left = contents["left:"+file.Path]
	}
	return c, nil
}

// leftInWorkingTree finds the files in AUTO_MERGE, the tree with conflict markers that git has kept since 2.34.
func (r *repository) leftInWorkingTree(ctx context.Context, files []Unmerged, wanted func(string) bool) (blobs []blob, err error) {
	if _, err := r.output(ctx, "rev-parse", "--verify", "--quiet", "AUTO_MERGE"); err != nil || len(files) == 0 {
		return nil, ctx.Err()
	}
	unmerged := map[string]bool{}
	for _, file := range files {
		unmerged[file.Path] = wanted(file.Path)
	}
	records, err := r.list(ctx, "ls-tree", "-z", "-r", "AUTO_MERGE")
	for _, record := range records {
		if info, path, _ := strings.Cut(record, "\t"); unmerged[path] && strings.HasPrefix(info, "100") {
			blobs = append(blobs, blob{"left:" + path, info[strings.LastIndexByte(info, ' ')+1:]})
		}
	}
	return blobs, err
}

// IsRebasing reports whether the repository of a folder is in a rebase. It is false outside any.
func IsRebasing(ctx context.Context, dir string) bool {
	repo, err := open(ctx, dir)
	if err != nil {
		return false
	}
	rebasing, _ := repo.isRebasing(ctx)
	return rebasing
}

func (r *repository) isRebasing(ctx context.Context) (bool, error) {
	return r.has(ctx, "rebase-merge", "rebase-apply/rebasing")
}

// has reports whether the .git folder has any of these files.
func (r *repository) has(ctx context.Context, names ...string) (bool, error) {
	for _, name := range names {
		path, err := r.gitPath(ctx, name)
		if err != nil {
			return false, err
		}
		if _, err := os.Stat(path); err == nil {
			return true, nil
		}
	}
	return false, nil
}

// gitPath returns where a file of the .git folder is, which in a worktree depends on the file.
func (r *repository) gitPath(ctx context.Context, name string) (string, error) {
	path, err := r.output(ctx, "rev-parse", "--git-path", name)
	if err != nil && strings.Contains(err.Error(), "not a git repository") {
		return "", fmt.Errorf("%s is not in a git repository", r.dir)
	}
	if path = filepath.FromSlash(strings.TrimRight(path, "\r\n")); !filepath.IsAbs(path) {
		path = filepath.Join(r.dir, path)
	}
	return path, err
}

// MarkResolved is git add.
func MarkResolved(ctx context.Context, dir string, paths []string) error {
	repo, err := open(ctx, dir)
	if err != nil || len(paths) == 0 {
		return err
	}
	// The paths go through standard input, since Windows allows a command line only 32,000 characters.
	cmd := repo.command(ctx, "update-index", "-z", "--stdin")
	cmd.Stdin = strings.NewReader(strings.Join(paths, "\x00") + "\x00")
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("the files are merged, but git can't mark them so; run git add on them: %s (%w)", strings.TrimSpace(string(out)), err)
	}
	return nil
}
