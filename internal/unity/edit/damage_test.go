package edit

import (
	"slices"
	"strings"
	"testing"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

// A bad merge can drop any line. An operation on such a file may be refused, but must not panic.
func TestOperationsSurviveAMissingLine(t *testing.T) {
	const path = "Assets/Prefabs/Tank.prefab"
	snapshot, err := model.Scan(t.Context(), &project.Project{Root: "../../../examples"})
	if err != nil {
		t.Fatal(err)
	}
	data, err := snapshot.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	ops, err := ParseOps(`[
		{"op": "create", "name": "A", "parent": "Turret"}, {"op": "create", "name": "A", "index": 0},
		{"op": "duplicate", "object": "Turret"}, {"op": "reparent", "object": "Turret", "index": 0},
		{"op": "delete", "object": "Turret", "force": true}, {"op": "delete", "object": "Muzzle", "force": true},
		{"op": "instantiate", "prefab": "Assets/Prefabs/Turret.prefab"}, {"op": "revert", "object": "Turret", "property": "m_Name"},
		{"op": "add_component", "component": "TriggerZone"}, {"op": "add_component", "object": "Turret", "component": "BoxCollider", "from": "Tank"},
		{"op": "remove_component", "component": "BoxCollider"}, {"op": "remove_component", "object": "Turret", "component": "Turret", "force": true},
		{"op": "set", "object": "Turret", "property": "m_Name", "value": "B"}, {"op": "set", "object": "Muzzle", "property": "m_IsActive", "value": false},
		{"op": "set", "object": "Turret", "component": "Turret", "property": "muzzle", "value": "Tank"}]`)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.SplitAfter(string(data), "\n")
	for i := range lines {
		damaged := snapshot.With(map[string][]byte{path: []byte(strings.Join(slices.Concat(lines[:i], lines[i+1:]), ""))})
		for _, op := range ops {
			ed, err := open(t.Context(), damaged, path)
			if err != nil {
				break
			}
			func() {
				defer func() {
					if cause := recover(); cause != nil {
						t.Errorf("%s without line %d, %q: %v", op.Op, i+1, lines[i], cause)
					}
				}()
				if ed.apply(op) != nil {
					return
				}
				if difference := differenceFromRebuilt(ed); difference != "" {
					t.Errorf("%s without line %d, %q: %s", op.Op, i+1, lines[i], difference)
				}
			}()
		}
	}
}
