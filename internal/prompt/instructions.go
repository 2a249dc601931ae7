package prompt

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/textfile"
)

// maxInstructionBytes bounds each file: every request carries it.
const maxInstructionBytes = 64 << 10

// Instructions joins the AGENTS.md and CLAUDE.md of the user's folder, and of each folder from the
// repository's root down to the workspace. The nearest comes last.
func Instructions(userDir, stateDir, root string, trusted bool) (text string, warnings []string) {
	projectDirs := foldersFromRepository(root)
	var sections, seen []string
	for i, dir := range append([]string{userDir}, projectDirs...) {
		within := projectDirs[0]
		if i == 0 || trusted {
			within = ""
		}
		for _, path := range instructionFiles(dir) {
			body, err := readInstructions(path, within, stateDir)
			if err != nil {
				warnings = append(warnings, fmt.Sprintf("%s: %v", path, err))
			}
			if body != "" && !slices.Contains(seen, body) { // one is often a copy of the other
				seen = append(seen, body)
				sections = append(sections, fmt.Sprintf("The user's instructions in %s:\n\n%s", path, body))
			}
		}
	}
	return strings.Join(sections, "\n\n"), warnings
}

// foldersFromRepository is root alone where there is no repository.
func foldersFromRepository(root string) []string {
	var dirs []string
	for dir := root; ; dir = filepath.Dir(dir) {
		dirs = slices.Insert(dirs, 0, dir)
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dirs
		}
		if dir == filepath.Dir(dir) {
			return []string{root}
		}
	}
}

// instructionFiles takes any letter case, as Windows and macOS would.
func instructionFiles(dir string) []string {
	entries, _ := os.ReadDir(dir) // a folder that is missing or closed has no instructions
	var paths []string
	for _, name := range []string{"AGENTS.md", "CLAUDE.md"} {
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), name) {
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return paths
}

// readInstructions may return both text and a complaint about it.
// A link must stay within the given folder, if any: a stranger's could point at a private key.
func readInstructions(path, within, stateDir string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	if rel, err := filepath.Rel(within, target); within != "" && (err != nil || !filepath.IsLocal(rel)) {
		return "", errors.New("not loaded, because it links out of a folder that is not trusted; pass --trust once")
	}
	stateDir, _ = filepath.EvalSymlinks(stateDir) // one that is missing holds nothing
	if rel, err := filepath.Rel(stateDir, target); err == nil && filepath.IsLocal(rel) || strings.HasPrefix(target, "/proc/") {
		return "", errors.New("not loaded, because it links to where cc4u's keys are") // a sandboxed command can make the link
	}
	if info, err := os.Stat(target); err != nil || !info.Mode().IsRegular() {
		return "", errors.New("not loaded, because it is not a regular file")
	}
	file, err := os.Open(target)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxInstructionBytes+1))
	if err != nil {
		return "", err
	}
	text := strings.TrimSpace(strings.ReplaceAll(textfile.String(data), "\r\n", "\n"))
	switch {
	case len(data) > maxInstructionBytes:
		return text + "\n[cut here; read the file for the rest]", fmt.Errorf("only the first %d KB are loaded; shorten it", maxInstructionBytes>>10)
	case strings.ContainsRune(text, '\uFFFD'):
		return text, errors.New("some of it is not UTF-8 and reaches the model garbled; save it as UTF-8")
	}
	return text, nil
}
