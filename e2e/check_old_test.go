package e2e

import (
	"strings"
	"testing"
)

func TestCheckReadsTheUnmarkedStubsOfOldScenes(t *testing.T) {
	w := checkProject(t)
	stub := func(class, id, name, source string) string {
		return "--- !u!" + class + " &" + id + "\n" + name + ":\n  m_PrefabParentObject: {fileID: " + source + ", guid: " + checkPrefabGUID + ", type: 2}\n  m_PrefabInternal: {fileID: 20}\n"
	}
	text, _, _ := strings.Cut(checkSceneText, "--- !u!4 &21")
	text = strings.NewReplacer("PrefabInstance:", "Prefab:", "m_SourcePrefab", "m_ParentPrefab").Replace(text)
	w.write(checkScene, text+stub("4", "21", "Transform", "2")+stub("1", "22", "GameObject", "1")+"--- !u!65 &23\nBoxCollider:\n  m_GameObject: {fileID: 22}\n")
	w.finds("")
	contains(t, w.run("show", checkScene, "Player/Gun").stdout, "BoxCollider")

	w.replace(checkScene, "m_Children:\n  - {fileID: 21}", "m_Children: []")
	w.finds("error broken-hierarchy")
}

func TestCheckKnowsTheDLLsOfOldEditors(t *testing.T) {
	const source = "11500000, guid: " + checkScriptGUID
	for name, c := range map[string]struct{ script, more, want string }{
		"a class of uGUI that is in no table": {"12345, guid: f70555f144d8491a825f0804e09c671c", "", ""},
		"UNet":                                {"372142912, guid: 870353891bb340e2b2a9c8707e7419ba", "", ""},
		"another DLL in an old file":          {"12345, guid: " + checkStrangeGUID, "  m_PrefabInternal: {fileID: 0}\n", "warning missing-script"},
		"another DLL in a new file":           {"12345, guid: " + checkStrangeGUID, "", "error missing-script"},
		"a script in an old file":             {"11500000, guid: " + checkStrangeGUID, "  m_PrefabInternal: {fileID: 0}\n", "error missing-script"},
	} {
		t.Run(name, func(t *testing.T) {
			w := checkProject(t)
			w.replace(checkScene, "  m_Script: {fileID: "+source, c.more+"  m_Script: {fileID: "+c.script)
			w.finds(c.want)
		})
	}
}

func TestCheckAllowsAbsentDefaultPresets(t *testing.T) {
	w := checkProject(t)
	w.write("ProjectSettings/PresetManager.asset", checkHeader+"--- !u!1386491679 &1\nPresetManager:\n  m_DefaultList:\n  - defaultPresets:\n"+
		"    - m_Preset: {fileID: 2655988077585873504, guid: "+checkStrangeGUID+", type: 2}\n")
	w.finds("")

	w.asset("Assets/Light.preset", checkStrangeGUID, checkHeader+"--- !u!181963792 &2655988077585873504\nPreset:\n  m_Name: Light\n")
	w.commit()
	w.remove("Assets/Light.preset")
	w.finds("error missing-reference", "--since", "HEAD")
}

func TestCheckFindsAPrefabThatIsNotUnitys(t *testing.T) {
	w := checkProject(t)
	for text, want := range map[string]string{"a gun, with a barrel\n": "%YAML header", `{"name": "Gun"}`: "%YAML header", "": "is empty"} {
		w.write(checkPrefab, text)
		contains(t, w.finds("error damaged-file"), checkPrefab, want)
		w.finds("error damaged-file", checkPrefab)
	}
}

func TestCheckGivesEachAdviceOnce(t *testing.T) {
	const advice = "restore the object, or remove the reference"
	w := checkProject(t)
	w.refer("{fileID: 77}\n  other: {fileID: 78}")
	text := w.exits(1, "check").stdout
	contains(t, text, "no object #77; "+advice, "no object #78 [dangling-fileid]")
	equal(t, "advice in JSON", strings.Count(w.finds("error dangling-fileid"), advice), 2)
}
