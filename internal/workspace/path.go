package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"cc4u/internal/filename"
)

const (
	separator = string(filepath.Separator)
	maxLinks  = 40
)

var errLinkLoop = errors.New("its symbolic links form a loop; use the real path")

// absolute reads path as a shell in root would, since that is where a model learns its paths.
func (w *Workspace) absolute(path string) string {
	root := w.Root()
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if runtime.GOOS == "windows" {
		path = fromGitBash(path, w.tmp)
	}
	switch {
	case filepath.VolumeName(path) != "":
		return filepath.Clean(path)
	case isRooted(path):
		return filepath.Clean(filepath.VolumeName(root) + path)
	default:
		return filepath.Join(root, path)
	}
}

// fromGitBash turns /c/Game into c:/Game, and /tmp into tmp unless that is empty.
func fromGitBash(path, tmp string) string {
	if rest, ok := strings.CutPrefix(path, "/tmp"); ok && tmp != "" && (rest == "" || rest[0] == '/') {
		return tmp + rest
	}
	if len(path) >= 3 && path[0] == '/' && path[2] == '/' {
		return path[1:2] + ":" + path[2:]
	}
	return path
}

func isRooted(path string) bool { return path != "" && os.IsPathSeparator(path[0]) }

// onForeignShare finds a path that must not even be looked at: Windows would log in to its host.
func onForeignShare(dirs []string, path string) bool {
	volume := filepath.VolumeName(path)
	return isRooted(volume) && !slices.ContainsFunc(dirs, func(dir string) bool {
		return strings.EqualFold(filepath.VolumeName(dir), volume)
	})
}

// realPath makes path absolute and follows its links. Unlike filepath.EvalSymlinks, it accepts
// a path that doesn't exist yet, and follows dangling links and Windows junctions.
func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	resolved, pending := startAt("", path)
	for links := 0; len(pending) > 0; {
		next := filepath.Join(resolved, filename.OnDisk(resolved, pending[0]))
		pending = pending[1:]
		target, err := os.Readlink(next)
		if err != nil {
			resolved = spelling(next)
			continue
		}
		if links++; links > maxLinks {
			return "", errLinkLoop
		}
		var names []string
		resolved, names = startAt(resolved, target)
		pending = append(names, pending...)
	}
	return resolved, nil
}

// startAt splits path, as seen from dir, into the folder where it starts and the names that follow.
func startAt(dir, path string) (start string, names []string) {
	volume := filepath.VolumeName(path)
	path = filepath.FromSlash(path[len(volume):])
	if volume != "" {
		dir = volume + separator
	} else if isRooted(path) {
		dir = filepath.VolumeName(dir) + separator
	}
	return dir, strings.Split(path, separator)
}

// spelling gives a Windows file its one true name, so that GIT~1 or .GIT can't slip past a rule about .git.
func spelling(path string) string {
	if runtime.GOOS == "windows" {
		if long, err := filepath.EvalSymlinks(path); err == nil {
			return long
		}
	}
	return path
}

// longName is spelling for an entry: it follows no link, and keeps the letter case that a move may be about.
func longName(path string) string {
	if _, err := os.Readlink(path); err != nil {
		if long := spelling(path); !strings.EqualFold(long, path) {
			return long
		}
	}
	return path
}
