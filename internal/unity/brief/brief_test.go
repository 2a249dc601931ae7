package brief_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cc4u/internal/unity/brief"
	"cc4u/internal/unity/corpustest"
	"cc4u/internal/unity/project"
)

func settings(fields string) string {
	return "\uFEFF%YAML 1.1\r\n%TAG !u! tag:unity3d.com,2011:\r\n--- !u!30 &1\r\nSettings:\r\n  " + strings.ReplaceAll(fields, "\n", "\r\n  ") + "\r\n"
}

func briefOf(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return brief.Of(&project.Project{Root: root})
}

func TestExample(t *testing.T) {
	p, err := project.Find("../../../examples")
	if err != nil {
		t.Fatal(err)
	}
	const want = "Unity version: 6000.0.32f1\nAssemblies: Arena\nBuild scenes: Assets/Scenes/Arena.unity\n" +
		"Main files: Assets/Scenes/Arena.unity, Assets/Prefabs/EnemyTank.prefab, Assets/Prefabs/Tank.prefab, Assets/Prefabs/Turret.prefab, " +
		"Assets/Scripts/PlayerDriver.cs, Assets/Scripts/Tank.cs, Assets/Scripts/TankStats.cs, Assets/Scripts/TriggerZone.cs, Assets/Scripts/Turret.cs, " +
		"Assets/Data/LightTank.asset, Assets/Materials/Crimson.mat, Assets/Materials/Olive.mat"
	if got := brief.Of(p); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestFacts(t *testing.T) {
	const (
		graphics, quality, player = "ProjectSettings/GraphicsSettings.asset", "ProjectSettings/QualitySettings.asset", "ProjectSettings/ProjectSettings.asset"
		manifest                  = "Packages/manifest.json"
		urp                       = `{"dependencies": {"com.unity.render-pipelines.universal": "17.0.3", "com.unity.ide.rider": "3.0.0", "a.b": "https://user:secret@example.com/b.git"}}`
		packages                  = "\nPackages: render-pipelines.universal 17.0.3, a.b"
	)
	none := settings("m_CustomRenderPipeline: {fileID: 0}")
	assigned := settings("m_QualitySettings:\n- customRenderPipeline: {fileID: 11400000, guid: 0123456789abcdef0123456789abcdef, type: 2}")
	for name, test := range map[string]struct {
		files map[string]string
		want  string
	}{
		"installed but unused":   {map[string]string{graphics: none, manifest: urp}, "Render pipeline: built-in" + packages},
		"set by a quality level": {map[string]string{graphics: none, quality: assigned, manifest: urp}, "Render pipeline: URP" + packages},
		"both inputs":            {map[string]string{player: settings("activeInputHandler: 2")}, "Input: both the Input System package and UnityEngine.Input"},
		"disabled scene": {
			map[string]string{"ProjectSettings/EditorBuildSettings.asset": settings("m_Scenes:\n- enabled: 0\n  path: A.unity\n- enabled: 1\n  path: \"\\u573A.unity\"")},
			"Build scenes: 场.unity",
		},
		"ignored folder":     {map[string]string{"Assets/Samples~/A.asmdef": "", "Packages/p/B.ASMDEF": ""}, "Assemblies: B"},
		"binary and damaged": {map[string]string{graphics: "\x00\x01", player: "", manifest: "{"}, ""},
	} {
		if got := briefOf(t, test.files); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestLargeProjectIsCut(t *testing.T) {
	files := map[string]string{}
	var scenes, packages []string
	for i := range 150 {
		files[fmt.Sprintf("Assets/Part%d/Game.Part%d.asmdef", i, i)] = ""
		scenes = append(scenes, fmt.Sprintf("- enabled: 1\n  path: Assets/Level%d.unity", i))
		packages = append(packages, fmt.Sprintf(`"com.example.part%d": "1.0.0"`, i))
	}
	files["ProjectSettings/EditorBuildSettings.asset"] = settings("m_Scenes:\n" + strings.Join(scenes, "\n"))
	files["Packages/manifest.json"] = `{"dependencies": {` + strings.Join(packages, ",") + `}}`
	if got := briefOf(t, files); len(got) > 1500 || strings.Count(got, " more)") != 3 || !strings.Contains(got, "top folders only") {
		t.Errorf("%d bytes:\n%s", len(got), got)
	}
}

func BenchmarkCorpus(b *testing.B) {
	for _, root := range corpustest.Roots(b) {
		p := &project.Project{Root: root}
		b.Run(filepath.Base(p.Root), func(b *testing.B) {
			var text string
			for b.Loop() {
				text = brief.Of(p)
			}
			b.Logf("%d bytes:\n%s", len(text), text)
		})
	}
}
