package merge_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cc4u/internal/unity/corpustest"
	"cc4u/internal/unity/edit"
	"cc4u/internal/unity/merge"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/workspace"
)

// editor makes one side's version of a file by random operations.
type editor struct {
	t      *testing.T
	files  *model.Snapshot
	path   string
	random *rand.Rand
}

// edited applies up to four operations to the objects that pass the test. With restructure they also delete and move.
func (e editor) edited(restructure bool, mayTouch func(*scene.Object) bool) []byte {
	snapshot, data := e.files, must(e.files.ReadFile(e.path))
	w := must(workspace.Open(snapshot.Project.Root))
	for range 1 + e.random.IntN(4) {
		objects := slices.DeleteFunc(slices.Collect(must(snapshot.Load(e.path)).Objects()), func(o *scene.Object) bool { return !mayTouch(o) })
		if len(objects) == 0 {
			break
		}
		pick := func() string { return fmt.Sprintf(`"#%d"`, objects[e.random.IntN(len(objects))].ID) }
		n := e.random.IntN(1000)
		ops := []string{
			fmt.Sprintf(`"set", "object": %s, "property": "m_Name", "value": "名 %d"`, pick(), n),
			fmt.Sprintf(`"set", "object": %s, "property": "m_LocalScale", "value": [%d, 2, 3]`, pick(), n),
			fmt.Sprintf(`"set", "object": %s, "property": "m_LocalRotation", "value": [0, %d, 0]`, pick(), n),
			fmt.Sprintf(`"create", "parent": %s, "name": "New %d", "index": 0`, pick(), n),
			fmt.Sprintf(`"add_component", "object": %s, "component": "AudioSource"`, pick()),
			fmt.Sprintf(`"delete", "object": %s, "force": true`, pick()),
			fmt.Sprintf(`"reparent", "object": %s, "parent": %s`, pick(), pick()),
			fmt.Sprintf(`"duplicate", "object": %s`, pick()),
		}
		if !restructure {
			ops = ops[:5]
		}
		result, err := edit.Apply(e.t.Context(), snapshot, e.path, must(edit.ParseOps(`{"op": `+ops[e.random.IntN(len(ops))]+`}`)), edit.Options{Dir: w.Root()})
		if err != nil {
			continue // such as moving a part of an instance
		}
		if writes, _ := result.Writes(w); len(writes) == 1 {
			data = writes[0].Data
			snapshot = snapshot.With(map[string][]byte{e.path: data})
		}
	}
	return data
}

type tally struct{ merges, clean, wholeSide int }

func (e editor) merged(choices merge.Choices, versions ...[]byte) (merge.Input, merge.Result) {
	in := merge.Input{Path: e.path, Versions: [3][]byte(versions)}
	result, err := merge.File(e.t.Context(), in, choices)
	if err != nil {
		e.t.Fatal(err)
	}
	return in, result
}

func (e editor) checkProperties(name string, counts *tally) {
	t, base, all := e.t, must(e.files.ReadFile(e.path)), func(*scene.Object) bool { return true }
	ours, theirs := e.edited(true, all), e.edited(true, all)

	// A byte order mark keeps the unchanged side from being recognised by its bytes.
	marked := append([]byte("\uFEFF"), base...)
	if _, result := e.merged(merge.Choices{}, base, ours, marked); result.Text != string(ours) && !slices.Equal(ours, base) {
		t.Errorf("%s: with theirs unchanged, the result is not ours", name)
	}
	if _, result := e.merged(merge.Choices{}, base, marked, theirs); result.Text != "\uFEFF"+string(theirs) {
		t.Errorf("%s: with ours unchanged, the result is not theirs", name)
	}

	for kind, opposite := range map[merge.ChoiceKind]merge.ChoiceKind{merge.UseOurs: merge.UseTheirs, merge.UseTheirs: merge.UseOurs} {
		in, result := e.merged(merge.Choices{Rest: kind}, base, ours, theirs)
		_, swapped := e.merged(merge.Choices{Rest: opposite}, base, theirs, ours)
		requireSound(t, name, in, result)
		switch counts.merges++; {
		case takesWholeSide(result) || takesWholeSide(swapped):
			counts.wholeSide++
			t.Logf("%s: %s", name, slices.Concat(result.Open(), swapped.Open())[0].Message)
		case len(result.Conflicts) != len(swapped.Conflicts) || !maps.Equal(meaningOf(result.Text), meaningOf(swapped.Text)):
			t.Errorf("%s: swapping the sides changes the meaning, with %d and %d conflicts", name, len(result.Conflicts), len(swapped.Conflicts))
		case len(result.Conflicts) == 0:
			counts.clean++
			for _, lost := range lostChanges(in, result.Text) {
				t.Errorf("%s loses %s", name, lost)
			}
		}
	}

	half := func(remainder uint64) func(*scene.Object) bool {
		return func(o *scene.Object) bool { return corpustest.Seed(fmt.Sprint(o.ID))%2 == remainder }
	}
	in, result := e.merged(merge.Choices{}, base, e.edited(false, half(0)), e.edited(false, half(1)))
	if lost := lostChanges(in, result.Text); len(result.Conflicts)+len(lost) > 0 {
		t.Errorf("%s: edits of different objects give the conflicts %v, and lose %q", name, result.Conflicts, lost)
	}
}

// meaningOf leaves out the root order, and which side's stripped document stands for an object.
func meaningOf(text string) map[fact]int {
	facts, meaning := factsOf(text), map[fact]int{}
	for f, count := range facts.counts {
		if facts.stripped[f.value] {
			f.value = "stripped"
		}
		if !byUnity.MatchString(f.path) {
			meaning[f] += count
		}
	}
	return meaning
}

func checkProject(t *testing.T, root string, rounds int, covers func(path string) bool) {
	files, counts := must(model.Scan(t.Context(), &project.Project{Root: root})), tally{}
	must(files.Index(t.Context())) // once, and not for every edit
	for _, entry := range files.OwnEntries() {
		if !project.IsScene(entry.Path) && !project.IsPrefab(entry.Path) || !covers(entry.Path) {
			continue
		}
		if asset, err := files.Load(entry.Path); err != nil || len(asset.File.Text) > 300_000 || strings.HasPrefix(asset.File.Text, "\uFEFF") {
			continue
		}
		for round := range rounds {
			random := rand.New(rand.NewPCG(corpustest.Seed(entry.Path), uint64(round)))
			editor{t, files, entry.Path, random}.checkProperties(fmt.Sprint(entry.Path, " round ", round), &counts)
		}
	}
	t.Logf("%s: %+v", filepath.Base(root), counts)
	if counts.clean == 0 || counts.clean == counts.merges && counts.merges > 50 || counts.wholeSide*50 > counts.merges {
		t.Errorf("%+v: want some with conflicts, some without, and at most 1 in 50 that only a whole side settles", counts)
	}
}

func TestRandomEditsOfTheExample(t *testing.T) {
	checkProject(t, must(filepath.Abs("../../../examples")), 25, func(string) bool { return true })
}

func TestRandomEditsOfTheCorpus(t *testing.T) {
	for _, root := range corpustest.Roots(t) {
		checkProject(t, root, 1, func(path string) bool { return os.Getenv("CC4U_CORPUS_ALL") != "" || corpustest.Seed(path)%12 == 0 })
	}
}
