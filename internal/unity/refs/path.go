package refs

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
)

// resolveScope returns "" for the whole project.
func (s *search) resolveScope(text string) (string, error) {
	switch name, err := s.snapshot.LocateScope(s.dir, project.AssetOf(text), ".cs"); {
	case errors.Is(err, project.ErrNoAsset):
		return "", fmt.Errorf("the project has no file or folder %q to look in", text)
	case err != nil || name == ".":
		return "", err
	default:
		return name, nil
	}
}

// findEntry takes a .meta file for its asset, and a lone word for a script before anything else.
func (s *search) findEntry(text string) (project.Entry, bool, error) {
	name, err := s.snapshot.Locate(s.dir, project.AssetOf(text), ".cs")
	if errors.Is(err, project.ErrNoAsset) {
		return project.Entry{}, false, nil
	} else if err != nil {
		return project.Entry{}, false, err
	}
	if e, ok := s.snapshot.Entry(name); ok {
		return e, true, nil
	}
	for _, orphan := range s.snapshot.Orphans() {
		if orphan.Path() == name {
			return project.Entry{Path: name, HasMeta: true, Meta: orphan.Meta, GUID: orphan.GUID}, true, nil
		}
	}
	return project.Entry{Path: name, IsDir: true}, true, nil
}

func (s *search) unknown(text string) error {
	hint := "give a path, a file name, a GUID, a class, Class.field or Class.Method"
	name, _, _ := strings.Cut(strings.ToLower(path.Base(strings.ReplaceAll(text, `\`, "/"))), ".")
	alike := s.snapshot.Where(func(e project.Entry) bool { return strings.Contains(strings.ToLower(path.Base(e.Path)), name) })
	if name != "" && len(alike) > 0 {
		hint = "there is " + prose.List(project.Paths(alike), 5)
	}
	return fmt.Errorf("the project has no asset or script for %q, and nothing uses that name; %s", text, hint)
}
