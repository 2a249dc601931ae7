package refs_test

import (
	"fmt"
	"testing"

	"cc4u/internal/unity/corpustest"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/refs"
)

// Each question reads the whole project, so only one asset in so many is ever asked about.
const askedOneIn = 31

func TestCorpusAnswers(t *testing.T) {
	golden := corpustest.NewGolden(t, "answers", 4)
	for _, root := range corpustest.Roots(t) {
		snapshot := model.New(corpustest.Scan(t, root))
		for _, entry := range snapshot.OwnEntries() {
			if project.IsMeta(entry.Path) || corpustest.Seed(entry.Path)%askedOneIn != 0 || !golden.Covers(entry.Path) {
				continue
			}
			for name, deps := range map[string]bool{"users": false, "deps": true} {
				result, err := refs.Find(t.Context(), snapshot, refs.Query{Target: entry.Path, Deps: deps, Dir: root})
				if err != nil {
					golden.Record(root, entry.Path, name, "refused", err)
					continue
				}
				golden.Record(root, entry.Path, name, fmt.Sprint(len(result.References), " ", corpustest.Digest(result)), result)
			}
		}
	}
}
