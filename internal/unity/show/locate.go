package show

import (
	"fmt"

	"cc4u/internal/unity/project"
)

// Locate is the snapshot's Locate for what must be a file, and most likely is a scene or prefab.
func Locate(s *project.Snapshot, dir, name string) (string, error) {
	path, err := s.Locate(dir, name, ".unity", ".prefab")
	if err != nil {
		return "", err
	}
	if s.IsFolder(path) {
		return "", fmt.Errorf("%s is a folder; name a scene, prefab or other asset in it", name)
	}
	return path, nil
}
