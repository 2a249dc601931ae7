// Package editor tells whether the Unity Editor has a project open, without talking to it.
package editor

import (
	"io/fs"
	"path/filepath"

	"cc4u/internal/unity/project"
)

// IsOpen reports whether an Editor holds the project's lock. The lock's file outlives a crash, and proves nothing.
func IsOpen(projectRoot string) bool {
	return isLocked(filepath.Join(projectRoot, "Temp", "UnityLockfile"))
}

// SceneAtRisk returns a scene at or below the absolute paths that an open Editor
// may hold with unsaved work, relative to the project.
func SceneAtRisk(projectRoot string, paths ...string) (scene string, found bool) {
	if !IsOpen(projectRoot) {
		return "", false
	}
	for _, path := range paths {
		if scene := firstScene(path); scene != "" {
			if rel, err := filepath.Rel(projectRoot, scene); err == nil {
				scene = rel
			}
			return filepath.ToSlash(scene), true
		}
	}
	return "", false
}

func firstScene(top string) (scene string) {
	_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error { // what is not there holds no scene
		if err == nil && !entry.IsDir() && project.IsScene(entry.Name()) {
			scene = path
			return fs.SkipAll
		}
		return nil
	})
	return scene
}
