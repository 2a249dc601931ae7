package scene

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"cc4u/internal/unity/yaml"
)

// files is a project in which a file's GUID is its name without the extension.
type files map[string]string

func (f files) PathOf(guid string) (string, bool) {
	for path := range f {
		if strings.HasPrefix(path, guid+".") {
			return path, true
		}
	}
	return "", false
}

func (f files) Parse(path string) (*yaml.File, error) {
	if text, ok := f[path]; ok {
		return yaml.Parse(path, text)
	}
	return nil, fs.ErrNotExist
}

func doc(class int, id any, body string, args ...any) string {
	return fmt.Sprintf("--- !u!%d &%v\n%s\n", class, id, fmt.Sprintf(body, args...))
}

// object is a GameObject with the given ID, and a Transform with the next.
func object(id int, name string, father int, children ...int) string {
	var refs []string
	for _, child := range children {
		refs = append(refs, fmt.Sprintf("{fileID: %d}", child))
	}
	return doc(1, id, "GameObject:\n  m_Component:\n  - component: {fileID: %d}\n  m_Name: %s", id+1, name) +
		doc(4, id+1, "Transform:\n  m_GameObject: {fileID: %d}\n  m_Children: [%s]\n  m_Father: {fileID: %d}", id, strings.Join(refs, ", "), father)
}

func instance(id int, source string, parent int, rest ...string) string {
	return doc(1001, id, "PrefabInstance:\n  m_SourcePrefab: {fileID: 100100000, guid: %s}\n  m_Modification:\n    m_TransformParent: {fileID: %d}\n    m_Modifications:\n%s",
		source, parent, strings.Join(rest, "\n"))
}

func override(target int64, property, value string) string {
	return fmt.Sprintf("    - target: {fileID: %d, guid: x}\n      propertyPath: %s\n      value: %s\n      objectReference: {fileID: 0}", target, property, value)
}

//nolint:unparam // the IDs are clearer where they are used
func stripped(id, instance int, source int64) string {
	return doc(4, fmt.Sprint(id, " stripped"), "X:\n  m_CorrespondingSourceObject: {fileID: %d, guid: x}\n  m_PrefabInstance: {fileID: %d}", source, instance)
}

func load(t *testing.T, f files, path string) *Asset {
	t.Helper()
	asset, err := NewLoader(f).Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return asset
}

func paths(a *Asset) string {
	var all []string
	for o := range a.Objects() {
		all = append(all, o.Path())
	}
	return strings.Join(all, " ")
}

func TestHierarchies(t *testing.T) {
	gun := object(10, "Gun", 0, 21, 31) + object(20, "Sight", 11) + object(30, "Grip", 11)
	for name, c := range map[string]struct{ scene, want string }{
		"children as listed": {object(10, "A", 0, 31, 21) + object(20, "B", 11) + object(30, "B", 11, 41) + object(40, "C", 31), "A A/B A/B/C A/B[2]"},
		"SceneRoots": {object(10, "A", 0) + instance(5, "gun", 0) + object(20, "B", 0) +
			doc(ClassSceneRoots, 9, "SceneRoots:\n  m_Roots:\n  - {fileID: 21}\n  - {fileID: 5}\n  - {fileID: 11}"), "B Gun Gun/Sight Gun/Grip A"},
		"m_RootOrder": {object(10, "A", 0) + "  m_RootOrder: 2\n" + instance(5, "gun", 0, override(11, "m_RootOrder", "1")) + object(20, "B", 0) + "  m_RootOrder: 0\n",
			"B Gun Gun/Sight Gun/Grip A"},
		"removed and inserted": {instance(5, "gun", 0, "    m_RemovedGameObjects: [{fileID: 20, guid: x}]", "    m_AddedGameObjects:\n    - insertIndex: 0\n      addedObject: {fileID: 101}") +
			stripped(7, 5, 11) + object(100, "Laser", 7), "Gun Gun/Laser Gun/Grip"},
		"through a nested prefab": {instance(64, "tank", 0, override(DerivedID(128, 20), "m_Name", "Scope")), "Tank Tank/Gun Tank/Gun/Scope Tank/Gun/Grip"},
		"a model":                 {instance(5, "rock", 0, override(modelRootID, "m_Name", "Boulder")) + stripped(7, 5, 12345) + object(100, "Moss", 7), "Boulder Boulder/Moss"},
		"a lost prefab":           {instance(5, "gone", 0), "Prefab gone"},
		"a prefab cycle":          {instance(5, "ping", 0), "Ping Ping/Pong Ping/Pong/ping"},
		"a ring of parents":       {object(10, "A", 21) + object(20, "B", 11) + object(30, "C", 31), "A A/B C"},
		"an instance in itself":   {instance(5, "gun", 7) + stripped(7, 5, 21), "Gun Gun/Sight Gun/Grip"},
		"before 2018.3":           {strings.NewReplacer("PrefabInstance:", "Prefab:", "m_SourcePrefab", "m_ParentPrefab").Replace(instance(5, "gun", 0)), "Gun Gun/Sight Gun/Grip"},
	} {
		asset := load(t, files{
			"s.unity": c.scene, "gun.prefab": gun, "rock.fbx": "",
			"tank.prefab": object(10, "Tank", 0) + instance(128, "gun", 11),
			"ping.prefab": object(10, "Ping", 0) + instance(64, "pong", 11),
			"pong.prefab": object(10, "Pong", 0) + instance(128, "ping", 11),
		}, "s.unity")
		if got := paths(asset); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestOverrides(t *testing.T) {
	base := object(10, "Gun", 0) + doc(114, 12, `MonoBehaviour:
  m_GameObject: {fileID: 10}
  self: {fileID: 11}
  list:
  - {x: 1, y: 2}
  packed: 0100000002000000
  references:
    RefIds:
    - rid: 77
      data:
        power: 1`)
	asset := load(t, files{"gun.prefab": base, "s.unity": stripped(7, 64, 11) + instance(64, "gun", 0,
		override(12, "list.Array.data[1].y", "5"), override(12, "list.Array.size", "2"), override(12, "list.Array.data[9].y", "leftover"),
		override(12, "packed.Array.data[1]", "3"), override(12, "'managedReferences[77].power'", "9"), override(12, "added.later", `"\u4F60"`),
		override(12, "huge.Array.size", "2000000000"), override(999, "stale", "1"),
	)}, "s.unity")
	properties := asset.Roots[0].Components[1].Properties()
	for path, want := range map[string]string{"list[0].y": "2", "list[1].x": "1", "list.Array.data[1].y": "5", "list[2].y": "", "managedReferences[77].power": "9", "added.later": "你"} {
		if got := properties.Follow(ParsePath(path)).String(); got != want {
			t.Errorf("%s = %q, want %q", path, got, want)
		}
	}
	got := fmt.Sprintln(properties.Get("self").Ref.ID, properties.Get("packed.Array.data[1]"), properties.Get("list").Changed(), properties.Get("self").Changed(), len(asset.Instances[0].Stale))
	if want := "7 3 true false 1\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFind(t *testing.T) {
	asset := load(t, files{"s.unity": object(10, "a/b", 0) + object(20, "X", 11) + object(30, "X", 11) + object(40, "Y", 31) + object(50, "Y", 0)}, "s.unity")
	for address, want := range map[string]string{
		"a/b/X": "20", "a/b/X[1]": "20", "a/b/X[2]/Y": "40", "Y": "50", "x[2]/y": "40", "#31": "31",
		"y": "fits 2 objects", "a/b/Z": "no object", "#5": "nothing with the fileID",
	} {
		e, err := asset.Find(address)
		if got := fmt.Sprint(err); (err == nil && fmt.Sprint(e.ID) != want) || (err != nil && !strings.Contains(got, want)) {
			t.Errorf("%s: %v, %v; want %s", address, e, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	deep, chain := "", files{}
	for i := range MaxHierarchyDepth + 1 {
		deep += object(2*i+2, "A", 2*i+1)
	}
	for i := range MaxPrefabNesting + 5 {
		chain[fmt.Sprint("p", i, ".prefab")] = instance(5, fmt.Sprint("p", i+1), 0)
	}
	var big, many strings.Builder
	big.WriteString(object(2, "Root", 0))
	for i := range 2000 {
		big.WriteString(object(2*i+4, "A", 3))
		many.WriteString(instance(i+1, "big", 0))
	}
	for want, f := range map[string]files{
		"objects nest deeper": {"p0.prefab": deep}, "prefabs nest deeper": chain, "more than the limit": {"p0.prefab": many.String(), "big.prefab": big.String()},
	} {
		if _, err := NewLoader(f).Load("p0.prefab"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
