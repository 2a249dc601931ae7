package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// BenchmarkAgainstRipgrep runs a command and the nearest plain search in turn, each as a new process,
// and reports the ratio of their medians.
func BenchmarkAgainstRipgrep(b *testing.B) {
	corpus := os.Getenv("CC4U_CORPUS")
	if _, err := exec.LookPath("rg"); err != nil || corpus == "" {
		b.Skip("it needs CC4U_CORPUS and rg")
	}
	const prefab = "36bcbe134ec574902b49db6464414b03" // BlockedScreen.prefab
	for _, race := range []struct {
		ours, search []string
		status       int
	}{
		{ours: []string{"refs", prefab}, search: []string{"-l", prefab, "Assets"}},
		{ours: []string{"check"}, search: []string{"-c", "guid: [0-9a-f]{32}", "Assets"}, status: 1},
	} {
		b.Run(race.ours[0], func(b *testing.B) {
			w := newWorld(b)
			w.dir = filepath.Join(corpus, "explorer")
			var ours, theirs []time.Duration
			for b.Loop() {
				started := time.Now()
				w.exits(race.status, race.ours...)
				ours = append(ours, time.Since(started))

				search := exec.CommandContext(b.Context(), "rg", race.search...)
				search.Dir, search.Env = w.dir, []string{}
				started = time.Now()
				must(b, search.Run())
				theirs = append(theirs, time.Since(started))
			}
			b.ReportMetric(float64(median(ours))/float64(median(theirs)), "×rg")
		})
	}
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}
