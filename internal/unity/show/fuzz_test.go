package show_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"cc4u/internal/unity/check"
	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/refs"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/show"
)

var fuzzed = []string{"Assets/Scenes/Arena.unity", "Assets/Prefabs/EnemyTank.prefab", "Assets/Prefabs/Tank.prefab", "Assets/Prefabs/Turret.prefab"}

// mutate drops lines, and moves lines and IDs about, so that most results still parse but make no sense.
func mutate(text string, edits []byte) []byte {
	lines := strings.SplitAfter(text, "\n")
	for e := range slices.Chunk(edits[:min(len(edits)/5, 40)*5], 5) {
		to, from := (int(e[1])<<8|int(e[2]))%len(lines), (int(e[3])<<8|int(e[4]))%len(lines)
		key, _, isRef := strings.Cut(lines[to], "{fileID")
		_, id, isHeader := strings.Cut(lines[from], " &")
		_, ref, hasRef := strings.Cut(lines[from], "{fileID")
		switch {
		case e[0]%4 == 0:
			lines[to] = ""
		case e[0]%4 == 1:
			lines[to] = lines[from]
		case isRef && isHeader:
			lines[to] = key + "{fileID: " + strings.TrimSuffix(strings.TrimSpace(id), " stripped") + "}\n"
		case isRef && hasRef:
			lines[to] = key + "{fileID" + ref
		}
	}
	return []byte(strings.Join(lines, ""))
}

func FuzzDamagedExample(f *testing.F) {
	sound, err := model.Scan(f.Context(), &project.Project{Root: "../../../examples"})
	if err != nil {
		f.Fatal(err)
	}
	for i := range byte(16) {
		f.Add(i, []byte{i, 0, i * 13, 0, i * 7, 2, 1, i * 11, 0, i * 5})
	}
	f.Fuzz(func(t *testing.T, which byte, edits []byte) {
		path := fuzzed[int(which)%len(fuzzed)]
		text, err := sound.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		damaged := sound.With(map[string][]byte{path: mutate(string(text), edits)})
		if _, err := check.Since(t.Context(), damaged, sound); err != nil {
			t.Fatal(err)
		}
		for _, target := range []string{"Tank.prefab", "Tank.Repair", "Tank.speed"} {
			if _, err := refs.Find(t.Context(), damaged, refs.Query{Target: target}); err != nil {
				t.Fatal(err)
			}
		}
		for _, path := range []string{path, fuzzed[0]} {
			before, _ := sound.Load(path)
			if after, err := damaged.Load(path); err == nil {
				was, now := diff.Asset{Asset: before, Project: sound}, diff.Asset{Asset: after, Project: damaged}
				diff.Assets(was, now)
				diff.Assets(now, was)
				showEverything(t, damaged, after)
			}
		}
	})
}

func showEverything(t *testing.T, snapshot *model.Snapshot, asset *scene.Asset) {
	addresses := []string{""}
	for o := range asset.Objects() {
		addresses = append(addresses, fmt.Sprint("#", o.ID))
	}
	for _, address := range addresses {
		options := show.Options{Object: address, Spell: func(name, _ string) string { return name }}
		if text, _ := show.Text(snapshot, asset, options); len(text) > show.PageSize {
			t.Errorf("%q takes %d bytes", address, len(text))
		}
		report, _ := show.JSON(snapshot, asset, options)
		if _, err := json.Marshal(report); err != nil {
			t.Error(err)
		}
	}
}
