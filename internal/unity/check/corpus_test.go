package check_test

import (
	"maps"
	"os"
	"path/filepath"
	"testing"

	"cc4u/internal/unity/check"
	"cc4u/internal/unity/project"
)

// Each of these errors was compared with the files. Another count means a false alarm, or a fault that is missed.
func TestErrorsOfRealProjects(t *testing.T) {
	corpus := os.Getenv("CC4U_CORPUS")
	if corpus == "" {
		t.Skip("CC4U_CORPUS is not set")
	}
	for name, want := range map[string]map[check.Rule]int{
		"daggerfall": {},
		"mirror":     {},
		"explorer":   {check.MissingReference: 1213, check.MissingMeta: 59, check.DanglingFileID: 1},
	} {
		snapshot, err := (&project.Project{Root: filepath.Join(corpus, name)}).Scan(t.Context())
		if err != nil || len(snapshot.OwnEntries()) == 0 {
			t.Fatalf("%s can't be scanned: %v", name, err)
		}
		findings, err := check.Files(t.Context(), snapshot)
		got := map[check.Rule]int{}
		for _, f := range findings {
			if f.Severity == check.Error {
				got[f.Rule]++
			}
		}
		if err != nil || !maps.Equal(got, want) {
			t.Errorf("%s has the errors %v (%v), want %v", name, got, err, want)
		}
	}
}
