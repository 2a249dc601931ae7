package show

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"cc4u/internal/unity/corpustest"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

func TestCorpus(t *testing.T) {
	golden, assets, objects := corpustest.NewGolden(t, "json", 1), 0, 0
	for _, root := range corpustest.Roots(t) {
		snapshot := corpustest.Scan(t, root)
		loader := model.New(snapshot)
		for _, entry := range snapshot.Entries() {
			if entry.IsDir {
				continue
			}
			asset, err := loader.Load(entry.Path)
			if problem, ok := errors.AsType[*yaml.Error](err); ok && problem.Problem == yaml.NotText {
				continue
			} else if err != nil {
				t.Fatal(err)
			}
			assets++
			objects += checkAsset(t, loader, asset)
			golden.Record(root, entry.Path, "json", digestJSON(t, loader, asset), nil)
		}
	}
	if t.Logf("%d assets, %d objects", assets, objects); objects == 0 {
		t.Error("the corpus is empty")
	}
}

// digestJSON has a digest of the whole asset's JSON, and one of its last object's, which holds properties.
func digestJSON(t *testing.T, snapshot *model.Snapshot, asset *scene.Asset) string {
	whole, err := JSON(snapshot, asset, Options{})
	if err != nil {
		t.Errorf("%s: %v", asset.Path, err)
	}
	if len(whole.Objects) == 0 {
		return corpustest.Digest(whole)
	}
	last, err := JSON(snapshot, asset, Options{Object: fmt.Sprint("#", whole.Objects[len(whole.Objects)-1].ID)})
	if err != nil {
		t.Errorf("%s: %v", asset.Path, err)
	}
	return corpustest.Digest(whole) + " " + corpustest.Digest(last)
}

// checkAsset requires that the views fit a page, that no GameObject is lost, and that each has an address of its own.
func checkAsset(t *testing.T, snapshot *model.Snapshot, asset *scene.Asset) (objects int) {
	views := []Options{{}}
	if len(asset.Roots) > 0 {
		views = append(views, Options{Object: asset.Roots[0].Path()})
		report, err := JSON(snapshot, asset, views[1])
		if _, encodeErr := json.Marshal(report); err != nil || encodeErr != nil {
			t.Errorf("%s: %v, %v", asset.Path, err, encodeErr)
		}
	}
	for _, view := range views {
		view.Spell = func(name, value string) string { return "--" + name + " " + value }
		if text, err := Text(snapshot, asset, view); err != nil || len(text) == 0 || len(text) > PageSize {
			t.Errorf("%s %s: %d bytes, %v", asset.Path, view.Object, len(text), err)
		}
	}
	listed := map[*scene.Element]bool{}
	for o := range asset.Objects() {
		listed[o.Element] = true
		if found, _ := asset.Find(o.Path()); found != o.Element || asset.Element(o.ID) != o.Element {
			t.Errorf("%s: the path or fileID of %s leads elsewhere", asset.Path, o.Path())
		}
	}
	for _, doc := range asset.File.Docs {
		if doc.Class == scene.ClassGameObject && !doc.Stripped && !listed[asset.Element(doc.ID)] {
			t.Errorf("%s: #%d is not in the hierarchy", asset.Path, doc.ID)
		}
	}
	return len(listed)
}
