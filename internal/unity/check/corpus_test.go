package check_test

import (
	"maps"
	"path/filepath"
	"testing"

	"cc4u/internal/unity/check"
	"cc4u/internal/unity/corpustest"
	"cc4u/internal/unity/model"
)

// Each of these errors was compared with the files. Another count means a false alarm, or a fault that is missed.
func TestErrorsOfRealProjects(t *testing.T) {
	corpus := corpustest.Dir(t)
	for name, want := range map[string]map[check.Rule]int{
		"daggerfall": {},
		"mirror":     {},
		"explorer":   {check.MissingReference: 1213, check.MissingMeta: 59, check.DanglingFileID: 1},
	} {
		findings, err := check.Files(t.Context(), model.New(corpustest.Scan(t, filepath.Join(corpus, name))))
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
