package e2e

import (
	"slices"
	"strings"
	"testing"
)

var smallWindow = []string{"--context-window", "16384"}

func TestASmallWindowGetsAShortPrompt(t *testing.T) {
	w := exampleWorld(t, done, with(call("todo", input{"items": []input{{"content": "Plan it"}}})), done)
	w.work()
	whole := w.model.Last()

	contains(t, w.work(smallWindow...)[0], "Plan it")
	small := w.model.Last()
	equal(t, "tools", toolNames(small), "unity_show unity_edit unity_refs unity_check read edit write grep glob move delete bash")
	lacks(t, small.Text(), w.dir, "unity-prefabs")
	if promptBytes(t, small) > promptBytes(t, whole)/2 {
		t.Errorf("prompt and tools take %d bytes in a small window, and %d in a large one", promptBytes(t, small), promptBytes(t, whole))
	}
	wholeSchemas := map[string]toolSchema{}
	for _, tool := range whole.Tools {
		wholeSchemas[tool.Name] = decode[toolSchema](t, string(tool.Schema))
	}
	for _, tool := range small.Tools {
		requirePart(t, tool.Name, decode[toolSchema](t, string(tool.Schema)), wholeSchemas[tool.Name])
	}

	w.script(done, done)
	w.write(".cc4u/skills/ours/SKILL.md", "---\ndescription: Our own rules.\n---\n")
	w.write("Library/Bee/artifacts/any", "")
	w.work(smallWindow...)
	contains(t, toolNames(w.model.Last())+w.model.Last().Text(), "unity_compile skill", "Our own rules.")

	w.userSettings(`{"allTools": true}`)
	w.work(smallWindow...)
	equal(t, "with allTools", promptBytes(t, w.model.Last()), promptBytes(t, whole))
}

// requirePart holds a short schema to the one that the tool goes by.
func requirePart(t *testing.T, at string, part, whole toolSchema) {
	isForeign := func(value string) bool { return len(whole.Enum) > 0 && !slices.Contains(whole.Enum, value) }
	isLeftOut := func(name string) bool { return !slices.Contains(part.Required, name) }
	if part.Type != whole.Type || slices.ContainsFunc(whole.Required, isLeftOut) || slices.ContainsFunc(part.Enum, isForeign) {
		t.Errorf("%s is %+v, but the tool takes %+v", at, part, whole)
	}
	for name, property := range part.Properties {
		requirePart(t, at+"."+name, property, whole.Properties[name])
	}
	if part.Items != nil && whole.Items != nil {
		requirePart(t, at+"[]", *part.Items, *whole.Items)
	}
}

func TestASmallModelIsNudgedToCall(t *testing.T) {
	w := newWorld(t, with(read("gone.txt")), with(say(`read {"path": "a.txt"}`)), with(read("a.txt")), with(write("b.txt", "x")), done)
	w.write("a.txt", "text")
	w.run(append(smallWindow, "-p", "Look")...)
	for i, function := range []string{"that fits", "that fits", "read", "", ""} {
		_, nudge, _ := strings.Cut(w.model.Requests()[i].LastText(), "Call the function ")
		equal(t, "nudged", nudge != "", function != "")
		if function != "" {
			equal(t, "last words", strings.HasSuffix(nudge, function+", with no other text."), true)
		}
	}
}

func TestTheModelIsToldWhatWouldBeInVain(t *testing.T) {
	w := exampleWorld(t, done, done)
	w.run("-p", "Hi", "--deny", "read(Olive.mat)")
	contains(t, w.model.Last().Text(), "unity_compile can't check", "Nobody can give approval", "Assets/Materials/Crimson.mat")
	lacks(t, w.model.Last().Text(), "Olive")

	w.write("Library/Bee/artifacts/any", "")
	w.work()
	lacks(t, w.model.Last().Text(), "unity_compile can't check", "Nobody can give approval")
}

func TestUnityToolsTakeAPathAsModelsWriteIt(t *testing.T) {
	setMass := func(path string) input {
		return input{"path": path, "ops": []input{{"op": "set", "property": "mass", "value": 7}}}
	}
	w := exampleWorld(t, with(
		call("unity_edit", setMass("Tank")),
		call("unity_edit", setMass("EnemyTank.prefab")),
		call("unity_show", input{"path": "/" + arena}),
		call("unity_show", input{"path": "Assets/Scenes/Arena/RepairPad.unity"}),
		call("unity_edit", setMass("Assets/Scripts/Tank.cs")),
	), done)
	results := w.work("--deny", "edit(Assets/Prefabs/EnemyTank.prefab)")
	contains(t, w.read("Assets/Prefabs/Tank.prefab"), "m_Mass: 7\n")
	contains(t, results[1], "Error: denied")
	contains(t, results[2], "Player (Tank) stats: Assets/Data/LightTank.asset, ", "speed: 8\n", "onEnter: [Tank.Repair(25) on Player]")
	contains(t, results[3], `use "path": "Assets/Scenes/Arena.unity", "object": "RepairPad"`)
	contains(t, results[4], "is a script: call read")
}
