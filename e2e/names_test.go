package e2e

import (
	"slices"
	"strings"
	"testing"

	"cc4u/internal/llm/llmtest"
)

func heliName(path, old, name string) guardChange {
	return guardEdits(path, "m_Name: "+old+"\n", "m_Name: "+name+"\n")
}

// heliEdits has the command make a change in a copy, and brings the file over as any other program might.
func heliEdits(path, ops string) guardChange {
	return func(w *world) ([]llmtest.Part, string) {
		old := w.read(path)
		w.editExits(0, path, ops)
		changed := w.read(path)
		w.write(path, old)
		_, command := guardWrites(path, changed)(w)
		return []llmtest.Part{edit(path, old, changed)}, command
	}
}

var namesBreaking = []guardCase{
	{"rename an animated child", addHeli, heliName(heliPrefab, "Rotor", "Blade"), []string{"missing-animated-object", "Body/Rotor in " + heliSpin, heliPrefab}},
	{"move it", addHeli, heliEdits(heliPrefab, `{"op": "reparent", "object": "Rotor", "parent": "Skid"}`), []string{"if that is now Body/Skid/Rotor"}},
	{"delete one of a nested prefab", addHeli, heliEdits(heliTail, `{"op": "delete", "object": "Fin"}`), []string{heliPrefab, `Heli/Tail has no child "Fin"`}},
	{"rename one that a variant's override controller animates", addHeli, heliName(heliPrefab, "Winch", "Hook"), []string{heliVariant, heliFast}},
	{"rename one in an instance", addHeli, heliEdits(arenaPath, `{"op": "set", "object": "Rotor", "property": "m_Name", "value": "Blade"}`), []string{arenaPath, heliSpin}},
	{"delete one from an instance", addHeli, heliEdits(arenaPath, `{"op": "delete", "object": "Fin"}`), []string{arenaPath, "Tail/Fin"}},
	{"rename one of a legacy Animation", addHeli, guardEdits(heliWindmill, `\u53F6`, "x"), []string{"(Animation)", "风车 叶片"}},
	{"rename a masked child", addHeli, heliName(heliPrefab, "Skid", "Ski"), []string{heliMask}},
	{"misspell a path in a clip", addHeli, guardEdits(heliMask, "Body/Skid", "Body/Skd"), []string{heliPrefab, `did you mean "Skid"`}},
	{"rename a parameter", addHeli, heliName(heliController, "Grabbed", "Caught"), []string{"missing-parameter", "Hover -> Held", heliScript + ":9"}},
	{"misspell a condition", addHeli, guardEdits(heliController, "Event: Grabbed", "Event: Grabed"), []string{`did you mean "Grabbed"`}},
	{"compare a bool with a number", addHeli, guardEdits(heliController, "m_ConditionMode: 1", "m_ConditionMode: 3"), []string{"of type bool"}},
	{"rename a speed parameter", addHeli, heliName(heliController, "Rate", "Pace"), []string{"the state Held", `"Rate"`}},
	{"rename a hashed parameter that another controller has too", addHeli, heliName(heliController, "Lift", "Rise"), []string{heliScript + ":4"}},
	{"rename a state", addHeli, heliName(heliController, "Hover", "Float"), []string{"missing-state", heliScript + ":10"}},
	{"rename a Button's trigger", addHeli, heliName("Assets/Launch.controller", "Pressed", "Down"), []string{heliButton, "m_PressedTrigger"}},
	{"set a bool as a float", addHeli, guardEdits(heliScript, "SetBool", "SetFloat"), []string{`can't use "Grabbed"`}},
	{"rename a tag", addHeli, guardEdits(tagSettings, "- Enemy", "- Foe"), []string{"undefined-tag", heliPrefab, heliVariant, heliScript + ":14"}},
	{"rename a tag that a constant names", addHeli, guardEdits(tagSettings, "- Boss", "- Chief"), []string{heliScript + ":3"}},
	{"rename a layer", addHeli, guardEdits(tagSettings, "- Sky", "- Heaven"), []string{"undefined-layer", heliScript + ":16"}},
	{"remove a layer", addHeli, guardEdits(tagSettings, "- Air", "- "), []string{"layer 10 has no name", heliPrefab}},
	{"rename a sorting layer", addHeli, guardEdits(tagSettings, "name: Clouds", "name: Fog"), []string{heliScript + ":17"}},
	{"remove a sorting layer", addHeli, heliEdits(tagSettings, `{"op": "remove_sorting_layer", "name": "Smoke", "force": true}`), []string{"no sorting layer has the ID", "Decal"}},
	{"rename a child that a script finds", addHeli, heliName(heliPrefab, "Door", "Hatch"), []string{"missing-object", heliScript + ":12", heliPrefab}},
	{"rename an object that a script finds", addHeli, heliName(arenaPath, "Helipad", "Pad"), []string{"missing-object", heliScript + ":13"}},
	{"put the script on an object without that child", addHeli, heliEdits(heliTail, `{"op": "add_component", "object": "Tail", "component": "Pilot"}`),
		[]string{heliScript + ":12", heliTail}},
}

func addStaleHeli(w *world) {
	addHeli(w)
	guardReplace(w, heliPrefab, "m_Name: Rotor", "m_Name: Blade")
}

func heliWrites(code string) guardChange {
	return guardEdits(heliScript, "void Start() {", "void Start() {\n"+code)
}

var namesHarmless = []guardCase{
	{"rename a child that nothing names", addHeli, heliName(heliPrefab, "Decal", "Badge"), nil},
	{"move it", addHeli, heliEdits(heliPrefab, `{"op": "reparent", "object": "Decal", "parent": "Rotor"}`), nil},
	{"delete it", addHeli, heliEdits(heliPrefab, `{"op": "delete", "object": "Decal"}`), nil},
	{"reorder an animated child", addHeli, heliEdits(heliPrefab, `{"op": "reparent", "object": "Rotor", "parent": "Body", "index": 2}`), nil},
	{"duplicate it", addHeli, heliEdits(heliPrefab, `{"op": "duplicate", "object": "Rotor", "name": "Rotor", "index": 0}`), nil},
	{"rename the Animator's own object", addHeli, heliEdits(arenaPath, `{"op": "set", "object": "Heli", "property": "m_Name", "value": "Rescue"}`), nil},
	{"unpack an instance", addHeli, heliEdits(arenaPath, `{"op": "unpack", "object": "Heli", "completely": true}`), nil},
	{"rename a child whose clip the variant overrides", addHeli, heliEdits(heliVariant, `{"op": "set", "object": "Rotor", "property": "m_Name", "value": "Blade"}`), nil},
	{"rename another child beside a dead curve", addStaleHeli, heliName(heliPrefab, "Decal", "Badge"), nil},
	{"place a prefab that has a dead curve", addStaleHeli, heliEdits(arenaPath, `{"op": "instantiate", "prefab": "`+heliPrefab+`", "name": "Two"}`), nil},
	{"move a clip", addHeli, guardMoves(heliSpin, "Assets/Data/Whirl.anim"), nil},
	{"rename a parameter that nothing uses", addHeli, heliName(heliController, "Unused", "Spare"), nil},
	{"rename another controller's parameter of a used name", addHeli, heliName("Assets/Launch.controller", "Lift", "Rise"), nil},
	{"rename a state that no script plays", addHeli, heliName(heliController, "Held", "Stuck"), nil},
	{"name nothing in a field that is switched off", addHeli, guardEdits(heliController, "m_SpeedParameterActive: 1\n", "m_SpeedParameterActive: 0\n"), nil},
	{"play a state by its full path", addHeli, heliWrites(`brain.Play("Base Layer.Held");`), nil},
	{"set a material's float", addHeli, heliWrites(`paint.SetFloat("Shine", 1); PlayerPrefs.SetFloat("Volume", 1);`), nil},
	{"play a legacy clip", addHeli, heliWrites(`Animation anim = null; anim.Play("Turn");`), nil},
	{"put a name together", addHeli, heliWrites(`brain.SetBool("Arm" + 1, true); transform.Find($"Gun{2}"); CompareTag("Team" + 1);`), nil},
	{"name things in a comment", addHeli, heliWrites(`// CompareTag("Ghost"); transform.Find("Ghost");`), nil},
	{"compare a tag of one's own", addHeli, heliWrites(`string tag = ""; Label label = null; if (tag == "b" || label.tag == "i") {}`), nil},
	{"use a built-in tag and layer", addHeli, heliWrites(`CompareTag("Player"); LayerMask.NameToLayer("Water");`), nil},
	{"find something in a list or a menu", addHeli, heliWrites(`Menu menu = null; menu.Find("File/Open");`), nil},
	{"rename a tag that nothing has", addHeli, guardEdits(tagSettings, "- Spare", "- Extra"), nil},
	{"rename a layer that objects have by number", addHeli, guardEdits(tagSettings, "- Air", "- Wind"), nil},
	{"rename a sorting layer that renderers have by ID", addHeli, guardEdits(tagSettings, "name: Smoke", "name: Haze"), nil},
	{"remove a layer that nothing has", addHeli, guardEdits(tagSettings, "- Idle", "- "), nil},
}

// namesErrors are the changes that break a condition, with the exit status of check. A tool refuses them beforehand.
var namesErrors = map[string]int{"rename a parameter": 1, "misspell a condition": 1}

func TestGuardCatchesEachBrokenName(t *testing.T) {
	guardEachWay(t, namesBreaking, func(t *testing.T, c guardCase, last string, out result, byTool bool) {
		if byTool && namesErrors[c.name] > 0 {
			contains(t, last, "was not written", "missing-parameter")
			return
		}
		contains(t, last, append(c.want, guardBroke)...)
		contains(t, out.stderr, "left the Unity project broken")
	})
}

func TestGuardIsSilentWhereNoNameBreaks(t *testing.T) {
	guardEachWay(t, namesHarmless, func(t *testing.T, _ guardCase, last string, out result, _ bool) {
		lacks(t, last, "Error: ", guardBroke)
		lacks(t, out.stderr, "broken", "guard")
	})
}

// namesOnlyIfNew are the changes whose result healthy projects have too.
var namesOnlyIfNew = "|rename one in an instance|delete one from an instance|rename a masked child|misspell a path in a clip|" +
	"rename a hashed parameter that another controller has too|remove a layer|rename a child that a script finds|" +
	"rename an object that a script finds|put the script on an object without that child|"

func TestCheckCatchesEachBrokenName(t *testing.T) {
	t.Parallel()
	for _, c := range slices.Concat(namesBreaking, namesHarmless) {
		t.Run(c.name, func(t *testing.T) {
			w := exampleWorld(t)
			c.setUp(w)
			_, command := c.change(w)
			checkWorld{w}.commit()
			w.script(with(bash(command)), done, done)
			guardRun(w)
			status := namesErrors[c.name]
			since, plain := w.exits(status, "check", "--since", "HEAD").stdout, w.exits(status, "check").stdout
			switch {
			case c.want == nil:
				contains(t, since, "No errors or warnings")
			case strings.Contains(namesOnlyIfNew, "|"+c.name+"|"):
				contains(t, since, c.want...)
				contains(t, plain, "No errors or warnings")
			default:
				contains(t, since, c.want...)
				contains(t, plain, c.want...)
			}
		})
	}
}

// addDrone has a class derived from Pilot drive a controller of its own, with the same names.
func addDrone(w *world) {
	guardAsset(w, "Assets/DronePilot.cs", strings.Repeat("b1", 16), "public class DronePilot : Pilot {}\n")
	guardAsset(w, "Assets/Drone.controller", strings.Repeat("b2", 16), w.read(heliController))
	w.editExits(0, "Assets/Drone.prefab", `[{"op": "new"}, {"op": "create", "name": "Body", "parent": "Drone"}, {"op": "create", "name": "Door", "parent": "Body"},
		{"op": "add_component", "object": "Drone", "component": "DronePilot"},
		{"op": "add_component", "object": "Drone", "component": "Animator", "value": {"controller": "Assets/Drone.controller"}}]`)
}

func TestABaseClassNamesThingsForDerivedComponents(t *testing.T) {
	w := heliRepo(t, addDrone)
	w.write("Assets/Drone.controller", strings.ReplaceAll(w.read("Assets/Drone.controller"), "Grabbed", "Caught"))
	guardReplace(w, "Assets/Drone.prefab", "m_Name: Door", "m_Name: Hatch")
	contains(t, w.run("check", "--since", "HEAD").stdout, `"Grabbed", which is not in Assets/Drone.controller`, `Drone/Body has no child "Door"`, "and 2 warnings")
}

func TestRenameLeavesAPathThatADerivedComponentNeeds(t *testing.T) {
	w := heliRepo(t, addDrone)
	contains(t, w.run("rename", heliPrefab+" > Body/Door", "Hatch").stdout, "may still need changing", heliScript+":12")
	equal(t, "the script that both run", w.read(heliScript), heliPilot)
}

func TestAScriptThatNothingHasLooksForNoChild(t *testing.T) {
	w := heliRepo(t, nil)
	guardAsset(w, "Assets/Spare.cs", strings.Repeat("b3", 16), `class Spare : UnityEngine.MonoBehaviour { void Start() { transform.Find("Paper"); } }`)
	contains(t, w.run("check", "--since", "HEAD").stdout, "No errors or warnings")
}

func TestEditTellsWhatItBreaksByName(t *testing.T) {
	w := heliWorld(t)
	contains(t, w.run("check").stdout, "No errors or warnings")
	equal(t, "warnings of a value", w.editExits(0, heliPrefab, `{"op": "set", "object": "Rotor", "property": "active", "value": false}`).stderr, "")
	contains(t, w.editExits(0, heliTail, `{"op": "set", "object": "Fin", "property": "m_Name", "value": "Vane"}`).stderr, "missing-animated-object: "+heliPrefab, "Tail/Fin")
	contains(t, w.editExits(0, heliPrefab, `{"op": "reparent", "object": "Door", "parent": "Heli"}`).stderr, "missing-object: "+heliScript+":12")
	contains(t, w.editExits(0, heliPrefab, `{"op": "delete", "object": "Winch"}`).stderr, heliVariant, heliFast)
	contains(t, w.editExits(0, heliController, `{"op": "set", "object": "Grabbed", "property": "name", "value": "Caught"}`).stderr, heliScript+":9")
	contains(t, w.editExits(0, "", `{"op": "remove_tag", "name": "Boss"}`).stderr, "undefined-tag: "+heliScript+":3")
}

func TestForceStillAcceptsWhatBreaksInAnAnimatedPrefab(t *testing.T) {
	w := heliWorld(t)
	w.editExits(0, heliPrefab, `{"op": "set", "object": "Heli", "component": "Pilot", "property": "seat", "value": "Fin"}`)
	contains(t, w.editExits(1, heliTail, `{"op": "delete", "object": "Fin"}`).stderr, `"force": true`)
	contains(t, w.editExits(0, heliTail, `{"op": "delete", "object": "Fin", "force": true}`).stderr, "missing-reference: "+heliPrefab, "missing-animated-object")
}

func TestTheGuardDoesNotRepeatAnEditsWarning(t *testing.T) {
	w := heliWorld(t)
	w.script(with(call("unity_edit", input{"path": heliTail, "ops": []input{{"op": "delete", "object": "Fin"}}})), done, done)
	out := guardRun(w)
	equal(t, "times told", strings.Count(w.model.Last().Results()[0], "missing-animated-object"), 1)
	contains(t, out.stderr, "left the Unity project broken", "Tail/Fin")
}

func TestRefsOfNames(t *testing.T) {
	w := heliWorld(t)
	guardAsset(w, "Assets/Tags.cs", strings.Repeat("a4", 16), `static class Tags { public const string Foe = "Enemy"; }`)
	for target, want := range map[string][]string{
		"tag:Enemy":                   {"4 references to the tag Enemy", "Heli/Body/Rotor m_TagString", "Gunship m_TagString - override", `14: - CompareTag("Enemy")`, "Assets/Tags.cs\n  1: - perhaps"},
		"Layer: air":                  {"1 reference to the layer Air", "Heli/Body/Rotor m_Layer"},
		"layer:Sky":                   {`16: - GetMask("Sky")`},
		"layer:Water":                 {"No asset refers to the layer Water"},
		"sorting layer:Smoke":         {"Decal (SpriteRenderer) m_SortingLayerID"},
		heliController + " > Grabbed": {"2 references", "Hover -> Held", `9: - SetBool("Grabbed")`},
		"Launch.controller>Pressed":   {"1 reference", "(Button) m_AnimationTriggers.m_PressedTrigger"},
		"Launch.controller > Lift":    {"No asset refers to"},
		heliPrefab + " > Body/Rotor":  {"2 references", "Heli (Pilot) seat - its Transform", "animates Body/Rotor"},
		heliPrefab + " > Body":        {"animates Body/Winch", "masks Body/Skid", `12: - Find("Body/Door")`},
		heliTail + " > Fin":           {"1 reference", heliSpin},
		arenaPath + " > Helipad":      {`Find("Helipad")`},
	} {
		contains(t, w.run("refs", target).stdout, want...)
	}
	for target, want := range map[string]string{
		"tag:Enmy": `did you mean "Enemy"`, heliController + " > Grabed": `"Grabbed"`, heliPrefab + " > Rotr": "Rotor", heliSpin + " > Body": "no objects or parameters",
	} {
		contains(t, w.exits(1, "refs", target).stderr, want)
	}
}
