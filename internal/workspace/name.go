package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"cc4u/internal/filename"
)

const maxNameLength = 255 // in UTF-16 units

// CheckNewName refuses a path that would break the project for a teammate on another system: one that differs
// from an existing one only in letter case, or that Windows can't hold. The parts that exist already always pass.
// Renamed, if it isn't empty, is the absolute path that moves there, and may change its own letter case.
func (w *Workspace) CheckNewName(path, renamed string) error {
	// The path as it was typed is judged, since to resolve it on Windows changes its letter case.
	abs := w.absolute(path)
	if !anyContains(w.dirs, filepath.Dir(abs)) {
		abs, _ = w.ResolveWrite(path) // which the caller has done too
	}
	for _, dir := range w.dirs {
		if rel, inside := below(dir, filepath.Dir(abs)); inside {
			return w.checkNames(dir, strings.Split(filepath.Join(rel, filepath.Base(abs)), separator), renamed)
		}
	}
	return nil
}

func (w *Workspace) checkNames(dir string, names []string, renamed string) error {
	typed, onDisk := filepath.Join(dir, filepath.Join(names...)), dir
	for i, name := range names {
		siblings := namesIn(onDisk)
		name = filename.OnDisk(onDisk, name)
		twin := slices.IndexFunc(siblings, func(sibling string) bool { return filename.EqualFold(sibling, name) })
		switch {
		case slices.Contains(siblings, name):
		case twin >= 0 && (i < len(names)-1 || filepath.Join(onDisk, siblings[twin]) != renamed):
			name = siblings[twin]
		case unfitForWindows(name) != "":
			return fmt.Errorf("Windows can't hold the name %.80q: %s", name, unfitForWindows(name)) //nolint:staticcheck // a proper noun
		}
		onDisk = filepath.Join(onDisk, name)
	}
	if filename.Compose(onDisk) != filename.Compose(typed) {
		return fmt.Errorf("%s differs from an existing path only in letter case, which Windows and macOS ignore; use %q or another name", w.Rel(typed), w.Rel(onDisk))
	}
	return nil
}

// namesIn returns none for a folder that is missing or can't be read. The write reports that.
func namesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// unfitForWindows returns what is wrong with a name and how to mend it, or "".
func unfitForWindows(name string) string {
	stem, _, _ := strings.Cut(name, ".")
	switch {
	case strings.Contains(name, `\`):
		return "separate folders with /"
	case strings.ContainsAny(name, `<>:"|?*`):
		return `leave out < > : " | ? *`
	case strings.ContainsFunc(name, func(r rune) bool { return r < ' ' }):
		return "leave out control characters"
	case strings.HasSuffix(name, ".") || strings.HasSuffix(name, " "):
		return "leave out the dot or space at its end"
	case isDevice(strings.ToUpper(strings.TrimRight(stem, " "))):
		return stem + " is a device there, with any extension; choose another name"
	case len(utf16.Encode([]rune(name))) > maxNameLength:
		return fmt.Sprintf("shorten it to %d characters", maxNameLength)
	}
	return ""
}

func isDevice(stem string) bool {
	if strings.HasPrefix(stem, "COM") || strings.HasPrefix(stem, "LPT") {
		return slices.Contains(strings.Split("123456789¹²³", ""), stem[3:])
	}
	return slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"}, stem)
}
