package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	checkScriptGUID  = "11111111111111111111111111111111"
	checkPrefabGUID  = "22222222222222222222222222222222"
	checkSceneGUID   = "33333333333333333333333333333333"
	checkAssetGUID   = "44444444444444444444444444444444"
	checkStrangeGUID = "abcdefabcdefabcdefabcdefabcdefab"

	checkScene  = "Assets/主 场景.unity"
	checkPrefab = "Assets/Gun.prefab"
	checkHeader = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
)

const checkPrefabText = checkHeader + `--- !u!1 &1
GameObject:
  m_Component:
  - component: {fileID: 2}
  m_Name: Gun
--- !u!4 &2
Transform:
  m_GameObject: {fileID: 1}
  m_Children: []
  m_Father: {fileID: 0}
`

const checkSceneText = checkHeader + `--- !u!1 &10
GameObject:
  m_Component:
  - component: {fileID: 11}
  - component: {fileID: 12}
  m_Name: Player
--- !u!4 &11
Transform:
  m_GameObject: {fileID: 10}
  m_Children:
  - {fileID: 21}
  m_Father: {fileID: 0}
--- !u!114 &12
MonoBehaviour:
  m_GameObject: {fileID: 10}
  m_Script: {fileID: 11500000, guid: ` + checkScriptGUID + `, type: 3}
  stats: {fileID: 11400000, guid: ` + checkAssetGUID + `, type: 2}
  mesh: {fileID: 10202, guid: 0000000000000000e000000000000000, type: 0}
  spare: {fileID: 0}
--- !u!1001 &20
PrefabInstance:
  m_Modification:
    m_TransformParent: {fileID: 11}
    m_Modifications:
    - target: {fileID: 999, guid: ` + checkPrefabGUID + `, type: 3}
      propertyPath: stale
      value:
      objectReference: {fileID: 998}
  m_SourcePrefab: {fileID: 100100000, guid: ` + checkPrefabGUID + `, type: 3}
--- !u!4 &21 stripped
Transform:
  m_CorrespondingSourceObject: {fileID: 2, guid: ` + checkPrefabGUID + `, type: 3}
  m_PrefabInstance: {fileID: 20}
`

// checkWorld is a healthy project that depends on no package.
type checkWorld struct{ *world }

func checkProject(t *testing.T, replies ...reply) checkWorld {
	w := checkWorld{newWorld(t, replies...)}
	w.asset("Assets/Hero.cs", checkScriptGUID, "class Hero {}\n")
	w.asset(checkPrefab, checkPrefabGUID, checkPrefabText)
	w.asset(checkScene, checkSceneGUID, checkSceneText)
	w.asset("Assets/Stats.asset", checkAssetGUID, checkHeader+"--- !u!114 &11400000\nMonoBehaviour:\n  m_Name: Stats\n")
	w.write("ProjectSettings/EditorBuildSettings.asset", checkHeader+
		"--- !u!1045 &1\nEditorBuildSettings:\n  m_Scenes:\n  - enabled: 1\n    path: "+checkScene+"\n    guid: "+checkSceneGUID+"\n")
	return w
}

func (w checkWorld) asset(name, guid, text string) {
	w.write(name, text)
	w.write(name+".meta", "fileFormatVersion: 2\nguid: "+guid+"\n")
}

func (w checkWorld) replace(name, old, replacement string) {
	w.t.Helper()
	contains(w.t, w.read(name), old)
	w.write(name, strings.Replace(w.read(name), old, replacement, 1))
}

func (w checkWorld) remove(name string) {
	must(w.t, os.Remove(w.path(name)))
	must(w.t, os.Remove(w.path(name+".meta")))
}

func (w checkWorld) refer(ref string) { w.replace(checkScene, "spare: {fileID: 0}", "spare: "+ref) }

func (w checkWorld) lackPackages() {
	w.write("Packages/manifest.json", `{"dependencies": {"com.unity.timeline": "1.8.0"}}`)
}

func (w checkWorld) git(args ...string) {
	w.t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		w.t.Skip(err)
	}
	cmd := exec.CommandContext(w.t.Context(), "git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir, cmd.Env = w.dir, w.command().Env
	if out, err := cmd.CombinedOutput(); err != nil {
		w.t.Fatalf("git %q: %v\n%s", args, err, out)
	}
}

// commit makes a repository above the project.
func (w checkWorld) commit() {
	w.git("init", "..")
	w.git("add", ".")
	w.git("commit", "-m", "Start")
}

type checkFinding struct {
	Rule, Severity, File, Message string
	Line                          int
}

// finds requires exactly these findings, as "severity rule" without repeats, and returns their lines.
func (w checkWorld) finds(want string, args ...string) string {
	w.t.Helper()
	status := 0
	if strings.Contains(want, "error") {
		status = 1
	}
	var kinds, lines []string
	for _, f := range decode[struct{ Findings []checkFinding }](w.t, w.exits(status, append([]string{"check", "--json"}, args...)...).stdout).Findings {
		kinds, lines = append(kinds, f.Severity+" "+f.Rule), append(lines, fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message))
	}
	slices.Sort(kinds)
	text := strings.Join(lines, "\n")
	equal(w.t, "findings\n"+text+"\n", strings.Join(slices.Compact(kinds), ", "), want)
	return text
}

func TestCheckCatchesEachFault(t *testing.T) {
	const conflict = "<<<<<<< HEAD\na: 1\n=======\na: 2\n>>>>>>> other\n"
	change := func(name, old, replacement string) func(checkWorld) {
		return func(w checkWorld) { w.replace(name, old, replacement) }
	}
	for name, c := range map[string]struct {
		plant         func(checkWorld)
		want, message string
	}{
		"script gone": {func(w checkWorld) { w.remove("Assets/Hero.cs") }, "error missing-script", checkScene + ":18: Player (MonoBehaviour) m_Script"},
		"script null": {change(checkScene, "11500000, guid: "+checkScriptGUID+", type: 3", "0"), "error missing-script", "has no script"},
		"prefab gone": {func(w checkWorld) { w.remove(checkPrefab) }, "error missing-prefab", checkPrefabGUID},
		"asset gone":  {func(w checkWorld) { w.remove("Assets/Stats.asset") }, "error missing-reference", "Player (Hero) stats"},
		"scene gone":  {func(w checkWorld) { w.remove(checkScene) }, "error missing-build-scene", checkScene},
		"only the meta left": {func(w checkWorld) {
			w.lackPackages()
			must(w.t, os.Remove(w.path("Assets/Stats.asset")))
		}, "error missing-reference, warning orphan-meta", "Assets/Stats.asset is gone"},
		"object gone from an asset": {change("Assets/Stats.asset", "&11400000", "&5"), "error missing-reference", "has no object #11400000"},
		"object gone from a prefab": {func(w checkWorld) {
			w.write(checkPrefab, strings.NewReplacer("&2", "&3", "fileID: 2}", "fileID: 3}").Replace(checkPrefabText))
		}, "error missing-reference", "no longer has the Transform #2"},
		"override": {func(w checkWorld) { w.replace(checkScene, "fileID: 999,", "fileID: 2,") }, "error dangling-fileid", "Player/Gun (Transform) stale"},
		"dangling": {func(w checkWorld) { w.refer("{fileID: 77}") }, "error dangling-fileid", "Player (Hero) spare: this file has no object #77"},
		"same fileID": {func(w checkWorld) {
			w.write(checkPrefab, checkPrefabText+"--- !u!65 &2\nBoxCollider:\n  m_GameObject: {fileID: 1}\n")
		}, "error duplicate-fileid", "after line 8"},
		"child not listed":     {change(checkScene, "m_Children:\n  - {fileID: 21}", "m_Children: []"), "error broken-hierarchy", "m_Children doesn't list it"},
		"child has no parent":  {change(checkScene, "m_TransformParent: {fileID: 11}", "m_TransformParent: {fileID: 0}"), "error broken-hierarchy", "lists the child #21"},
		"component not listed": {change(checkScene, "  - component: {fileID: 12}\n", ""), "error broken-hierarchy", "m_Component doesn't list it"},
		"ring":                 {change(checkScene, "m_Father: {fileID: 0}", "m_Father: {fileID: 21}"), "error broken-hierarchy", "its own ancestor"},
		"cycle": {func(w checkWorld) {
			w.replace(checkScene, "fileID: 998", "fileID: 0")
			w.write(checkPrefab, checkPrefabText+"--- !u!1001 &9\nPrefabInstance:\n  m_SourcePrefab: {fileID: 100100000, guid: "+checkPrefabGUID+", type: 3}\n")
		}, "error prefab-cycle", "contains itself"},
		"no meta":            {func(w checkWorld) { w.write("Assets/New.cs", "") }, "error missing-meta", "Assets/New.cs"},
		"same GUID":          {func(w checkWorld) { w.asset("Assets/Twin.cs", checkScriptGUID, "") }, "error duplicate-guid", "Assets/Twin.cs.meta:0: Assets/Hero.cs"},
		"conflict in scene":  {change(checkScene, "  m_Name: Player\n", conflict), "error merge-conflict", checkScene + ":8:"},
		"conflict in script": {change("Assets/Hero.cs", "\n", "\n"+conflict), "error merge-conflict", "Hero.cs:2:"},
		"conflict in meta":   {change("Assets/Hero.cs.meta", checkScriptGUID+"\n", checkScriptGUID+"\n"+conflict), "error merge-conflict", "Hero.cs.meta:3:"},
		"conflict in manifest": {func(w checkWorld) {
			w.write("Packages/manifest.json", "{\n"+conflict+"}")
		}, "error merge-conflict", "manifest.json:2:"},
		"damaged asset": {change(checkPrefab, "  m_Name", "\tm_Name"), "error damaged-file", "Gun.prefab:7:"},
		"damaged meta":  {func(w checkWorld) { w.asset("Assets/A.png", "123", "") }, "error damaged-file", "A.png.meta"},
		"leftover texture": {func(w checkWorld) {
			w.asset("Assets/A.mat", strings.Repeat("5", 32), checkHeader+"--- !u!21 &2100000\nMaterial:\n  m_Texture: {fileID: 2800000, guid: "+checkStrangeGUID+", type: 3}\n")
		}, "warning missing-reference", "m_Texture"},
	} {
		t.Run(name, func(t *testing.T) {
			w := checkProject(t)
			c.plant(w)
			contains(t, w.finds(c.want), c.message)
		})
	}
}

func TestCheckJudgesNoReferenceIntoADamagedFile(t *testing.T) {
	w := checkProject(t)
	w.refer("{fileID: 77, guid: " + checkPrefabGUID + ", type: 3}")
	w.finds("error missing-reference")
	w.replace(checkPrefab, "  m_Name", "\tm_Name")
	w.finds("error damaged-file")
}

func TestCheckFindsAnObjectAtTheEndOfALongClip(t *testing.T) {
	w, guid := checkProject(t), strings.Repeat("5", 32)
	w.asset("Assets/Run.anim", guid, checkHeader+"--- !u!74 &7400000\nAnimationClip:\n  keys:\n"+strings.Repeat("  - 0.5\n", 20_000)+"--- !u!74 &77\nAnimationClip:\n  m_Name: Last\n")
	w.refer("{fileID: 77, guid: " + guid + ", type: 2}")
	equal(t, "report", w.run("check").stdout, "No errors or warnings.\n")
	w.replace("Assets/Run.anim", "&77", "&78")
	w.finds("error missing-reference")
}

func TestCheckDoesNotCryWolf(t *testing.T) {
	w := checkProject(t)
	w.write("Assets/Empty.v2.meta", "fileFormatVersion: 2\nguid: "+strings.Repeat("5", 32)+"\nfolderAsset: yes\n")
	w.asset("Assets/Terrain.asset", strings.Repeat("6", 32), "\x00\x00binary")
	w.write("Assets/Samples~/Loose.cs", "")
	w.refer("{fileID: 15600000, guid: " + strings.Repeat("6", 32) + ", type: 2}")
	w.write(checkScene, "\uFEFF"+strings.ReplaceAll(w.read(checkScene), "\n", "\r\n"))
	equal(t, "report", w.run("check").stdout, "No errors or warnings.\n")
	contains(t, w.run("check", "--json").stdout, `"findings": []`)

	w.write(checkPrefab, "version https://git-lfs.github.com/spec/v1\n")
	contains(t, w.finds("info unchecked"), "git lfs pull")
	w.finds("info unchecked", checkPrefab)
}

func TestCheckKnowsTheObjectsOfNestedPrefabs(t *testing.T) {
	w := checkProject(t)
	variant := strings.Repeat("5", 32)
	w.asset("Assets/Variant.prefab", variant, checkHeader+"--- !u!1001 &64\nPrefabInstance:\n  m_SourcePrefab: {fileID: 100100000, guid: "+checkPrefabGUID+", type: 3}\n")
	w.refer("{fileID: 65, guid: " + variant + ", type: 3}")
	w.finds("")
	w.replace(checkScene, "fileID: 65,", "fileID: 67,")
	w.finds("error missing-reference")
}

func TestCheckLeavesUnresolvedWhatMayExist(t *testing.T) {
	w := checkProject(t)
	w.lackPackages()
	w.refer("{fileID: 1, guid: " + checkStrangeGUID + ", type: 2}")
	contains(t, w.finds("info unresolved"), "1 GUID unresolved")

	w.write("Library/PackageCache/com.unity.timeline@1.8.0/package.json", "{}")
	w.finds("error missing-reference")

	w.write("Assets/Hero.cs.meta", "fileFormatVersion: 2\nguid: "+strings.Repeat("Ab+/", 13)+"AQ==\n")
	contains(t, w.finds("info unresolved"), "Tuanjie")
}

func TestCheckSinceReportsOnlyWhatIsNew(t *testing.T) {
	w := checkProject(t)
	w.lackPackages()
	w.refer("{fileID: 77}\n  packaged: {fileID: 1, guid: " + checkStrangeGUID + ", type: 2}\n  next: {fileID: 0}")
	w.write("Assets/Bare.cs", "")
	w.commit()

	w.replace(checkScene, "  m_Name: Player\n", "  m_Layer: 0\n  m_Name: Renamed\n")
	w.git("mv", checkScene, "Assets/Moved.unity")
	w.git("mv", checkScene+".meta", "Assets/Moved.unity.meta")
	w.replace(metaBuildSettings, checkScene, "Assets/Moved.unity")
	w.replace("Assets/Stats.asset", "  m_Name", "  known: {fileID: 1, guid: "+checkStrangeGUID+", type: 2}\n  m_Name")
	w.finds("", "--since", "HEAD")

	w.replace("Assets/Moved.unity", "next: {fileID: 0}", "next: {fileID: 1, guid: "+strings.Repeat("9", 32)+", type: 2}")
	contains(t, w.finds("warning unknown-guid", "--since", "HEAD"), "Renamed (Hero) next")

	w.remove("Assets/Hero.cs")
	contains(t, w.finds("error missing-script, warning unknown-guid", "--since", "HEAD"), "Assets/Hero.cs (GUID")
	w.finds("", "--since", "HEAD", checkPrefab)

	w.write("Assets/Untracked.cs", "")
	w.finds("error missing-meta", "--since", "HEAD", "Assets/Untracked.cs")
}

func TestCheckSinceRunsNothingThatTheRepositoryConfigures(t *testing.T) {
	w := checkProject(t)
	w.write(".gitattributes", "* filter=spy diff=spy\n")
	w.commit()
	for _, key := range []string{"filter.spy.clean", "diff.spy.textconv", "diff.external", "core.fsmonitor"} {
		w.git("config", key, "echo >'"+filepath.ToSlash(w.path("ran"))+"'; cat")
	}
	w.git("config", "filter.spy.required", "true")
	w.write(checkPrefab, checkPrefabText) // only its content can tell git that it is the same
	w.refer("{fileID: 7}")
	w.finds("error dangling-fileid", "--since", "HEAD")
	equal(t, "a program ran", w.exists("ran"), false)
}

func TestCheckRefusesBadInput(t *testing.T) {
	w := checkProject(t)
	contains(t, w.exits(2, "check", "--format", "xml").stderr, "text, json or sarif")
	contains(t, w.exits(2, "check", "--since=").stderr, "needs a revision")
	contains(t, w.exits(1, "check", "Assets/Typo").stderr, "Assets/Typo is no file or folder")
	w.commit()
	contains(t, w.exits(1, "check", "--since", "nowhere").stderr, `no revision "nowhere"`)
	contains(t, w.exits(1, "check", "--since=--all").stderr, `no revision "--all"`)
	w.env["GIT_CEILING_DIRECTORIES"] = filepath.Dir(w.dir)
	contains(t, w.exits(1, "check", "--since", "HEAD").stderr, "not in a git repository")
	w.env["PATH"] = w.home
	contains(t, w.exits(1, "check", "--since", "HEAD").stderr, "needs git")
}

func TestCheckKeepsToItsPaths(t *testing.T) {
	w := checkProject(t)
	w.refer("{fileID: 77}")
	w.finds("", checkPrefab, "ProjectSettings")
	for _, path := range []string{".", "Assets/", `assets\主 场景.UNITY`, w.path(checkScene)} {
		w.finds("error dangling-fileid", path)
	}
	w.finds("error dangling-fileid", "-C", "Assets", "主 场景.unity")
}

func TestCheckWritesSARIFWithPathsFromTheRepository(t *testing.T) {
	w := checkProject(t)
	w.refer("{fileID: 77}")
	w.commit()
	fingerprint := func(log string) string { _, after, _ := strings.Cut(log, "cc4u/v1"); return after }
	log := w.exits(1, "check", "--format", "sarif").stdout
	contains(t, log, `"version": "2.1.0"`, `"ruleId": "dangling-fileid"`, `"startLine": 21`, `"uri": "my%20%E6%B8%B8%E6%88%8F/Assets/`, "cc4u/v1")
	w.replace(checkScene, "  m_Name: Player\n", "  m_Layer: 0\n  m_Name: Renamed\n")
	equal(t, "fingerprint", fingerprint(w.exits(1, "check", "--format", "sarif").stdout), fingerprint(log))
}

func TestCheckToolIsBoundedAndNarrows(t *testing.T) {
	w := checkProject(t, with(call("unity_check", input{}), call("unity_check", input{"path": "Assets/Loose7.cs"})), done)
	for i := range 300 {
		w.write(fmt.Sprintf("Assets/Loose%d.cs", i), "")
	}
	for i := range 20 {
		w.asset(fmt.Sprintf("Assets/A%d.asset", i), fmt.Sprintf("%032d", i+1), checkHeader+"--- !u!114 &1\nMonoBehaviour:\n  x: {fileID: 1, guid: "+checkStrangeGUID+", type: 2}\n")
	}
	results := w.work()
	contains(t, results[0], "320 errors", "300 missing-meta", "and 15 more that refer to", "Narrow it with path")
	if len(results[0]) > 12_000 {
		t.Errorf("the report has %d bytes", len(results[0]))
	}
	contains(t, results[1], "Assets/Loose7.cs: error", "1 error and 0 warnings")
}

func TestCheckFindsARepeatedKey(t *testing.T) {
	var long strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&long, "  key%d: 1\n", i)
	}
	for name, c := range map[string]struct{ fields, message string }{
		"at the top":   {"  speed: 1\n  turn: 2\n  speed: 3\n", "Stats.asset:7: Stats (MonoBehaviour) speed: the key speed is there already, on line 5"},
		"of a block":   {"  gun:\n    a: 1\n  gun:\n    a: 2\n", "Stats.asset:7: Stats (MonoBehaviour) gun: the key gun"},
		"in an item":   {"  guns:\n  - a: 1\n  - a: 1\n    a: 2\n", "guns.Array.data[1].a: the key a"},
		"in braces":    {"  at: {x: 1, y: 2, x: 3}\n", "at.x: the key x"},
		"escaped":      {"  速: 1\n  \"\\u901F\": 2\n", "the key 速"},
		"named data":   {"  data: 1\n  data: 2\n", "the key data"},
		"among many":   {long.String() + "  key2999: 2\n", "the key key2999"},
		"none of many": {long.String(), ""},
		"an old map":   {"  m_Floats:\n    data:\n      first: a\n    data:\n      first: b\n    data:\n      first: c\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := checkProject(t)
			w.replace("Assets/Stats.asset", "  m_Name", c.fields+"  m_Name")
			if c.message == "" {
				w.finds("")
			} else {
				contains(t, w.finds("error duplicate-key"), c.message)
			}
		})
	}
}

func TestCheckAllowsTheKeyOfAFieldThatABaseClassHasToo(t *testing.T) {
	w := checkProject(t)
	w.replace(checkScene, "  spare:", "  life: 1\n  life: 2\n  spare:")
	w.write("Assets/Hero.cs", "using UnityEngine; class Unit : MonoBehaviour { [SerializeField] int life; } class Hero : Unit { public int life; }")
	w.finds("")
	w.replace("Assets/Hero.cs", "public int life;", "")
	w.finds("error duplicate-key")
}

func TestCheckSinceReportsWhatChangedScriptsLose(t *testing.T) {
	for name, c := range map[string]struct{ script, old, replacement, want, message string }{
		"field":       {guardTank, "float speed", "float pace", "warning lost-field", guardTank + ":0: Tank.speed is no longer serialized"},
		"former name": {guardTank, "float speed", `[UnityEngine.Serialization.FormerlySerializedAs("speed")] float pace`, "", ""},
		"retyped":     {guardStats, "public Gear[] gears", "public int[] gears", "warning lost-value", "TankStats.gears was TankStats.Gear[] and is int[] now"},
		"method":      {guardTank, "void Repair", "void Heal", "error lost-method", "Tank.Repair is gone"},
		"class":       {guardTank, "class Tank", "class Panzer", "warning class-mismatch", "holds the class Panzer"},
		"base class":  {guardTurret, "class Turret", "abstract class Turret", "error class-mismatch", "Turret.prefab"},
	} {
		t.Run(name, func(t *testing.T) {
			w := checkWorld{exampleWorld(t)}
			w.commit()
			w.replace(c.script, c.old, c.replacement)
			contains(t, w.finds(c.want, "--since", "HEAD"), c.message)
			w.finds(c.want, "--since", "HEAD", c.script)
			w.finds("", "--since", "HEAD", "Assets/Materials")
			w.finds(map[string]string{"method": "error missing-method"}[name]) // only that one shows without the past
		})
	}
}

func TestCheckSinceTellsALossOfTheAssetThatSuffersIt(t *testing.T) {
	w := checkWorld{exampleWorld(t)}
	w.commit()
	w.replace(guardTank, "void Repair", "void Heal")
	w.finds("error lost-method", "--since", "HEAD", guardScene)
}
