package check_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"testing"

	"cc4u/internal/unity/check"
	"cc4u/internal/unity/corpustest"
	"cc4u/internal/unity/model"
)

// Each of these errors was compared with the files. Another count means a false alarm, or a fault that is missed.
func TestErrorsOfRealProjects(t *testing.T) {
	corpus, golden := corpustest.Dir(t), corpustest.NewGolden(t, "findings", 1)
	for name, want := range map[string]map[check.Rule]int{
		"daggerfall": {},
		"mirror":     {},
		"explorer":   {check.MissingReference: 1213, check.MissingMeta: 59, check.DanglingFileID: 1},
	} {
		findings, err := check.Files(t.Context(), model.New(corpustest.Scan(t, filepath.Join(corpus, name))))
		record(golden, name, findings)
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

// record has a case for each file and rule.
func record(golden *corpustest.Golden, root string, findings []check.Finding) {
	type group struct {
		file string
		rule check.Rule
	}
	groups := map[group][]check.Finding{}
	for _, f := range findings {
		groups[group{f.File, f.Rule}] = append(groups[group{f.File, f.Rule}], f)
	}
	for g, found := range groups {
		golden.Record(root, g.file, string(g.rule), fmt.Sprint(len(found), " ", corpustest.Digest(found)), found)
	}
}
