// Package pathname reduces the many spellings of a path to one that can be compared.
// Paths have forward slashes on every system, so that the rules of one can be tested on another.
package pathname

import (
	"path"
	"runtime"
	"strings"

	"cc4u/internal/filename"
)

// System is how an operating system names files.
type System struct {
	Windows  bool // drive letters, backslashes and Git Bash's /c/...
	FoldCase bool
	Tmp      string // on Windows, the folder that /tmp stands for, if it is another
}

// Host returns the system that cc4u runs on.
func Host() System {
	windows := runtime.GOOS == "windows"
	return System{Windows: windows, FoldCase: windows || runtime.GOOS == "darwin"}
}

// Slash rewrites a Windows path, in any of its notations, as C:/Folder/File.
func (s System) Slash(name string) string {
	if !s.Windows {
		return name
	}
	if rest, ok := strings.CutPrefix(name, "/tmp"); ok && s.Tmp != "" && (rest == "" || rest[0] == '/') {
		name = s.Tmp + rest
	}
	name = strings.ReplaceAll(name, `\`, "/")
	if rest, ok := strings.CutPrefix(name, "//?/"); ok && hasDrive(rest) {
		name = rest
	}
	if rest, ok := strings.CutPrefix(strings.TrimPrefix(name, "/cygdrive"), "/"); ok {
		if letter, below, _ := strings.Cut(rest, "/"); len(letter) == 1 && hasDrive(letter+":") {
			return strings.ToUpper(letter) + ":/" + below
		}
	}
	if hasDrive(name) && !strings.HasPrefix(name[2:], "/") {
		return name[:2] + "/" + name[2:]
	}
	return name
}

// IsAbs reports whether name means the same in every working directory.
func (s System) IsAbs(name string) bool {
	root, _ := s.splitRoot(s.Slash(name))
	return root != ""
}

// Join finds name from dir. It keeps "..", whose meaning depends on the links before it.
func (s System) Join(dir, name string) string {
	if s.IsAbs(name) {
		return s.Slash(name)
	}
	return strings.TrimSuffix(s.Slash(dir), "/") + "/" + s.Slash(name)
}

// Clean is path.Clean, except that ".." cannot climb out of a drive.
func (s System) Clean(name string) string {
	root, rest := s.splitRoot(s.Slash(name))
	if root == "" {
		return path.Clean(rest)
	}
	return root + path.Clean("/" + rest)[1:]
}

// Fold returns text composed, and in the letter case in which the system compares names.
func (s System) Fold(text string) string {
	if s.FoldCase {
		return filename.Fold(text)
	}
	return filename.Compose(text)
}

// splitRoot cuts "/", "C:/" or the "//" of a network share off the front.
func (s System) splitRoot(name string) (root, rest string) {
	switch {
	case s.Windows && hasDrive(name):
		return name[:3], name[3:]
	case s.isNetwork(name):
		return "//", name[2:]
	case strings.HasPrefix(name, "/"):
		return "/", name[1:]
	}
	return "", name
}

func (s System) isNetwork(name string) bool {
	return s.Windows && strings.HasPrefix(name, "//")
}

func hasDrive(name string) bool {
	return len(name) >= 2 && name[1] == ':' && 'a' <= name[0]|0x20 && name[0]|0x20 <= 'z'
}
