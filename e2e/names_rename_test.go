package e2e

import (
	"fmt"
	"hash/crc32"
	"strings"
	"testing"
)

func heliRepo(t *testing.T, setUp func(*world)) *world {
	w := heliWorld(t)
	if setUp != nil {
		setUp(w)
	}
	checkWorld{w}.commit()
	return w
}

const heliTimeline = "Assets/Intro.playable"

// addHeliTimeline has the scene's director swing the Heli's Decal.
func addHeliTimeline(w *world) {
	guardAsset(w, heliTimeline, strings.Repeat("a5", 16), checkHeader+
		"--- !u!114 &11400000\nMonoBehaviour:\n  m_Tracks:\n  - {fileID: 1}\n  - {fileID: 3}\n"+
		"--- !u!114 &1\nMonoBehaviour:\n  m_Parent: {fileID: 11400000}\n  m_InfiniteClip: {fileID: 2}\n"+
		"--- !u!74 &2\nAnimationClip:\n  m_FloatCurves:\n  - attribute: m_IsActive\n    path: Body/Decal\n    classID: 1\n"+
		"--- !u!114 &3\nMonoBehaviour:\n  m_Parent: {fileID: 11400000}\n  m_InfiniteClip: {fileID: 4}\n"+
		"--- !u!74 &4\nAnimationClip:\n  m_FloatCurves:\n  - attribute: m_IsActive\n    path: Body/Decal/Elsewhere\n    classID: 1\n")
	w.editExits(0, heliPrefab, `{"op": "add_component", "object": "Heli", "component": "PlayableDirector"}`)
	_, animator, _ := strings.Cut(w.read(heliPrefab), "--- !u!95 &")
	animator, _, _ = strings.Cut(animator, "\n")
	guardReplace(w, heliPrefab, "m_PlayableAsset: {fileID: 0}", "m_PlayableAsset: {fileID: 11400000, guid: "+strings.Repeat("a5", 16)+", type: 2}")
	guardReplace(w, heliPrefab, "m_SceneBindings: []", "m_SceneBindings:\n  - key: {fileID: 1, guid: "+strings.Repeat("a5", 16)+", type: 2}\n    value: {fileID: "+animator+"}")
}

func TestRenamingANameAndBackLeavesTheSameBytes(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		target, name, back string
		holds              map[string]string
	}{
		{"tag:Enemy", "敌人", "tag:敌人", map[string]string{heliPrefab: `m_TagString: "\u654C\u4EBA"`, heliVariant: `value: "\u654C\u4EBA"`, heliScript: `CompareTag("敌人")`}},
		{"tag:Boss", "boss", "tag:boss", map[string]string{tagSettings: "- boss\n", heliScript: `Boss = "boss"`}},
		{"layer:Sky", "High Sky", "layer:High Sky", map[string]string{tagSettings: "- High Sky\n", heliScript: `"Default", "High Sky"`}},
		{"sortinglayer:Clouds", "Fog", "sortinglayer:Fog", map[string]string{tagSettings: "name: Fog\n", heliScript: `= "Fog"`}},
		{heliController + " > Grabbed", "Caught", heliController + " > Caught", map[string]string{heliController: "Event: Caught\n", heliScript: `SetBool("Caught"`}},
		{heliController + " > Lift", "Rise", heliController + " > Rise", map[string]string{heliScript: `Hash("Rise")`, "Assets/Launch.controller": "Lift"}},
		{"Launch.controller > Pressed", "Down", "Launch.controller > Down", map[string]string{heliButton: "m_PressedTrigger: Down\n"}},
		{heliPrefab + " > Body", "Hull", heliPrefab + " > Hull", map[string]string{
			heliSpin: fmt.Sprintf("path: %d\n", crc32.ChecksumIEEE([]byte("Hull/Rotor"))), heliFast: "path: Hull/Winch\n", heliMask: "Hull/Skid",
			heliScript: `Find("Hull/Door")`, heliTimeline: "path: Hull/Decal\n"}},
		{heliPrefab + " > Heli/Tail", "Boom", heliPrefab + " > Boom", map[string]string{heliSpin: "path: Boom/Fin\n", heliPrefab: "value: Boom\n"}},
		{heliTail + " > Fin", "Vane", heliTail + " > Vane", map[string]string{heliSpin: "path: Tail/Vane\n"}},
		{heliWindmill + " > 风车 叶片", "Sail", heliWindmill + " > Sail", map[string]string{"Assets/Turn.anim": "path: Sail\n"}},
	} {
		t.Run(c.target, func(t *testing.T) {
			w := heliRepo(t, addHeliTimeline)
			out := w.run("rename", c.target, c.name)
			equal(t, "warnings", out.stderr, "")
			lacks(t, out.stdout, "may still need")
			for path, text := range c.holds {
				contains(t, w.read(path), text)
			}
			contains(t, w.run("check", "--since", "HEAD").stdout, "No errors or warnings")
			old := c.target[strings.LastIndexAny(c.target, ":>/")+1:]
			w.run("rename", c.back, strings.TrimSpace(old))
			checkWorld{w}.git("diff", "--exit-code")
		})
	}
}

func TestADeadCurveStaysOldWhenItsParentIsRenamed(t *testing.T) {
	w := heliRepo(t, func(w *world) { guardReplace(w, heliPrefab, "m_Name: Rotor", "m_Name: Blade") })
	w.run("rename", heliPrefab+" > Body", "Hull")
	contains(t, w.read(heliSpin), "path: Hull/Rotor\n")
	contains(t, w.run("check", "--since", "HEAD").stdout, "No errors or warnings")
}

func TestATimelinesPathsAreChecked(t *testing.T) {
	w := heliRepo(t, addHeliTimeline)
	contains(t, w.run("check").stdout, "No errors or warnings")
	contains(t, w.editExits(0, heliPrefab, `{"op": "delete", "object": "Decal"}`).stderr, "Body/Decal in "+heliTimeline)
}

func TestRenameListsWhatItCannotBeSureOf(t *testing.T) {
	w := heliRepo(t, func(w *world) {
		guardAsset(w, "Assets/Tags.cs", strings.Repeat("a4", 16), "static class Tags {\n const string Foe = \"Enemy\";\n int lift = Animator.StringToHash(\"Lift\");\n}")
		guardReplace(w, heliPrefab, "  seat:", "  targetTag: Enemy\n  seat:")
	})
	out := w.run("rename", "tag:Enemy", "Foe")
	contains(t, out.stdout, `if "Enemy" means the tag, it must become "Foe"`, "Assets/Tags.cs:2")
	contains(t, out.stderr, "(targetTag)")
	contains(t, w.run("rename", heliController+" > Lift", "Rise").stdout, "Assets/Tags.cs:3")
	contains(t, w.run("rename", arenaPath+" > Helipad", "Pad").stdout, `it must become "Pad"`, heliScript+":13")
	contains(t, w.read("Assets/Tags.cs"), `"Enemy"`, `"Lift"`)
}

func TestRenameCatchesUpWithATagThatWasRenamedByHand(t *testing.T) {
	w := heliRepo(t, nil)
	guardReplace(w, tagSettings, "- Enemy", "- Foe")
	w.run("rename", "tag:Enemy", "Foe")
	contains(t, w.run("check", "--since", "HEAD").stdout, "No errors or warnings")
}

func TestRenameCarriesACurveThatDrivesAParameter(t *testing.T) {
	hash := func(name string) string { return fmt.Sprint("attribute: ", crc32.ChecksumIEEE([]byte(name))) }
	w := heliRepo(t, func(w *world) {
		w.write(heliFast, checkHeader+"--- !u!74 &7400000\nAnimationClip:\n  m_FloatCurves:\n  - attribute: Rate\n    path: \n    classID: 95\n    script: {fileID: 0}\n"+
			"  m_ClipBindingConstant:\n    genericBindings:\n    - path: 0\n      "+hash("Rate")+"\n      typeID: 95\n")
	})
	w.run("rename", heliController+" > Rate", "Pace")
	contains(t, w.read(heliFast), "attribute: Pace\n", hash("Pace"))
}

func TestRenameRefusesWhatWouldBreakAnotherUser(t *testing.T) {
	w := heliRepo(t, func(w *world) {
		w.editExits(0, "Assets/Mill2.prefab", `{"op": "copy", "from": "`+heliWindmill+`"}`)
		w.editExits(0, "Assets/Other.controller", `[{"op": "new"}, {"op": "add_parameter", "name": "Pressed", "type": "trigger"},
			{"op": "new", "file": "Assets/Abort.prefab", "prefab": "`+heliButton+`"},
			{"op": "set", "file": "Assets/Abort.prefab", "object": "Abort", "component": "Animator", "property": "m_Controller", "value": "Assets/Other.controller"}]`)
	})
	for _, c := range [][3]string{
		{heliWindmill + " > 风车 叶片", "Sail", "also played by Mill2 in Assets/Mill2.prefab"},
		{arenaPath + " > Rotor", "Blade", "also played by Heli in " + heliPrefab},
		{"Launch.controller > Pressed", "Down", "also means the parameter Pressed of Assets/Other.controller"},
		{heliPrefab + " > Rotor", "Skid", `has a child "Skid" already`},
		{heliPrefab + " > Rotor", "A/B", `no "/"`},
		{heliPrefab + " > Heli", "Chopper", "move " + heliPrefab},
		{heliController + " > Grabbed", "Lift", "already"},
		{heliController + " > Grabed", "Caught", `"Grabbed"`},
		{"tag:Enemy", "Boss", "already"},
		{"tag:Player", "Hero", "built into Unity"},
		{"layer:Water", "Sea", "built into Unity"},
		{"sortinglayer:Default", "Base", "built into Unity"},
		{"tag:Enmy", "Foe", `did you mean "Enemy"`},
		{"tag:Ghost", "Boss", "there is no tag"},
	} {
		contains(t, w.exits(1, "rename", c[0], c[1]).stderr, "nothing was changed", c[2])
	}
	checkWorld{w}.git("diff", "--exit-code")
	contains(t, w.run("rename", "--force", heliWindmill+" > 风车 叶片", "Sail").stderr, "missing-animated-object: Assets/Mill2.prefab")
}

func TestRenameInAControllerMeansItsParameter(t *testing.T) {
	w := exampleWorld(t)
	const controller = "Assets/Hero.controller"
	w.editExits(0, controller, `[{"op": "new"}, {"op": "add_parameter", "name": "Tank", "type": "bool"}]`)
	w.editExits(0, controller, `{"op": "rename", "target": "Tank", "name": "Armoured"}`)
	contains(t, w.run("show", controller).stdout, "Armoured: bool")
	contains(t, w.read("Assets/Scripts/Tank.cs"), "class Tank ")
	contains(t, w.exits(1, "rename", "Armoured", "Safe").stderr, `"FILE > NAME" for a parameter`)
}
