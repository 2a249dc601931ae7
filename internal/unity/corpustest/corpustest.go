// Package corpustest gives tests and benchmarks the real projects in the folder that CC4U_CORPUS names.
package corpustest

import (
	"os"
	"path/filepath"
	"testing"

	"cc4u/internal/unity/project"
)

// Dir returns the corpus's absolute folder, and skips the test if there is none.
func Dir(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("CC4U_CORPUS")
	if dir == "" {
		t.Skip("CC4U_CORPUS is not set")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// Roots returns the folder of each project, by name. There is at least one.
func Roots(t testing.TB) (roots []string) {
	t.Helper()
	settings, _ := filepath.Glob(filepath.Join(Dir(t), "*", "ProjectSettings"))
	if len(settings) == 0 {
		t.Fatalf("%s holds no project", Dir(t))
	}
	for _, folder := range settings {
		roots = append(roots, filepath.Dir(folder))
	}
	return roots
}

// Scan lists the project at root, which must have files.
func Scan(t testing.TB, root string) *project.Snapshot {
	t.Helper()
	snapshot, err := (&project.Project{Root: root}).Scan(t.Context())
	if err != nil || len(snapshot.OwnEntries()) == 0 {
		t.Fatalf("%s can't be scanned: %v", root, err)
	}
	return snapshot
}
