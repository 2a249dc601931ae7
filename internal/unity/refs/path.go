package refs

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
)

func (s *search) resolveScope(text string) (string, error) {
	e, found, err := s.findEntry(text)
	if err == nil && !found {
		err = fmt.Errorf("the project has no file or folder %q to look in", text)
	}
	return e.Path, err
}

// findEntry tries the text as a path, and then as the end of one: a script's name, a file name, a name without extension.
func (s *search) findEntry(text string) (project.Entry, bool, error) {
	name := strings.ReplaceAll(text, `\`, "/")
	if project.IsMeta(name) {
		name = name[:len(name)-len(".meta")]
	}
	spellings := s.spellings(name)
	for _, spelling := range spellings {
		if e, ok := s.entryAt(spelling); ok {
			return e, true, nil
		}
	}
	name = path.Clean(name)
	for _, matches := range []func(project.Entry) bool{
		func(e project.Entry) bool {
			return slices.ContainsFunc(spellings, func(spelling string) bool { return strings.EqualFold(e.Path, spelling) })
		},
		func(e project.Entry) bool { return hasPathSuffix(e.Path, name+".cs") && !strings.Contains(name, ".") },
		// A lone word, such as Button, more likely means a class than one of the folders named after it.
		func(e project.Entry) bool {
			return hasPathSuffix(e.Path, name) && (!e.IsDir || strings.ContainsAny(text, `/\`))
		},
		func(e project.Entry) bool {
			return !e.IsDir && project.Ext(e.Path) != ".cs" && hasPathSuffix(strings.TrimSuffix(e.Path, path.Ext(e.Path)), name)
		},
	} {
		switch found := s.entriesWhere(matches); {
		case len(found) == 1:
			return found[0], true, nil
		case len(found) > 1:
			return project.Entry{}, false, ambiguous(text, found)
		}
	}
	return project.Entry{}, false, nil
}

// spellings returns the paths that a name may stand for: from the current folder, and from the project's.
func (s *search) spellings(name string) (spellings []string) {
	places := []string{filepath.Join(s.dir, name), filepath.Join(s.snapshot.Project.Root, name)}
	if filepath.IsAbs(name) {
		places = []string{filepath.Clean(name)}
	}
	for _, place := range places {
		if rel, ok := s.snapshot.Rel(place); ok {
			spellings = append(spellings, rel)
		}
	}
	return spellings
}

// entryAt also knows the top folders, and an asset that is gone but for its .meta file.
func (s *search) entryAt(name string) (project.Entry, bool) {
	if e, ok := s.snapshot.Entry(name); ok {
		return e, true
	}
	for _, top := range append(s.snapshot.TopFolders(), "Packages") {
		if strings.EqualFold(top, name) {
			return project.Entry{Path: top, IsDir: true}, true
		}
	}
	for _, orphan := range s.snapshot.Orphans() {
		if strings.EqualFold(orphan.Path(), name) {
			return project.Entry{Path: orphan.Path(), HasMeta: true, Meta: orphan.Meta, GUID: orphan.GUID}, true
		}
	}
	return project.Entry{}, false
}

// entriesWhere looks in the package cache only if the project's own files have no match.
func (s *search) entriesWhere(matches func(project.Entry) bool) (found []project.Entry) {
	for _, entries := range []func() []project.Entry{s.snapshot.OwnEntries, s.snapshot.CachedEntries} {
		for _, e := range entries() {
			if matches(e) {
				found = append(found, e)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

func hasPathSuffix(name, suffix string) bool {
	cut := len(name) - len(suffix)
	return cut >= 0 && (cut == 0 || name[cut-1] == '/') && strings.EqualFold(name[cut:], suffix)
}

func paths(entries []project.Entry) (names []string) {
	for _, e := range entries {
		names = append(names, e.Path)
	}
	slices.Sort(names)
	return names
}

func ambiguous(text string, entries []project.Entry) error {
	return fmt.Errorf("%q fits %d assets; use one of %s", text, len(entries), few(paths(entries), 8, ", "))
}

func (s *search) unknown(text string) error {
	hint := "give a path, a file name, a GUID, a class, Class.field or Class.Method"
	name, _, _ := strings.Cut(strings.ToLower(path.Base(strings.ReplaceAll(text, `\`, "/"))), ".")
	alike := s.entriesWhere(func(e project.Entry) bool { return strings.Contains(strings.ToLower(path.Base(e.Path)), name) })
	if name != "" && len(alike) > 0 {
		hint = "there is " + few(paths(alike), 5, ", ")
	}
	return fmt.Errorf("the project has no asset or script for %q, and nothing uses that name; %s", text, hint)
}
