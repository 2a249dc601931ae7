package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

const (
	heroController = "Assets/Hero/Hero.controller"
	heroOps        = `[
	{"op": "new", "file": "Assets/Hero/Idle.anim", "value": {"loop": true}, "as": "idle"},
	{"op": "new", "file": "Assets/Hero/Run.anim"},
	{"op": "new", "as": "hero"},
	{"op": "add_parameter", "name": "Speed", "type": "float", "value": 0.5},
	{"op": "add_parameter", "name": "Jump", "type": "trigger"},
	{"op": "add_parameter", "name": "在地面", "type": "Bool", "value": true},
	{"op": "add_parameter", "name": "Combo", "type": "int"},
	{"op": "add_state", "name": "Idle", "motion": "$idle"},
	{"op": "add_state", "name": "Run", "motion": "Run", "value": {"speed": 2}, "as": "run"},
	{"op": "add_state", "name": "Jump", "layer": 0},
	{"op": "add_state", "name": "Move", "value": {"blend": "Speed", "motions": [["Assets/Hero/Run.anim", 4], ["$idle", 0]]}},
	{"op": "add_transition", "from": "Idle", "to": "$run", "conditions": ["Speed > 0.1", "在地面"], "value": {"duration": 0.1}},
	{"op": "add_transition", "from": "Run", "to": "Idle", "conditions": "speed<0.1 && Combo >= 2"},
	{"op": "add_transition", "from": "Any State", "to": "Jump", "conditions": ["Jump"]},
	{"op": "add_transition", "from": "Entry", "to": "Move", "conditions": ["在地面 == false"]},
	{"op": "add_transition", "from": "Jump", "to": "Exit"},
	{"op": "add_layer", "name": "Arms", "value": {"weight": 1, "blending": "Additive"}},
	{"op": "add_state", "name": "Wave", "layer": "Arms"},
	{"op": "add_component", "file": "Assets/Prefabs/Tank.prefab", "component": "Animator", "value": {"controller": "$hero"}}]`

	heroGraph = `Assets/Hero/Hero.controller: 5 states, 5 transitions
Parameters:
  Speed: float = 0.5
  Jump: trigger
  在地面: bool = true
  Combo: int
Layer 0, Base Layer
  Any State -> Jump when Jump
  Entry -> Move when !在地面
  Idle (default): Assets/Hero/Idle.anim
    Idle -> Run when Speed > 0.1 and 在地面, duration 0.1 s
  Run: Assets/Hero/Run.anim, speed 2
    Run -> Idle when Speed < 0.1 and Combo > 1
  Jump: no motion
    Jump -> Exit at exit time 0.75
  Move: blend tree by Speed
    0: Assets/Hero/Idle.anim
    4: Assets/Hero/Run.anim
Layer 1, Arms: weight 1, additive
  Wave (default): no motion
`
)

func heroWorld(t *testing.T) *world {
	w := exampleWorld(t)
	contains(t, w.editExits(0, heroController, heroOps).stdout, "parameter Jump added (trigger)", "Any State -> Jump added (when Jump)", "layer Arms added")
	return w
}

func TestAControllerIsBuiltFromNothing(t *testing.T) {
	w := heroWorld(t)
	contains(t, w.run("show", heroController).stdout, heroGraph)
	contains(t, w.run("check").stdout, "No errors or warnings")
	contains(t, w.read(heroController+".meta"), "mainObjectFileID: 9100000")
	contains(t, w.read(tankPrefab), "m_Controller: {fileID: 9100000, guid: ")
	contains(t, w.run("show", heroController, "Idle -> Run").stdout, "m_TransitionDuration: 0.1", "m_HasExitTime: 0", "m_OrderedInterruption: 1")
	contains(t, w.run("show", heroController, "Idle -> Run", "--json").stdout, "m_TransitionDuration")
	contains(t, w.run("show", heroController, "Jump").stdout, "m_WriteDefaultValues: 1", "Parameter Jump: trigger")
	equal(t, "a layer of the project", w.exists("ProjectSettings/TagManager.asset") && strings.Contains(w.read("ProjectSettings/TagManager.asset"), "Arms"), false)

	positions := map[string]bool{}
	for _, match := range regexp.MustCompile(`(?m)^    m_Position: (\{.*z: 0\})`).FindAllStringSubmatch(w.read(heroController), -1) {
		positions[match[1]] = true
	}
	equal(t, "places of the four states of the base layer, one of which the other layer uses too", len(positions), 4)
}

func TestPartsOfAControllerAreSetByName(t *testing.T) {
	w := heroWorld(t)
	done := w.editExits(0, heroController, `[
		{"op": "set", "object": "Speed", "property": "name", "value": "Pace"},
		{"op": "set", "object": "Run", "property": "name", "value": "Sprint"},
		{"op": "set", "object": "Sprint", "property": "default", "value": true},
		{"op": "set", "object": "Sprint", "property": "speedParameter", "value": "Pace"},
		{"op": "set", "object": "Jump", "property": "motion", "value": {"blend": ["Pace", "Pace"], "motions": {"Idle": [0, 1], "Run": [0, 2]}}},
		{"op": "set", "object": "Jump", "component": "parameter", "property": "name", "value": "Leap"},
		{"op": "set", "object": "Sprint->Idle", "property": "conditions", "value": ["Combo != 3"]},
		{"op": "set", "object": "Jump -> Exit", "property": "to", "value": "Idle"},
		{"op": "set", "object": "Move", "property": "motion", "value": "Assets/Hero/Run.anim"},
		{"op": "set", "object": "Arms", "property": "weight", "value": 0.5},
		{"op": "set", "object": "Combo", "property": "value", "value": 2}]`)
	contains(t, done.stdout, "parameter Pace renamed from Speed", "state Sprint renamed from Run", "layer Base Layer m_DefaultState Idle -> Sprint",
		"Jump -> Idle added", "Jump -> Exit removed", "blend tree of Move removed")
	contains(t, done.stderr, `name "Speed" were not changed`)
	contains(t, w.run("show", heroController).stdout, "Idle -> Sprint when Pace > 0.1", "Sprint (default): Assets/Hero/Run.anim, speed 2, speed by Pace",
		"Any State -> Jump when Leap", "Sprint -> Idle when Combo != 3", "freeform directional blend tree by Pace and Pace", "[0, 2]: Assets/Hero/Run.anim",
		"Arms: weight 0.5", "Combo: int = 2")
	equal(t, "blend trees", strings.Count(w.read(heroController), "BlendTree:"), 1)
}

func TestRemovingFromAControllerLeavesNoDocumentBehind(t *testing.T) {
	w := heroWorld(t)
	w.write(heroController, "\uFEFF"+strings.ReplaceAll(w.read(heroController), "\n", "\r\n"))
	done := w.editExits(0, heroController, `[
		{"op": "remove_state", "name": "Idle"},
		{"op": "delete", "object": "Move"},
		{"op": "remove_transition", "from": "Jump", "to": "Exit"},
		{"op": "remove_layer", "name": "Arms"},
		{"op": "remove_parameter", "name": "Speed"},
		{"op": "remove_parameter", "name": "Jump", "force": true}]`)
	contains(t, done.stdout, "Run -> Idle removed", "Entry -> Move removed", "m_DefaultState Idle -> Run")
	contains(t, done.stderr, "Any State -> Jump has no condition and no exit time")
	equal(t, "documents: the controller, its state machine, two states and a transition", strings.Count(w.read(heroController), "--- !u!"), 5)
	equal(t, "lines with no CR", strings.Count(w.read(heroController), "\n"), strings.Count(w.read(heroController), "\r\n"))
	contains(t, w.run("check").stdout, "No errors or warnings")
}

func TestARenumberedTransitionGivesAWarning(t *testing.T) {
	w := heroWorld(t)
	w.editExits(0, heroController, `[{"op": "add_transition", "from": "Idle", "to": "Run", "conditions": "Jump"}, {"op": "add_transition", "from": "Idle", "to": "Run"}]`)
	done := w.editExits(0, heroController, `[{"op": "delete", "object": "Idle -> Run[1]"}, {"op": "remove_transition", "object": "Idle -> Run[2]"}]`)
	contains(t, done.stderr, "is now another transition")
	contains(t, w.run("show", heroController).stdout, "Idle -> Run when Jump\n  Run:")
}

func TestADiffTellsOfTransitionsInAnotherOrder(t *testing.T) {
	w := heroWorld(t)
	w.editExits(0, heroController, `{"op": "add_transition", "from": "Idle", "to": "Jump"}`)
	w.write("Assets/Old.controller", w.read(heroController))
	w.write(heroController, regexp.MustCompile(`(m_Transitions:\n)(  - .*\n)(  - .*\n)`).ReplaceAllString(w.read(heroController), "$1$3$2"))
	w.editExits(0, heroController, `{"op": "set", "object": "Idle", "property": "speed", "value": 3}`)
	contains(t, w.run("diff", "Assets/Old.controller", heroController).stdout,
		"state Idle order [Idle -> Run, Idle -> Jump] -> [Idle -> Jump, Idle -> Run]", "state Idle m_Speed 1 -> 3")
}

func TestAnOverrideControllerShowsItsPairs(t *testing.T) {
	w := heroWorld(t)
	w.write("Assets/Fast.overrideController", "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!221 &22100000\nAnimatorOverrideController:\n"+
		"  m_Name: Fast\n  m_Controller: {fileID: 0}\n  m_Clips:\n  - m_OriginalClip: {fileID: 0}\n    m_OverrideClip: {fileID: 0}\n")
	w.editExits(0, "Assets/Fast.overrideController", `[{"op": "set", "property": "m_Controller", "value": "`+heroController+`"},
		{"op": "set", "property": "clips[0]", "value": {"originalClip": "Assets/Hero/Idle.anim", "overrideClip": "Assets/Hero/Run.anim"}}]`)
	contains(t, w.run("show", "Assets/Fast.overrideController").stdout, "overrides 1 clip of "+heroController, "[0] Assets/Hero/Idle.anim -> Assets/Hero/Run.anim")
}

func TestAStateTakesAClipOfAModelByName(t *testing.T) {
	w := heroWorld(t)
	w.write("Assets/Hero.fbx", "model")
	w.write("Assets/Hero.fbx.meta", "fileFormatVersion: 2\nguid: 0123456789abcdef0123456789abcdef\nModelImporter:\n  internalIDToNameTable:\n"+
		"  - first:\n      74: -31\n    second: Walk\n  - first:\n      74: 77\n    second: Deleted\n"+
		"  animations:\n    clipAnimations:\n    - name: Walk\n    - name: Roll\n      internalID: 0\n")
	add := `{"op": "add_state", "name": "A", "motion": "Assets/Hero.fbx%s"}`
	for name, cause := range map[string]string{"": "several clips", " > Deleted": "names no clip", " > Roll": "only the Editor can read"} {
		contains(t, w.editExits(1, heroController, fmt.Sprintf(add, name)).stderr, cause)
	}
	contains(t, w.editExits(0, heroController, fmt.Sprintf(add, " > walk")).stdout, "Assets/Hero.fbx > Walk")
	contains(t, w.read(heroController), "{fileID: -31, guid: 0123456789abcdef0123456789abcdef, type: 3}")
}

func TestABadOperationLeavesAControllerAsItWas(t *testing.T) {
	w := heroWorld(t)
	before := w.read(heroController)
	transition := `{"op": "add_transition", "from": "Idle", "to": "Jump", "conditions": [%q]}`
	for op, cause := range map[string]string{
		fmt.Sprintf(transition, "Sped > 1"):                                                                `did you mean "Speed"`,
		fmt.Sprintf(transition, "Speed == 1"):                                                              `"Speed > 0.1" or "Speed < 0.1"`,
		fmt.Sprintf(transition, "Speed"):                                                                   "of type float",
		fmt.Sprintf(transition, "!Jump"):                                                                   "of type trigger",
		fmt.Sprintf(transition, "Combo > 1.5"):                                                             "of type int",
		fmt.Sprintf(transition, "Jump || Speed"):                                                           "add two transitions",
		`{"op": "add_transition", "from": "Idle", "to": "Wave"}`:                                           "stays in its layer",
		`{"op": "add_transition", "from": "Any State", "to": "Exit"}`:                                      "from a state to Exit",
		`{"op": "add_transition", "from": "Idel", "to": "Run"}`:                                            `did you mean "Idle"`,
		`{"op": "add_state", "name": "Idle"}`:                                                              "already",
		`{"op": "add_state", "name": "A.B"}`:                                                               "can't hold",
		`{"op": "add_state", "name": "A", "layer": 7}`:                                                     `no layer "7"`,
		`{"op": "add_state", "name": "A", "motion": "Assets/Prefabs/Tank.prefab"}`:                         "Motion",
		`{"op": "add_state", "name": "A", "motion": "Rum"}`:                                                "Assets/Hero/Run.anim",
		`{"op": "add_state", "name": "A", "motion": {"blend": "Combo", "motions": ["Run"]}}`:               "of type int",
		`{"op": "add_state", "name": "A", "file": "Assets/Prefabs/Tank.prefab"}`:                           "no Animator controller",
		`{"op": "add_parameter", "name": "A", "type": "string"}`:                                           "float, int, bool or trigger",
		`{"op": "add_parameter", "name": "A", "type": "int", "value": 0.5}`:                                "m_DefaultInt",
		`{"op": "add_layer", "name": "A", "file": "Assets/Hero/Hera.controller"}`:                          "Hero.controller",
		`{"op": "remove_parameter", "name": "Combo"}`:                                                      "used by Run -> Idle",
		`{"op": "set", "object": "Combo", "property": "type", "value": "bool"}`:                            "would not suit Run -> Idle",
		`{"op": "set", "object": "Jump", "property": "name", "value": "A"}`:                                "both a state and a parameter",
		`{"op": "delete", "object": "Jump"}`:                                                               "remove_state or remove_parameter",
		`{"op": "remove_layer", "layer": 1}, {"op": "delete", "object": "Base Layer"}`:                     "only layer",
		`{"op": "add_transition", "from": "Idle", "to": "Run"}, {"op": "delete", "object": "Idle -> Run"}`: `"Idle -> Run[1]"`,
		`{"op": "add_state", "name": "Idle", "layer": 1}, {"op": "remove_state", "name": "Idle"}`:          `"Arms/Idle"`,
	} {
		contains(t, w.editExits(1, heroController, "["+op+"]").stderr, cause)
	}
	equal(t, "the controller", w.read(heroController), before)
}
