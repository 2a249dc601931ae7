package edit

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/preset"
	"cc4u/internal/unity/scene"
)

// noteFields records, for each field that a preset sets, whether the component that was built has it.
func noteFields(wanted preset.Object, built *scene.Object, has map[string]bool) {
	for _, c := range wanted.Components {
		var values map[string]json.RawMessage
		_ = json.Unmarshal([]byte(cmp.Or(c.Values, "{}")), &values) // it has been built
		for _, asset := range c.Assets {
			values[asset.Field] = nil
		}
		e, err := componentOf(built, c.Class)
		for key := range values {
			has[c.Class+"."+key] = has[c.Class+"."+key] || err == nil && e.Properties().Get(key) != nil
		}
	}
	for i, child := range wanted.Children {
		noteFields(child, built.Children[i], has)
	}
}

// A field that a version lacks is passed over, so a misspelt one would be too.
func TestEveryPresetBuildsInEveryVersionAndNamesRealFields(t *testing.T) {
	has := map[string]bool{}
	for _, version := range []string{"2019.4.41f2", "2022.3.16f1", "6000.4.0f1"} {
		snapshot := projectWith(t, version, map[string]string{"Assets/Keep.txt": ""})
		b := newBatch(t.Context(), snapshot, "Assets/All.unity", Options{})
		if err := b.apply(Op{Op: "new"}); err != nil {
			t.Fatal(err)
		}
		for _, name := range preset.Names() {
			for _, kind := range []string{" (Legacy)", " (TMP)"} {
				wanted, err := preset.Find(name+kind, preset.Project{Pipeline: model.BuiltInPipeline, HasShapes: true})
				var id int64
				if err == nil {
					id, err = b.current.build(wanted, place{})
				}
				if err != nil {
					t.Fatalf("%s in %s: %v", name+kind, version, err)
				}
				noteFields(wanted, b.current.object(id), has)
			}
		}
		for _, warning := range b.warnings {
			if !strings.Contains(warning, "no TMP Settings") {
				t.Errorf("%s: %s", version, warning)
			}
		}
	}
	for field, found := range has {
		if !found {
			t.Errorf("no version has %s", field)
		}
	}
}
