package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func instantiateOp(path string) string { return fmt.Sprintf(`{"op":"instantiate","prefab":%q}`, path) }

func TestAModelIsPlacedByTheFileIDsOfItsImporter(t *testing.T) {
	w := exampleWorld(t)
	before := w.read(arena)
	for importer, ids := range map[string][2]int64{
		"  internalIDToNameTable: []\n  meshes:\n    fileIdsGeneration: 2\n":                                           {919132149155446097, -8679921383154817045},
		"  internalIDToNameTable: []\n  meshes:\n    fileIdsGeneration: 1\n":                                           {-927199367670048503, -4216859302048453862},
		"  fileIDToRecycleName:\n    100000: Moss\n    100002: //RootNode\n    400000: Moss\n    400002: //RootNode\n": {100002, 400002},
		"  internalIDToNameTable:\n  - first:\n      1: 100010\n    second: //RootNode\n  - first:\n      4: 400010\n    second: //RootNode\n" +
			"  meshes:\n    fileIdsGeneration: 1\n": {100010, 400010},
	} {
		w.write(arena, before)
		variant := fmt.Sprintf("Assets/%d/Boulder.prefab", ids[0])
		guid := w.asset("Assets/Rock.fbx", "\x00", "ModelImporter:\n"+importer)
		done := w.editExits(0, arena, `[
			{"op":"instantiate","prefab":"Assets/Rock.fbx","as":"rock"},
			{"op":"set","object":"$rock","property":"position","value":[1,2,3]},
			{"op":"add_component","object":"$rock","component":"BoxCollider"},
			{"op":"new","file":"`+variant+`","prefab":"Assets/Rock.fbx","as":"boulder"},
			{"op":"create","name":"Moss","parent":"$boulder"},
			{"op":"instantiate","prefab":"$boulder"}]`)
		equal(t, "warnings", done.stderr, "")
		contains(t, strings.ReplaceAll(w.read(arena), "\n        type", " type"), "m_SourcePrefab: {fileID: 100100000, guid: "+guid,
			fmt.Sprintf("{fileID: %d, guid: %s, type: 3}\n      propertyPath: m_Name\n      value: Rock\n", ids[0], guid),
			fmt.Sprintf("{fileID: %d, guid: %s, type: 3}\n      propertyPath: m_LocalPosition.z\n      value: 3\n", ids[1], guid))
		for _, object := range []string{"Rock", "Boulder"} {
			lacks(t, w.run("show", arena, object).stdout, "m_LocalRotation", "m_LocalScale")
		}
		w.run("show", arena, "Boulder/Moss")
		contains(t, w.run("check").stdout, "No errors or warnings")
		for _, property := range []string{"rotation", "scale"} {
			contains(t, w.editExits(0, arena, listOp("set", "Rock", property, `,"value":[0,90,0]`)).stderr, "replaces the model's own")
		}
	}
}

func TestAScriptsImportIsPlacedOnlyAfterAnotherUse(t *testing.T) {
	w := exampleWorld(t)
	guid := w.asset("Assets/Tree.glb", "\x00", "ScriptedImporter:\n  internalIDToNameTable: []\n")
	w.asset("Assets/New.fbx", "\x00", "")
	for path, cause := range map[string]string{"Assets/Tree.glb": "a script imports", "Assets/New.fbx": "not imported", "Assets/Materials/Olive.mat": "no prefab and no model"} {
		contains(t, w.editExits(1, arena, instantiateOp(path)).stderr, cause)
	}
	w.asset("Assets/Oak.prefab", strings.ReplaceAll(`%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!1001 &5
PrefabInstance:
  m_Modification:
    m_TransformParent: {fileID: 0}
    m_Modifications:
    - target: {fileID: 11, guid: GUID, type: 3}
      propertyPath: m_LocalPosition.x
      value: 4
      objectReference: {fileID: 0}
    - target: {fileID: 22, guid: GUID, type: 3}
      propertyPath: m_Name
      value: Oak
      objectReference: {fileID: 0}
  m_SourcePrefab: {fileID: -33, guid: GUID, type: 3}
`, "GUID", guid), "")
	w.editExits(0, arena, instantiateOp("Assets/Tree.glb"))
	contains(t, w.read(arena), "{fileID: 11, guid: "+guid, "{fileID: 22, guid: "+guid, "m_SourcePrefab: {fileID: -33, guid: "+guid)
}
