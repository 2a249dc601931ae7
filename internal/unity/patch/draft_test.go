package patch_test

import (
	"testing"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

func open(t *testing.T, text string) *patch.Draft {
	t.Helper()
	file, err := yaml.Parse("a.asset", text)
	if err != nil {
		t.Fatal(err)
	}
	asset, err := model.None().Build(file)
	if err != nil {
		t.Fatal(err)
	}
	return patch.Open(asset, patch.Defaults{})
}

func TestCommitsBuildOnEachOther(t *testing.T) {
	d := open(t, "\uFEFF--- !u!1000 &1\r\nA:\r\n  list: []\r\n# kept\r\n--- !u!1000 &2\r\nB:\r\n  x: 1\r\n--- !u!1000 &3\r\nC:\r\n  x: 1")
	before := d.Asset()
	field := func(id int64, key string) yaml.Node { return d.Asset().Document(id).Body.Get(key) }
	commit := func(edits ...patch.Edit) {
		t.Helper()
		if err := d.Commit(edits...); err != nil {
			t.Fatal(err)
		}
	}
	toThird := &scene.Value{Kind: scene.Reference, Ref: yaml.Ref{ID: 3}}
	commit(d.InsertItems(field(1, "list"), 0, toThird), patch.Remove(d.Asset().Document(2)))
	commit(d.InsertItems(field(1, "list"), 0, &scene.Value{Text: "first"}), d.Replace(field(3, "x"), &scene.Value{Text: "2"}))
	commit(patch.Insert(nil, d.Copy(d.Asset().Document(1), map[int64]int64{1: 4})))
	if users := d.MayUse([]int64{3}); len(users) != 2 || users[0].ID != 1 || users[1].ID != 4 {
		t.Errorf("#3 has the users %v", users)
	}
	after, err := d.Render()
	const body = "\r\nA:\r\n  list:\r\n  - first\r\n  - {fileID: 3}\r\n# kept\r\n"
	if want := "\uFEFF--- !u!1000 &1" + body + "--- !u!1000 &3\r\nC:\r\n  x: 2\r\n--- !u!1000 &4" + body; err != nil || after.File.Text != want {
		t.Fatalf("got %q, %v", after.File.Text, err)
	}
	if line := after.Document(3).Body.Get("x").Line(); line != 9 || before.Document(2) == nil || after.Document(2) != nil {
		t.Errorf("x is on line %d, and #2 was %v and is %v", line, before.Document(2), after.Document(2))
	}
}

func TestAnEditOfWhatIsNotThereIsRefused(t *testing.T) {
	d := open(t, patch.Header+"--- !u!1000 &1\nA:\n  x: 1\n")
	body, two := d.Asset().Document(1).Body, &scene.Value{Text: "2"}
	if d.Commit(d.Replace(body.Get("y"), two)) == nil {
		t.Error("an absent field was replaced")
	}
	if err := d.Commit(d.Replace(body.Get("x"), two)); err != nil || d.Commit(d.Replace(body.Get("x"), two)) == nil {
		t.Errorf("a node from before a commit was replaced (%v)", err)
	}
}
