package edit

import (
	"maps"
	"os"
	"slices"
	"sync"
	"testing"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// currency says how much of a file has the form that its project's release of Unity saves.
type currency int

const (
	anyForm     currency = iota
	engineForm           // each instance has that release's lists, and each document of an engine class its serializedVersion and just its fields
	releaseForm          // so have those of uGUI and TextMeshPro, which come with the release: that Editor could have saved the file
)

func (c currency) String() string {
	return [...]string{"all files", "engine's classes current", "of their release"}[c]
}

func currencyOf(ed *editor) currency {
	found := releaseForm
	for i := range ed.original.Docs {
		switch doc := &ed.original.Docs[i]; {
		case doc.Stripped:
		case doc.Class == scene.ClassPrefabInstance:
			if !doc.Body.Get("m_SourcePrefab").Exists() || scene.Modification(doc, "m_AddedGameObjects").Exists() != (ed.version >= 202202) {
				return anyForm
			}
		case doc.Class == scene.ClassMonoBehaviour:
			if class := ed.snapshot.Types().Document(doc); class != nil && class.File == "" && !hasFormOf(doc, class) {
				found = engineForm
			}
		case ed.class(doc.Class) != nil && !hasFormOf(doc, ed.class(doc.Class)):
			return anyForm
		}
	}
	return found
}

func hasFormOf(doc *yaml.Document, class *schema.Type) bool {
	var saved, declared []string
	for field := range doc.Body.Children() {
		if field.Key() != inspector.VersionKey {
			saved = append(saved, field.Key())
		}
	}
	for _, f := range class.Fields() {
		declared = append(declared, f.Name)
	}
	return slices.Equal(saved, declared) && max(int(doc.Body.Get(inspector.VersionKey).Int()), 1) == max(class.Version, 1)
}

// leastSame is the share of each trial, in per cent, that must give the same documents in files of their project's release.
var leastSame = map[string]int{"component": 97, "object": 92, "instance": 80}

// tally counts the outcomes of trials.
type tally struct {
	mu     sync.Mutex
	counts map[tallied]int
}

type tallied struct {
	trial, outcome string
	files          currency // at least
}

func (t *tally) add(trial, outcome string, file currency) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for files := range file + 1 {
		t.counts[tallied{trial, outcome, files}]++
	}
}

// judge logs the shares, and holds them to leastSame unless only a sample was run. A refusal to add back is a miss.
func (t *tally) judge(test *testing.T) {
	for _, trial := range slices.Sorted(maps.Keys(trials)) {
		for files := range releaseForm + 1 {
			count := func(outcome string) int { return t.counts[tallied{trial, outcome, files}] }
			same, tried := count("same"), count("same")+count("refused")+count("different")
			test.Logf("%-9s %-24s same %d of %d (%.1f%%), refused %d, different %d; not removed %d",
				trial, files, same, tried, 100*float64(same)/float64(tried), count("refused"), count("different"), count("kept"))
			if files == releaseForm && os.Getenv("CC4U_CORPUS_ALL") != "" && (tried == 0 || 100*same < leastSame[trial]*tried) {
				test.Errorf("%s: %d of %d are the same, want %d%%", trial, same, tried, leastSame[trial])
			}
		}
	}
}
