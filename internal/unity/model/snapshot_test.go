package model_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

const (
	arena      = "Assets/Scenes/Arena.unity"
	tankPrefab = "Assets/Prefabs/Tank.prefab"
	tankScript = "Assets/Scripts/Tank.cs"
)

func example(t *testing.T) *model.Snapshot {
	t.Helper()
	s, err := model.Scan(t.Context(), &project.Project{Root: "../../../examples"})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func replaced(t *testing.T, s *model.Snapshot, path, old, replacement string) *model.Snapshot {
	t.Helper()
	text := string(must(s.ReadFile(path)))
	if !strings.Contains(text, old) {
		t.Fatalf("%s has no %q", path, old)
	}
	return s.With(map[string][]byte{path: []byte(strings.ReplaceAll(text, old, replacement))})
}

func playersTank(s *model.Snapshot) *scene.Element {
	for o := range must(s.Load(arena)).Objects() {
		for _, c := range o.Components {
			if o.Name == "Player" && c.Type == "Tank" {
				return c
			}
		}
	}
	panic("the player has no Tank")
}

func TestAnAssetFollowsItsPrefabAndIsNotParsedAgain(t *testing.T) {
	before := example(t)
	old := playersTank(before)
	after := replaced(t, before, tankPrefab, "  health: 100", "  health: 7")
	now := playersTank(after)
	if was, is := old.Properties().Get("health").Text, now.Properties().Get("health").Text; was != "100" || is != "7" {
		t.Errorf("health was %s and is %s", was, is)
	}
	if old.Asset().File != now.Asset().File {
		t.Error("the unchanged scene was parsed again")
	}
}

func TestAParsedFileIsNeitherParsedNorCopied(t *testing.T) {
	before := example(t)
	draft := must(yaml.Parse(arena, string(must(before.ReadFile(arena)))+"--- !u!1 &5\nGameObject:\n  m_Name: New\n"))
	after := before.WithParsed(draft)
	if must(after.Load(arena)).File != draft || &must(after.ReadFile(arena))[0] != &project.Bytes(draft.Text)[0] {
		t.Error("the snapshot has a file of its own")
	}
	if must(before.Load(arena)).Element(5) != nil {
		t.Error("the earlier snapshot changed")
	}
}

func TestTagManager(t *testing.T) {
	const path = "ProjectSettings/TagManager.asset"
	s := example(t).With(map[string][]byte{path: []byte("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!78 &1\nTagManager:\n" +
		"  tags:\n  - \"\\u654C\"\n  - \n  layers:\n  - Default\n  - \n  - \n  - Ground\n" +
		"  m_SortingLayers:\n  - name: Back\n    uniqueID: 4294967295\n  - name: Default\n    uniqueID: 0\n")})
	m := s.TagManager()
	ground, _ := m.Layer("Ground")
	if _, unnamed := m.Layer(""); !m.Complete || unnamed || ground != 3 || m.Layers[5] != "UI" || !slices.Equal(m.Tags[6:], []string{"GameController", "敌"}) ||
		!slices.Equal(m.SortingLayers, []model.SortingLayer{{"Back", -1}, {"Default", 0}}) {
		t.Errorf("got %+v", m)
	}
	if m := s.With(map[string][]byte{path: nil}).TagManager(); m.Complete || len(m.Tags) != 7 || m.SortingLayers[0].Name != "Default" {
		t.Errorf("with no settings, got %+v", m)
	}
}

func TestTypesFollowTheirScripts(t *testing.T) {
	before := example(t)
	after := replaced(t, before, tankScript, "float speed", "Vector2 speed")
	if was, is := before.TypeOf(playersTank(before)).Field("speed").Type, after.TypeOf(playersTank(after)).Field("speed").Type; was.Name != "float" || is.Name != "Vector2" {
		t.Errorf("speed was a %s and is a %s", was, is)
	}
	if changed := after.ChangedScripts(before); !slices.Equal(changed, []string{tankScript}) {
		t.Errorf("the changed scripts are %q", changed)
	}
}

func TestADerivedIndexAgreesWithAFreshSearch(t *testing.T) {
	before := example(t)
	olive, _ := before.GUIDOf("Assets/Materials/Olive.mat")
	old := must(before.Index(t.Context()))
	madeUp := strings.Repeat("5e", 16)
	after := replaced(t, before, tankPrefab, olive, madeUp).With(map[string][]byte{arena: nil})
	index := must(after.Index(t.Context()))
	guids := []string{madeUp}
	for _, e := range before.OwnEntries() {
		guids = append(guids, e.GUID)
	}
	for _, guid := range guids {
		if got, want := index.Users(guid), must(after.Users(t.Context(), model.Assets(guid))).Files; !slices.Equal(got, want) {
			t.Errorf("%s is used by %q, want %q", guid, got, want)
		}
	}
	if !slices.Contains(old.Users(olive), tankPrefab) || !slices.Equal(index.NewlyReferred(old), []string{madeUp}) {
		t.Errorf("before, %q used the material; new are %q", old.Users(olive), index.NewlyReferred(old))
	}
}

func TestAPassLeavesNothingInTheSnapshot(t *testing.T) {
	s := example(t)
	asset := must(must(s.NewReader(model.ManyPrefabs).Open(arena)).Asset())
	text := weak.Make(asset.File)
	prefab := weak.Make(asset.Instances[0].Source.File)
	runtime.GC()
	if text.Value() != nil || prefab.Value() != nil {
		t.Error("a file is still in memory")
	}
	runtime.KeepAlive(s)
}

func TestLiteralsFollowChanges(t *testing.T) {
	const script = "Assets/Scripts/Names.cs"
	named := func(s *model.Snapshot) (names []string) {
		for _, l := range must(s.Literals(t.Context(), model.ChildPath, model.LayerName)) {
			names = append(names, l.Text)
		}
		return names
	}
	s := example(t)
	old := named(s)
	next := s.With(map[string][]byte{script: []byte(`class Names { void M() {
		transform.Find("Arm"); GameObject.Find("Sun"); Shader.Find("Lit"); LayerMask.GetMask("UI", "Water"); Mine.GetMask("No"); } }`)})
	if got := named(next); !slices.Equal(got, append([]string{"Arm", "UI", "Water"}, old...)) {
		t.Errorf("got %q", got)
	}
	if got := named(next.With(map[string][]byte{script: nil})); !slices.Equal(got, old) {
		t.Errorf("after its removal: %q", got)
	}
}
