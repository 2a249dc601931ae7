package sandbox

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// maxGitFile bounds what is read of a file that a command may have made.
const maxGitFile = 1 << 20

// enclosingGitDirs returns where a commit in dir is stored, which for a subfolder, worktree or submodule is outside dir.
func enclosingGitDirs(dir string) []string {
	for ; ; dir = filepath.Dir(dir) {
		if own := gitDirOf(filepath.Join(dir, ".git")); own != "" {
			return []string{own, commonDirOf(own)}
		}
		if dir == filepath.Dir(dir) {
			return nil
		}
	}
}

// gitDirOf follows a .git, which may be a file that names the folder. It returns "" unless that is a repository.
func gitDirOf(dotGit string) string {
	dir := resolve(dotGit)
	if named, ok := bytes.CutPrefix(readSmall(dir), []byte("gitdir:")); ok {
		dir = pathFrom(filepath.Dir(dotGit), named)
	}
	if !exists(filepath.Join(commonDirOf(dir), "objects")) || !exists(filepath.Join(commonDirOf(dir), "config")) {
		return ""
	}
	return dir
}

// commonDirOf goes by where Git keeps a worktree's folder, and not by a file in it that could be forged.
func commonDirOf(gitDir string) string {
	if parent := filepath.Dir(gitDir); filepath.Base(parent) == "worktrees" && exists(filepath.Join(gitDir, "commondir")) {
		return filepath.Dir(parent)
	}
	return gitDir
}

func pathFrom(dir string, written []byte) string {
	path := strings.Trim(string(written), " \t\r\n\"")
	if !filepath.IsAbs(path) {
		path = dir + string(filepath.Separator) + path
	}
	return resolve(path)
}

// readSmall returns nothing for what is missing, large, or no plain file.
func readSmall(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxGitFile {
		return nil
	}
	data, _ := os.ReadFile(path)
	return data
}

var (
	worktreeSetting = regexp.MustCompile(`(?m)^\s*worktree\s*=(.+)$`)
	worktreeConfig  = regexp.MustCompile(`(?i)worktreeConfig`)
)

// protectRepository covers the files through which Git can be made to run a program, for worktrees and submodules too.
func (p *planner) protectRepository(dir string) {
	if p.repositories[dir] {
		return
	}
	p.repositories[dir] = true
	config := readSmall(filepath.Join(dir, "config"))
	p.protect(filepath.Join(dir, "config"))
	p.protect(filepath.Join(dir, "hooks"))
	if objects := filepath.Join(dir, "objects"); isFolder(objects) {
		p.pin(filepath.Join(objects, "any")) // without it, the next session would see no repository to protect
	}
	p.forbid(filepath.Join(dir, "commondir")) // it would name another folder to take the two from
	if setting := worktreeSetting.FindSubmatch(config); setting != nil {
		p.protectIfPresent(filepath.Join(pathFrom(dir, setting[1]), ".git"))
	}

	checkouts := []string{dir}
	for _, worktree := range p.subfolders(filepath.Join(dir, "worktrees")) {
		if p.isScratch(worktree) {
			continue
		}
		checkouts = append(checkouts, worktree)
		p.protectIfPresent(filepath.Join(worktree, "gitdir")) // or it could be made to pass for scratch
		p.protectIfPresent(filepath.Join(worktree, "commondir"))
	}
	for _, checkout := range checkouts {
		if own := filepath.Join(checkout, "config.worktree"); !p.protectIfPresent(own) && worktreeConfig.Match(config) {
			p.forbid(own)
		}
		p.protectModules(filepath.Join(checkout, "modules"))
	}
}

// isScratch reports whether commands can rewrite a worktree's .git, as they can in one that they added.
// Protecting the folder that it names would then gain nothing, and keep git worktree remove from finishing.
func (p *planner) isScratch(worktree string) bool {
	named := readSmall(filepath.Join(worktree, "gitdir"))
	dotGit := pathFrom(worktree, named)
	return len(named) > 0 && within(dotGit, p.writable...) && !slices.Contains(p.named, dotGit)
}

// protectModules goes down, since a submodule's name may have slashes.
func (p *planner) protectModules(dir string) {
	for _, sub := range p.subfolders(dir) {
		if config := filepath.Join(sub, "config"); exists(config) && !isFolder(config) {
			p.protectRepository(sub)
		} else {
			p.protectModules(sub)
		}
	}
}

// subfolders fails the plan for a folder that it can't list: an earlier command may have locked it to hide what is in it.
func (p *planner) subfolders(dir string) (paths []string) {
	if !isFolder(dir) {
		return nil
	}
	entries, err := os.ReadDir(dir)
	if !errors.Is(err, fs.ErrNotExist) {
		p.fail(err)
	}
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); entry.IsDir() && p.isPresent(path) {
			paths = append(paths, path)
		}
	}
	return paths
}
