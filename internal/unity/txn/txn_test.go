package txn_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/txn"
)

const (
	stats    = "Assets/Data/LightTank.asset"
	material = "Assets/Materials/Olive.mat"
	created  = "Assets/Data/New.asset"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// begin renames one asset, opens another and leaves it alone, and makes a third with its .meta file.
func begin(t *testing.T, check txn.Check) (root string, _ *txn.Txn) {
	root = t.TempDir()
	must(0, os.CopyFS(root, os.DirFS("../../../examples")))
	change := txn.New(must(model.Scan(t.Context(), &project.Project{Root: root})), check)
	draft := must(change.Open(stats))
	must(0, draft.Commit(draft.Merge(draft.Asset().Others[0].Doc.Body.Get("m_Name"), &scene.Value{Text: "Renamed"})...))
	must(change.Open(material))
	must(0, change.Create(created, []byte(patch.Header)))
	must(change.Snapshot())
	draft = must(change.Open(created))
	body := &scene.Value{Key: "TextAsset", Kind: scene.Struct, Children: []*scene.Value{{Key: "m_Name", Text: "New"}}}
	must(0, draft.Commit(patch.Insert(nil, draft.Write(49, 4900000, body))))
	must(0, change.Create(created+".meta", []byte("guid: 0123456789abcdef0123456789abcdef\n")))
	return root, change
}

func accept(context.Context, *txn.Plan) error { return nil }

func TestAPlanHasWhatChangesAndIsCheckedOnce(t *testing.T) {
	checks := 0
	root, change := begin(t, func(_ context.Context, plan *txn.Plan) error {
		checks++
		path, _ := plan.After.PathOf("0123456789abcdef0123456789abcdef")
		if name, _ := must(plan.After.Load(stats)).Others[0].Place(); name != "Renamed" || path != created || plan.Before.Exists(created) {
			t.Errorf("the check sees the name %q, and the new GUID at %q", name, path)
		}
		return nil
	})
	plan := must(change.Plan(t.Context()))
	if want := []string{stats, created, created + ".meta"}; !slices.Equal(plan.Paths(), want) || checks != 1 {
		t.Fatalf("%d checks of %v", checks, plan.Paths())
	}
	onDisk := string(must(os.ReadFile(filepath.Join(root, stats))))
	if got := string(plan.Files[0].Data); got == onDisk || got != strings.Replace(onDisk, "m_Name: LightTank", "m_Name: Renamed", 1) {
		t.Errorf("the changed file is\n%s", got)
	}
	if got := string(plan.Files[1].Data); got != patch.Header+"--- !u!49 &4900000\nTextAsset:\n  m_Name: New\n" {
		t.Errorf("the new file is\n%s", got)
	}
	for _, taken := range []string{material, created, created + ".meta", stats + ".meta"} {
		if err := change.Create(taken, nil); err == nil {
			t.Errorf("%s was created again", taken)
		}
	}
}

func TestTheCheckCanRefuse(t *testing.T) {
	refusal := errors.New("broken")
	_, change := begin(t, func(context.Context, *txn.Plan) error { return refusal })
	if _, err := change.Plan(t.Context()); !errors.Is(err, refusal) {
		t.Errorf("got %v", err)
	}
}

func TestAPlanTellsWhenAFileHasChanged(t *testing.T) {
	root, change := begin(t, accept)
	plan := must(change.Plan(t.Context()))
	old := string(must(os.ReadFile(filepath.Join(root, stats))))
	for _, c := range []struct {
		path, text string
		refused    bool
	}{
		{material, "not in the plan", false},
		{stats, old + "\n", true},
		{stats, old[:len(old)-1], true},
		{stats, strings.Replace(old, "Light", "Night", 1), true},
		{stats, old, false},
		{created, "", true},
	} {
		must(0, os.WriteFile(filepath.Join(root, c.path), []byte(c.text), 0o644))
		if err := plan.RequireUnchanged(); (err != nil) != c.refused {
			t.Errorf("with %s as %.30q: %v", c.path, c.text, err)
		}
	}
}
