package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

const (
	diffArena = "Assets/Scenes/Arena.unity"
	diffTank  = "Assets/Prefabs/Tank.prefab"
	diffStats = "Assets/Data/LightTank.asset"
	diffOlive = "Assets/Materials/Olive.mat"
)

// diffRepo is the example project, committed.
type diffRepo struct{ *world }

func diffWorld(t *testing.T, replies ...reply) diffRepo {
	r := diffRepo{exampleWorld(t, replies...)}
	r.env["GIT_CONFIG_NOSYSTEM"] = "1"
	r.git("init", "-q")
	r.commit()
	return r
}

func (r diffRepo) git(args ...string) string {
	r.t.Helper()
	cmd := exec.CommandContext(r.t.Context(), "git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir, cmd.Env = r.dir, r.command().Env
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %q: %v\n%s", args, err, out)
	}
	return string(out)
}

func (r diffRepo) commit() {
	r.git("add", "-A")
	r.git("commit", "-qm", "Save")
}

// change replaces the first match of a pattern in which a dot matches line breaks too.
func (r diffRepo) change(file, pattern, replacement string) {
	r.t.Helper()
	text, re := r.read(file), regexp.MustCompile("(?s)"+pattern)
	match := re.FindStringSubmatchIndex(text)
	if match == nil {
		r.t.Fatalf("%s has no %s", file, pattern)
	}
	r.write(file, text[:match[0]]+string(re.ExpandString(nil, replacement, text, match))+text[match[1]:])
}

func (r diffRepo) guid(file string) string { return strings.Fields(r.read(file + ".meta"))[3] }

// id is the fileID of the first document that holds text.
func (r diffRepo) id(file, text string) int64 {
	parsed, err := yaml.Parse(file, r.read(file))
	must(r.t, err)
	return parsed.DocumentAt(strings.Index(parsed.Text, text)).ID
}

// transform is the fileID of the Transform of one of the scene's own objects.
func (r diffRepo) transform(name string) int64 { return r.id(diffArena, "m_Name: "+name) + 1 }

// override gives the scene's Player more overrides, as pairs of a property and a value.
func (r diffRepo) override(target int64, pairs ...string) {
	for pair := range slices.Chunk(pairs, 2) {
		r.change(diffArena, `(propertyPath: speed.*?\}\n)`, fmt.Sprintf(
			"$1    - target: {fileID: %d, guid: %s, type: 3}\n      propertyPath: %s\n      value: %s\n      objectReference: {fileID: 0}\n",
			target, r.guid(diffTank), pair[0], pair[1]))
	}
}

func (r diffRepo) addObject(id int64, name string, parent int64) {
	r.write(diffArena, r.read(diffArena)+fmt.Sprintf(
		"--- !u!1 &%d\nGameObject:\n  m_Component:\n  - component: {fileID: %d}\n  m_Name: %s\n"+
			"--- !u!4 &%[2]d\nTransform:\n  m_GameObject: {fileID: %[1]d}\n  m_Father: {fileID: %[4]d}\n", id, id+1, name, parent))
}

func (r diffRepo) move(from, to string) {
	r.git("mv", from, to)
	r.git("mv", from+".meta", to+".meta")
}

func (r diffRepo) reports(lines ...string) {
	r.t.Helper()
	if got, want := r.run("diff").stdout, strings.Join(lines, "\n")+"\n"; got != want {
		r.t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestDiffReportsAPrefabsChangeOnce(t *testing.T) {
	r := diffWorld(t)
	r.reports("No changes.")
	r.change(diffTank, "m_Mass: 1", "m_Mass: 2")
	r.change(diffTank, `turret: \{.*?\}`, "turret: {fileID: 0}")
	r.change(diffArena, `message: ".*?"`, `message: "\u4F60\u597D\e[2J"`)
	r.reports(diffTank, "  Tank/Rigidbody m_Mass 1 -> 2", "  Tank/Tank turret Tank/Turret (Turret) -> None",
		diffArena, `  RepairPad/TriggerZone message 坦克已修复 -> "你好\x1b[2J"`)

	report := decode[struct{ Changes []diff.Change }](t, r.run("diff", "--json", diffTank).stdout)
	equal(t, "changes", len(report.Changes), 2)
	equal(t, "change", report.Changes[0], diff.Change{File: diffTank, Kind: "changed", Object: "Tank", Component: "Rigidbody", Property: "m_Mass", Old: "1", New: "2"})
}

func TestDiffIgnoresLayout(t *testing.T) {
	r := diffWorld(t)
	documents := strings.Split(r.read(diffArena), "--- ")
	slices.Reverse(documents[1:])
	text := strings.ReplaceAll(strings.Join(documents, "--- "), ", type: 3}", ",\n        type: 3}")
	r.write(diffArena, "\uFEFF"+strings.ReplaceAll(text, "\n", "\r\n"))
	r.write("Assets/Scripts/Tank.cs", strings.ReplaceAll(r.read("Assets/Scripts/Tank.cs"), "\n", "\r\n"))
	r.reports("No changes.")
	equal(t, "JSON", r.run("diff", "--json").stdout, "{\n  \"changes\": []\n}\n")
}

func TestDiffHierarchy(t *testing.T) {
	r := diffWorld(t)
	wave1, wave2, camera := r.transform("Wave1"), r.transform("Wave2"), r.transform("Main Camera")
	r.change(diffArena, fmt.Sprintf(`m_TransformParent: \{fileID: %d\}`, wave1), fmt.Sprintf("m_TransformParent: {fileID: %d}", wave2))
	r.change(diffArena, "m_Name: Ground", "m_Name: Floor")
	r.change(diffArena, fmt.Sprintf(`m_Roots:\n(  - \{fileID: %d\}\n)(.*)`, camera), "m_Roots:\n$2$1")
	r.change(diffArena, `--- !u!81 .*?(--- )`, "$1")
	r.addObject(10, "Fort", 0)
	r.addObject(20, "Gate", 11)
	changes := []string{
		"  Main Camera reordered: position 1 -> 7", "  Floor renamed from Ground", "  Enemy moved under Wave2 from Wave1",
		"  Fort added (1 object below)", "  Main Camera/AudioListener removed",
	}
	r.reports(append([]string{diffArena}, changes...)...)

	r.commit()
	r.change(diffArena, `--- !u!1 &10\n.*`, "")
	r.reports(diffArena, "  Fort removed (1 object below)")
}

func TestDiffOverrides(t *testing.T) {
	r := diffWorld(t)
	r.override(r.id(diffTank, "m_Mass"), "m_Mass", "2", "m_Drag", "0")
	r.override(77, "gone", "1")
	r.change(diffArena, `    - target: [^\n]*\n      propertyPath: speed.*?\}\n`, "")
	r.change(diffArena, `(m_Name\n      value:) Player`, "$1 Hero")
	r.change(diffArena, `(propertyPath: m_Mass.*?m_RemovedComponents:) \[\]`,
		fmt.Sprintf("$1\n    - {fileID: %d, guid: %s, type: 3}", r.id(diffTank, "BoxCollider"), r.guid(diffTank)))
	out := r.run("diff").stdout
	contains(t, out, "Hero renamed from Player\n", "Hero/Rigidbody m_Mass 1 -> 2 (overridden)\n", "Hero/Rigidbody m_Drag 0 -> 0 (overridden)\n",
		"Hero/#77 gone overridden: 1 (not in Tank.prefab)\n", "Hero/Tank speed 8 -> 5 (reverted)\n", "Player/BoxCollider removed (override)\n")
	equal(t, "lines", strings.Count(out, "\n"), 7)
}

func TestDiffOverriddenArray(t *testing.T) {
	r := diffWorld(t)
	script := r.id(diffTank, "health")
	r.change(diffTank, "  health:", "  crew:\n  - Ann\n  - Bo\n  health:")
	r.commit()
	r.override(script, "crew.Array.size", "3", "crew.Array.data[0]", "Cy", "crew.Array.data[1]", "Ann", "crew.Array.data[2]", "Bo")
	r.reports(diffArena, "  Player/Tank crew[0] added: Cy (override)")
}

func TestDiffInsideAModel(t *testing.T) {
	r := diffWorld(t)
	r.override(55, "m_CastShadows", "1")
	guid := r.guid(diffTank)
	r.move(diffTank, "Assets/Prefabs/Tank.fbx")
	r.commit()
	r.change(diffArena, `(fileID: 55, guid: `+guid+`.*?value:) 1`, "$1 0")
	r.reports(diffArena, "  Player/#55 m_CastShadows 1 -> 0 (inside Tank.fbx)")
}

func TestDiffFollowsStrippedDocuments(t *testing.T) {
	r := diffWorld(t)
	r.change(diffArena, `--- !u!114 &\d+ stripped.*?(--- )`, "$1")
	contains(t, r.run("diff").stdout, "RepairPad/TriggerZone onEnter[0].m_Target Player (Tank) -> Missing #")
}

func TestDiffValues(t *testing.T) {
	r := diffWorld(t)
	r.change(diffStats, "  gears:\n", "  gears:\n  - label: Reverse\n    speedFactor: -1\n")
	r.change(diffStats, "speedFactor: 1.5", "speedFactor: 2")
	r.change(diffOlive, "    - _BumpScale", "    - _Alpha: 1\n    - _BumpScale")
	r.change(diffOlive, `_Color: \{r: 0.35`, "_Color: {r: 1")
	r.change(diffArena, "m_Fog: 0", "m_Fog: 1")
	r.change(diffArena, "m_IntArgument: 25", "m_IntArgument: 50")
	r.reports(
		diffStats, "  LightTank/TankStats gears[0] added: {label: Reverse, speedFactor: -1}", "  LightTank/TankStats gears[3].speedFactor 1.5 -> 2",
		diffOlive, "  Olive/Material _Alpha added: 1", "  Olive/Material _Color.r 0.35 -> 1",
		diffArena, "  RenderSettings m_Fog 0 -> 1", "  RepairPad/TriggerZone onEnter[0] Tank.Repair(25) on Player -> Tank.Repair(50) on Player")
}

func TestDiffFiles(t *testing.T) {
	r := diffWorld(t)
	oldGUID, newGUID := r.guid("Assets/Scripts/Turret.cs"), strings.Repeat("ab", 16)
	r.change(diffOlive, "_Metallic: 0", "_Metallic: 1")
	r.move("Assets/Materials", "Assets/Paint")
	r.move(diffStats, "Assets/Data/轻型.asset")
	r.git("rm", "-q", "Assets/Prefabs/EnemyTank.prefab", "Assets/Prefabs/EnemyTank.prefab.meta", "Assets/Scripts/Tank.cs.meta")
	r.change("Assets/Scripts/Turret.cs.meta", oldGUID, newGUID)
	r.change(diffArena+".meta", "assetBundleName: ", "assetBundleName: levels")
	r.write("Assets/Logo.png", "\x89PNG\x00")
	r.write("Assets/Logo.png.meta", "guid: "+strings.Repeat("cd", 16)+"\n")
	r.change(diffTank, "  m_Mass: 1\n", "<<<<<<< HEAD\n  m_Mass: 1\n=======\n>>>>>>> other\n")
	out := r.run("diff").stdout
	contains(t, out, "Assets/Data/轻型.asset moved from "+diffStats+"\n", "Assets/Logo.png added\n", "Assets/Paint moved from Assets/Materials\n",
		"Assets/Paint/Olive.mat\n  Olive/Material _Metallic 0 -> 1\n", "Assets/Prefabs/EnemyTank.prefab removed\n", diffTank+" unreadable (", "merge",
		diffArena+".meta\n  DefaultImporter.assetBundleName \"\" -> levels\n", "Assets/Scripts/Tank.cs.meta removed\n", "Turret.cs.meta GUID "+oldGUID+" -> "+newGUID)
	equal(t, "lines in\n"+out, strings.Count(out, "\n"), 11)
}

func TestDiffArguments(t *testing.T) {
	r := diffWorld(t)
	r.write("~/old.prefab", r.read(diffTank))
	r.change(diffTank, "m_Mass: 1", "m_Mass: 2")
	r.write("~/new.prefab", r.read(diffTank))
	r.change(diffOlive, "_Metallic: 0", "_Metallic: 1")
	r.commit()
	const want = "\n  Tank/Rigidbody m_Mass 1 -> 2\n"
	for _, args := range [][]string{
		{"--since", "HEAD~1", diffTank}, {"HEAD~1", "Assets/Prefabs/"}, {"HEAD~1", `Assets\prefabs`}, {"-C", "Assets/Prefabs", "HEAD~1", "."},
		{"HEAD~1", "tank.prefab"}, {r.path("~/old.prefab"), diffTank}, {"-C", r.home, "old.prefab", "new.prefab"},
	} {
		if out := r.run(append([]string{"diff"}, args...)...).stdout; !strings.HasSuffix(out, want) || strings.Count(out, "\n") != 2 {
			t.Errorf("diff %q:\n%s", args, out)
		}
	}
	equal(t, "by its name alone", r.run("diff", "Tank.prefab").stdout, r.run("diff", diffTank).stdout)
	contains(t, r.exits(1, "diff", "nonsense").stderr, "nonsense is no file", "git knows no revision")
	contains(t, r.exits(1, "diff", "Assets/Nope.prefab").stderr, "has no Assets/Nope.prefab")
	contains(t, r.exits(1, "diff", "-C", r.home, "old.prefab", "nope.prefab").stderr, "only one of")
	r.write("~/new.prefab", "version https://git-lfs.github.com/spec/v1\n")
	contains(t, r.exits(1, "diff", "-C", r.home, "old.prefab", "new.prefab").stderr, "git lfs pull")
}

func TestDiffAsGitDriver(t *testing.T) {
	r := diffWorld(t)
	r.write(".gitattributes", "*.unity diff=unity\n*.prefab diff=unity\n*.asset diff=unity\n*.mat diff=unity\n")
	r.git("config", "diff.unity.command", "'"+filepath.ToSlash(binary)+"' diff --")
	r.write("Assets/Terrain.asset", "\x00one")
	r.commit()
	r.write("Assets/Terrain.asset", "\x00two")
	r.write("Assets/New.asset", "\x00three and more")
	r.change(diffArena, `(propertyPath: speed\n      value:) 8`, "$1 9")
	r.change(diffOlive, "_Metallic: 0", "_Metallic: 1")
	r.move(diffOlive, "Assets/Materials/Green.mat")
	r.change("Assets/Prefabs/Turret.prefab", "m_Layer: 0", "m_Layer: [")
	must(t, os.Remove(r.path(diffStats)))
	r.git("add", "-A")
	contains(t, r.git("diff", "-M", "HEAD"), "Assets/Terrain.asset changed (binary)\n", "Assets/New.asset added\n", diffStats+" removed\n",
		diffArena+"\n  Player/Tank speed 8 -> 9\n", "Turret.prefab unreadable (",
		"Assets/Materials/Green.mat moved from "+diffOlive+"\n  Olive/Material _Metallic 0 -> 1\n")
}

func TestDiffTool(t *testing.T) {
	r := diffWorld(t, with(call("unity_diff", input{}), call("unity_diff", input{"path": diffTank}), call("unity_diff", input{"since": "nope"})), done)
	var objects strings.Builder
	for id := range 2000 {
		fmt.Fprintf(&objects, "--- !u!%d &%d\nGameObject:\n  m_Name: Rock%[2]d\n", scene.ClassGameObject, id+100)
	}
	r.write(diffArena, r.read(diffArena)+objects.String())
	r.change(diffTank, "m_Mass: 1", "m_Mass: 2")
	r.change(diffStats, "Light tank", "Secret")
	r.write("Assets/Scripts/Tank.cs", "class Tank {}")
	results := r.work("--deny", "read(Assets/Data/**)")
	contains(t, results[0], "Rock100 added", "more changes", "Tank.cs changed", "2002 changes in 3 files", "Narrow it with path")
	lacks(t, results[0], "Secret")
	equal(t, "within the bound", len(results[0]) < 12_500, true)
	equal(t, "one file", strings.TrimSpace(results[1]), diffTank+"\n  Tank/Rigidbody m_Mass 1 -> 2")
	contains(t, results[2], "Error:", `no revision "nope"`)
}
