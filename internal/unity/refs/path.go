package refs

import (
	"errors"
	"fmt"

	"cc4u/internal/unity/project"
)

// resolveScope returns "" for the whole project.
func (s *search) resolveScope(text string) (string, error) {
	switch name, err := s.snapshot.LocateScope(s.dir, project.AssetOf(text), ".cs"); {
	case errors.Is(err, project.ErrNoAsset):
		return "", fmt.Errorf("the project has no file or folder %q to look in%s", text, s.snapshot.Offer(text))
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
