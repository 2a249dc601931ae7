package guard_test

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"cc4u/internal/unity/corpustest"
	"cc4u/internal/unity/guard"
	"cc4u/internal/unity/project"
	"cc4u/internal/workspace"
)

// BenchmarkStep times the two looks around each kind of step on a copy of a real project, in turn with a search
// by rg, and reports the ratios of the medians. The first step's includes the first look, as if it had to wait for all of it.
func BenchmarkStep(b *testing.B) {
	corpus := corpustest.Dir(b)
	if _, err := exec.LookPath("rg"); err != nil {
		b.Skip("it needs rg")
	}
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	root, err := filepath.EvalSymlinks(b.TempDir())
	must(err)
	must(os.CopyFS(root, os.DirFS(filepath.Join(corpus, "explorer"))))
	files, err := workspace.Open(root)
	must(err)
	times := map[string][]time.Duration{}
	timed := func(name string, work func()) {
		started := time.Now()
		work()
		times[name] = append(times[name], time.Since(started))
	}
	var g *guard.Guard
	step := func(name string, s guard.Step, change func() error) {
		timed(name, func() {
			if g == nil {
				g, err = guard.New(b.Context(), &project.Project{Root: root})
				must(err)
			}
			must(g.Accept(b.Context()))
			must(change())
			report, err := g.Review(b.Context(), s)
			must(err)
			if len(report.Changed) == 0 || len(report.Broken) > 0 {
				b.Fatalf("%s changed %v: %s", name, report.Changed, report)
			}
		})
	}
	script, version := filepath.Join(root, "Assets", "Probe.cs"), 0
	rewrite := func() error {
		version++
		return os.WriteFile(script, fmt.Appendf(nil, "class Probe : MonoBehaviour { public int field%d; }", version), 0o644)
	}
	move := func() error {
		from := script
		script = filepath.Join(root, "Assets", fmt.Sprint("Folder", version), "Probe.cs")
		must(os.Mkdir(filepath.Dir(script), 0o755))
		return os.Rename(from, script)
	}
	assets := prefabsAndScenesBySize(b, root)
	resave := func(name, asset string) {
		data, err := os.ReadFile(asset)
		must(err)
		step(name, guard.Step{Paths: []string{asset}}, func() error { return os.WriteFile(asset, data, 0o644) })
	}
	command := guard.Step{Apply: files.Apply}
	step("first", command, rewrite)
	for b.Loop() {
		timed("rg", func() {
			search := exec.CommandContext(b.Context(), "rg", "-l", "fe87c0e1cc204ed48ad3b37840f39efc", "Assets")
			search.Dir = root
			must(search.Run())
		})
		step("edit", guard.Step{Paths: []string{script}}, rewrite)
		step("command", command, rewrite)
		step("move", command, move)
		resave("prefab", assets[len(assets)/2])
		resave("largest", assets[len(assets)-1])
	}
	median := func(name string) float64 {
		return slices.Sorted(slices.Values(times[name]))[len(times[name])/2].Seconds()
	}
	b.ReportMetric(1000*median("rg"), "rg-ms")
	for _, name := range []string{"first", "edit", "command", "move", "prefab", "largest"} {
		b.ReportMetric(median(name)/median("rg"), name+"/rg")
	}
}

func prefabsAndScenesBySize(b *testing.B, root string) []string {
	sizes := map[string]int64{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if ext := filepath.Ext(path); err != nil || ext != ".prefab" && ext != ".unity" {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			sizes[path] = info.Size()
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	return slices.SortedFunc(maps.Keys(sizes), func(x, y string) int { return cmp.Or(cmp.Compare(sizes[x], sizes[y]), cmp.Compare(x, y)) })
}
