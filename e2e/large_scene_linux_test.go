package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// The large scene has many roots with a few children each, and a few roots with very many. Every third child is a prefab instance.
const (
	largeScene        = "Assets/Scenes/Large.unity"
	areas, areaSize   = 4000, 5
	crowds, crowdSize = 4, 3400
)

const (
	largeHeader = "  m_ObjectHideFlags: 0\n  m_CorrespondingSourceObject: {fileID: 0}\n  m_PrefabInstance: {fileID: 0}\n  m_PrefabAsset: {fileID: 0}\n"
	largeObject = "--- !u!1 &%[1]d\nGameObject:\n" + largeHeader + `  serializedVersion: 6
  m_Component:
  - component: {fileID: %[2]d}
  - component: {fileID: %[3]d}
  m_Layer: 0
  m_Name: %[4]s
  m_TagString: Untagged
  m_Icon: {fileID: 0}
  m_NavMeshLayer: 0
  m_StaticEditorFlags: 0
  m_IsActive: 1
--- !u!4 &%[2]d
Transform:
` + largeHeader + `  m_GameObject: {fileID: %[1]d}
  serializedVersion: 2
  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}
  m_LocalPosition: {x: 12.5, y: 0, z: -3.25}
  m_LocalScale: {x: 1, y: 1, z: 1}
  m_ConstrainProportionsScale: 0
  m_Children:%[5]s
  m_Father: {fileID: %[6]d}
  m_LocalEulerAnglesHint: {x: 0, y: 0, z: 0}
--- !u!65 &%[3]d
BoxCollider:
` + largeHeader + `  m_GameObject: {fileID: %[1]d}
  m_Material: {fileID: 0}
  m_IncludeLayers:
    serializedVersion: 2
    m_Bits: 0
  m_ExcludeLayers:
    serializedVersion: 2
    m_Bits: 0
  m_LayerOverridePriority: 0
  m_IsTrigger: 0
  m_ProvidesContacts: 0
  m_Enabled: 1
  serializedVersion: 3
  m_Size: {x: 1, y: 1, z: 1}
  m_Center: {x: 0, y: 0, z: 0}
`
	turretGUID, turretObject, turretTransform = "a8ebbb1692633a3331d6a9d8257ae013", 8747482970611822106, 8101634710008968665

	largeOverride = "    - target: {fileID: %d, guid: " + turretGUID + ", type: 3}\n      propertyPath: %s\n      value: %s\n      objectReference: {fileID: 0}\n"
	largeInstance = `--- !u!1001 &%[1]d
PrefabInstance:
  m_ObjectHideFlags: 0
  serializedVersion: 2
  m_Modification:
    serializedVersion: 3
    m_TransformParent: {fileID: %[3]d}
    m_Modifications:
%[4]s    m_RemovedComponents: []
    m_RemovedGameObjects: []
    m_AddedGameObjects: []
    m_AddedComponents: []
  m_SourcePrefab: {fileID: 100100000, guid: ` + turretGUID + `, type: 3}
--- !u!4 &%[2]d stripped
Transform:
  m_CorrespondingSourceObject: {fileID: 8101634710008968665, guid: ` + turretGUID + `, type: 3}
  m_PrefabInstance: {fileID: %[1]d}
  m_PrefabAsset: {fileID: 0}
`
)

func largeChildName(root string, i int) string { return fmt.Sprintf("%s item %d", root, i) }

func isLargeInstance(child int) bool { return child%3 == 2 }

func largeSceneText() string {
	var scene, roots, placement strings.Builder
	scene.WriteString("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n")
	for path := range strings.FieldsSeq(`m_LocalPosition.x m_LocalPosition.y m_LocalPosition.z m_LocalRotation.w m_LocalRotation.x m_LocalRotation.y
		m_LocalRotation.z m_LocalEulerAnglesHint.x m_LocalEulerAnglesHint.y m_LocalEulerAnglesHint.z`) {
		fmt.Fprintf(&placement, largeOverride, int64(turretTransform), path, "1")
	}
	const step = 50_000 // between fileIDs, which so span the range that new ones come from
	id := 0
	addRoot := func(name string, children int) {
		id += step
		root, list := id, strings.Builder{}
		for i := range children {
			fmt.Fprintf(&list, "\n  - {fileID: %d}", root+(i+1)*step+1)
		}
		fmt.Fprintf(&scene, largeObject, root, root+1, root+2, name, list.String(), 0)
		fmt.Fprintf(&roots, "  - {fileID: %d}\n", root+1)
		for i := range children {
			if id += step; isLargeInstance(i) {
				overrides := placement.String() + fmt.Sprintf(largeOverride, int64(turretObject), "m_Name", largeChildName(name, i))
				fmt.Fprintf(&scene, largeInstance, id, id+1, root+1, overrides)
			} else {
				fmt.Fprintf(&scene, largeObject, id, id+1, id+2, largeChildName(name, i), " []", root+1)
			}
		}
	}
	for i := range areas {
		addRoot(fmt.Sprint("Area", i), areaSize)
	}
	for i := range crowds {
		addRoot(fmt.Sprint("Crowd", i), crowdSize)
	}
	return scene.String() + "--- !u!1660057539 &9223372036854775807\nSceneRoots:\n  m_ObjectHideFlags: 0\n  m_Roots:\n" + roots.String()
}

// mixedOps has each kind in turn, each on an object of its own. Every third is in a crowd, and every seventh goes by its name alone.
func mixedOps(count int) (ops []input) {
	random := rand.New(rand.NewPCG(1, 1))
	order := random.Perm(min(areas, crowdSize))
	for i := range count {
		root, child := fmt.Sprint("Area", order[i]), random.IntN(areaSize)
		if i%3 == 0 {
			root, child = fmt.Sprint("Crowd", i%crowds), order[i]
		}
		object, component := root+"/"+largeChildName(root, child), "BoxCollider"
		if i%7 == 0 {
			object = largeChildName(root, child)
		}
		if isLargeInstance(child) {
			component = "MeshRenderer"
		}
		ops = append(ops, []input{
			{"op": "set", "object": object, "component": "Transform", "property": "m_LocalPosition", "value": []int{i, 2, 3}},
			{"op": "set", "object": object, "property": "m_Name", "value": fmt.Sprint("Renamed", i)},
			{"op": "create", "name": fmt.Sprint("Made", i), "parent": root, "index": 1},
			{"op": "create", "name": fmt.Sprint("Root", i)},
			{"op": "duplicate", "object": object},
			{"op": "reparent", "object": object, "parent": fmt.Sprint("Area", order[count+i])},
			{"op": "delete", "object": object},
			{"op": "instantiate", "prefab": tankPrefab, "name": fmt.Sprint("Placed", i), "parent": root},
			{"op": "add_component", "object": object, "component": "SphereCollider"},
			{"op": "remove_component", "object": object, "component": component},
		}[i%10])
	}
	return ops
}

// cost is the CPU time and the peak memory of each run of a command.
type cost struct {
	times []time.Duration
	peak  int
}

func (c *cost) measure(w *world, stdin any, args ...string) {
	data, err := json.Marshal(stdin)
	must(w.t, err)
	w.stdin = string(data)
	cmd := w.metered(args...)
	if said, err := cmd.CombinedOutput(); err != nil {
		w.t.Fatalf("cc4u %q: %v\n%.2000s", args, err, said)
	}
	c.times, c.peak = append(c.times, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()), max(c.peak, w.peak())
}

// The aims are a set at most 2 ×show, a thousand operations at most 3 ×set, and memory at most 8 ×file.
func BenchmarkEditOfALargeScene(b *testing.B) {
	w, text, ops := exampleWorld(b), largeSceneText(), mixedOps(1000)
	w.write(largeScene+".meta", "fileFormatVersion: 2\nguid: 5ce9e5ce9e5ce9e5ce9e5ce9e5ce9e00\n")
	var show, set, mixed cost
	for b.Loop() {
		w.write(largeScene, text)
		show.measure(w, nil, "show", largeScene)
		set.measure(w, ops[:1], "edit", largeScene)
		w.write(largeScene, text)
		mixed.measure(w, ops, "edit", largeScene)
	}
	equal(b, "prefabs placed", strings.Count(w.read(largeScene), "value: Placed"), 100)
	b.ReportMetric(float64(len(text))/(1<<20), "MB")
	b.ReportMetric(median(show.times).Seconds()*1000, "show-cpu-ms")
	b.ReportMetric(float64(median(set.times))/float64(median(show.times)), "set×show")
	b.ReportMetric(float64(median(mixed.times))/float64(median(set.times)), "1000×set")
	b.ReportMetric(float64(set.peak)/float64(len(text)), "set-memory×file")
	b.ReportMetric(float64(mixed.peak)/float64(len(text)), "1000-memory×file")
	b.ReportMetric(0, "ns/op")
}

// The aim is a merge at most 4 ×show.
func BenchmarkMergeOfALargeScene(b *testing.B) {
	w, ops := exampleWorld(b), mixedOps(1000)
	w.write(largeScene+".meta", "fileFormatVersion: 2\nguid: 5ce9e5ce9e5ce9e5ce9e5ce9e5ce9e00\n")
	w.write(largeScene, largeSceneText())
	side := func(ops []input) string {
		list, err := json.Marshal(ops)
		must(b, err)
		return strings.Trim(string(list), "[]")
	}
	w.sides(largeScene, side(ops[:200]), side(ops[200:400]))
	var show, merge cost
	for b.Loop() {
		show.measure(w, nil, "show", largeScene)
		merge.measure(w, nil, "merge", w.path("~/base"), w.path("~/ours"), w.path("~/theirs"), "-o", w.path("~/merged"))
	}
	equal(b, "prefabs placed", strings.Count(w.read("~/merged"), "value: Placed"), 40)
	b.ReportMetric(float64(median(merge.times))/float64(median(show.times)), "merge×show")
	b.ReportMetric(float64(merge.peak)/float64(len(w.read("~/base"))), "memory×file")
	b.ReportMetric(0, "ns/op")
}
