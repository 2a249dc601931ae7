package edit

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

func rendered(ed *editor) *scene.Asset {
	asset, err := ed.draft.Render()
	if err != nil {
		panic(err)
	}
	return asset
}

// outline is all that an asset says of its hierarchy, and of where its documents are.
func outline(asset *scene.Asset) string {
	var out strings.Builder
	for _, e := range elementsOf(asset) {
		object, _ := e.Place()
		fmt.Fprintln(&out, object, e.Label(), e.ID, e.Owner != nil && e.Owner.Active, asset.Element(e.ID) == e, e.Stripped != nil, e.Asset() == asset)
		if doc := asset.Document(e.ID); doc != nil {
			fmt.Fprintln(&out, doc.Span, doc.Body.Span(), doc.Body.Line(), doc == &asset.File.Docs[doc.Index()], doc == doc.Body.Document())
		}
		for _, o := range e.Overrides {
			fmt.Fprintln(&out, o.Property, o.Value, o.Ref, o.Node.Span())
		}
	}
	for _, in := range asset.Instances {
		fmt.Fprintln(&out, in.Doc.Span, in.Root.Path(), len(in.Removed), len(in.Stale), len(in.Stripped()))
	}
	return out.String()
}

// differenceFromRebuilt compares what the draft has kept up to date with what its text gives when it is read anew.
func differenceFromRebuilt(ed *editor) string {
	got := rendered(ed)
	file, err := yaml.Parse(got.Path, got.File.Text)
	if err != nil {
		return err.Error()
	}
	want, err := ed.snapshot.Build(file)
	if err != nil {
		return err.Error()
	}
	return firstDifference(outline(want), outline(got))
}

func withClashingName(op Op, random *rand.Rand) Op {
	names := []string{`"A"`, `"B"`, `"A/B"`, `"A[2]"`, `"A[1]"`, `"A\\/B"`, `"A\\"`, `"A[2]/B"`}
	if op.Property == "m_Name" {
		op.Value = []byte(pickOne(random, names))
	} else if op.Name != "" {
		op.Name = strings.ReplaceAll(strings.Trim(pickOne(random, names), `"`), `\\`, `\`)
	}
	return op
}

func TestADraftIsWhatItsTextGives(t *testing.T) {
	snapshot, err := model.Scan(t.Context(), &project.Project{Root: "../../../examples"})
	if err != nil {
		t.Fatal(err)
	}
	done := 0
	for seed := range uint64(90) {
		path := []string{"Assets/Scenes/Arena.unity", "Assets/Prefabs/Tank.prefab", "Assets/Prefabs/EnemyTank.prefab"}[seed%3]
		ed, err := open(t.Context(), snapshot, path)
		if err != nil {
			t.Fatal(err)
		}
		before, random := outline(ed.before), rand.New(rand.NewPCG(seed, 1))
		ed.ids = rand.New(rand.NewPCG(seed, 2))
		for range 60 {
			op := withClashingName(randomOp(ed, random, structuralOps+1), random)
			if ed.apply(op) == nil {
				done++
			}
			if ed.err != nil {
				t.Fatalf("seed %d: %+v: %v", seed, op, ed.err)
			}
		}
		for o := range ed.asset.Objects() {
			if found, err := ed.asset.Find(o.Path()); found != o.Element {
				t.Errorf("seed %d: the path %s leads elsewhere (%v)", seed, o.Path(), err)
			}
		}
		if difference := differenceFromRebuilt(ed); difference != "" {
			t.Errorf("seed %d: %s", seed, difference)
		}
		if outline(ed.before) != before {
			t.Errorf("seed %d: the snapshot's asset has changed", seed)
		}
	}
	if done < 2500 {
		t.Errorf("only %d operations were done", done)
	}
}
