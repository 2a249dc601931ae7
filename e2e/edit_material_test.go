package e2e

import (
	"strings"
	"testing"
)

const glassPath = "Assets/Glass.mat"

// urpWorld is the example as a fresh clone of a URP project, which has no package on disk.
func urpWorld(t *testing.T, version string) *world {
	const header = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
	w := exampleWorld(t)
	w.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: "+version+"\n")
	w.write("Packages/manifest.json", `{"dependencies": {"com.unity.render-pipelines.universal": "17.0.3"}}`)
	w.write("Assets/URP.asset", header+"--- !u!114 &11400000\nMonoBehaviour:\n  m_Script: {fileID: 11500000, guid: bf2edee5c58d82540a51f03df9d42094, type: 3}\n")
	w.write("Assets/URP.asset.meta", "fileFormatVersion: 2\nguid: 1123456789abcdef0123456789abcdef\n")
	w.write("ProjectSettings/GraphicsSettings.asset",
		header+"--- !u!30 &1\nGraphicsSettings:\n  m_CustomRenderPipeline: {fileID: 11400000, guid: 1123456789abcdef0123456789abcdef, type: 2}\n")
	return w
}

func (w *world) writeAsset(path, guid, content string) {
	w.write(path, content)
	w.write(path+".meta", "fileFormatVersion: 2\nguid: "+strings.Repeat(guid, 32)+"\n")
}

func TestANewMaterialIsTheOneThatUnitySaves(t *testing.T) {
	w := exampleWorld(t)
	done := w.editExits(0, "Assets/Olive.mat", `{"op": "new", "value": {"color": [0.35, 0.45, 0.2, 1], "smoothness": 0.3}}`)
	equal(t, "the material", w.read("Assets/Olive.mat"), w.read("Assets/Materials/Olive.mat"))
	equal(t, "warnings", done.stderr, "")
	contains(t, done.stdout, "built-in Standard shader", "_Glossiness 0.5 -> 0.3")
	contains(t, w.read("Assets/Olive.mat.meta"), "mainObjectFileID: 2100000")

	w.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2019.4.41f1\n")
	w.editExits(0, glassPath, `{"op": "new", "shader": "standard", "value": {"mode": "Fade", "emission": "#00FF00"}}`)
	contains(t, w.read(glassPath), "serializedVersion: 6", "m_ShaderKeywords: _ALPHABLEND_ON _EMISSION\n  m_LightmapFlags: 2\n",
		"m_CustomRenderQueue: 3000", "RenderType: Transparent", "_SrcBlend: 5", "_DstBlend: 10", "_ZWrite: 0")
	lacks(t, w.read(glassPath), "m_Ints", "m_Parent")
	contains(t, w.run("check").stdout, "No errors or warnings")
}

func TestAMaterialOfURPDrawsWhatWasMeant(t *testing.T) {
	w := urpWorld(t, "6000.0.32f1")
	done := w.editExits(0, glassPath, `{"op": "new", "value": {"_Color": "#FF000080", "tiling": [2, 3]}}`)
	contains(t, done.stdout, "Universal Render Pipeline/Lit")
	contains(t, done.stderr, "doesn't draw _Color, so it was taken as _BaseColor", `set _Surface to "Transparent"`)
	opaque := w.read(glassPath)
	contains(t, opaque, "guid: 933532a4fcc9baf4fa0491de14d08ed7", "_BaseColor: {r: 1, g: 0, b: 0, a: 0.5019608}", "m_Scale: {x: 2, y: 3}",
		"m_ObjectHideFlags: 11", "version: 9", "RenderType: Opaque", "- MOTIONVECTORS")

	done = w.editExits(0, glassPath, `[{"op": "set", "property": "Base Color", "value": "#FF000080"}, {"op": "set", "property": "Surface Type", "value": "Transparent"}]`)
	equal(t, "warnings", done.stderr, "")
	contains(t, w.read(glassPath), "m_ValidKeywords:\n  - _ALPHAPREMULTIPLY_ON\n  - _SURFACE_TYPE_TRANSPARENT\n", "- DepthOnly\n  - SHADOWCASTER", "_DstBlendAlpha: 10")
	w.editExits(0, glassPath, `{"op": "set", "property": "_Surface", "value": 0}`)
	equal(t, "opaque again", w.read(glassPath), strings.Replace(opaque, "Queue: -1", "Queue: 2000", 1))

	contains(t, w.editExits(0, "Assets/Pink.mat", `{"op": "new", "shader": "Standard"}`).stderr, "pink", `"Universal Render Pipeline/Lit"`)
	contains(t, w.editExits(1, glassPath, `{"op": "set", "property": "surface", "value": "Fade"}`).stderr, "one of Opaque, Transparent")
	contains(t, w.editExits(0, glassPath, `{"op": "set", "property": "keywords._NORMALMAP", "value": true}`).stderr, "will switch it back")
	done = w.editExits(0, "Assets/Plain.mat", `{"op": "new", "shader": "Simple Lit", "value": {"smoothness": 0.7}}`)
	contains(t, done.stderr, "only while _SpecularHighlights is 0")
	done = w.editExits(0, "Assets/Late.mat", `{"op": "new", "value": {"renderQueue": 3100, "surface": "Transparent"}}`)
	contains(t, done.stderr, "derives m_CustomRenderQueue")
	contains(t, w.read("Assets/Late.mat"), "m_CustomRenderQueue: 3100")
}

func TestAnotherShaderKeepsTheLookAndSetsLeftoversApart(t *testing.T) {
	const olive = oliveMaterial
	w := urpWorld(t, "6000.0.32f1")
	w.editExits(0, olive, `{"op": "set", "property": "shader", "value": "Lit"}`)
	contains(t, w.read(olive), "_BaseColor: {r: 0.35, g: 0.45, b: 0.2, a: 1}", "_Smoothness: 0.3", "- _BaseMap:", "version: 9")
	contains(t, w.editExits(0, olive, `{"op": "set", "property": "_UVSec", "value": 1}`).stderr, "left from an earlier shader")
	drawn, leftOver, _ := strings.Cut(w.run("show", olive, "Olive").stdout, "left from an earlier shader")
	contains(t, drawn, "Universal Render Pipeline/Lit", "_BaseColor")
	lacks(t, drawn, "_UVSec")
	contains(t, leftOver, "_Mode: 0", "_UVSec: 1")
}

const waterShader = "\uFEFF// Shader \"Old\"\r\nShader \"Mine/水\" {\r\n Properties {\r\n" + `
	[Header(Look)] [MainColor] _Deep ("Deep colour", Color) = (0, .2, 1) /* _Gone ("", Float) = 1 */
	_Flow ("Flow (x, y)", Vector) = (1,0,0,0)
	_Speed ("Speed", Range (0, 5)) = 1.5
	_Steps ("Steps", Integer) = 3
	[Toggle(FOAM)] _Foam ("Foam", Float) = 1
	[KeywordEnum(Calm, Wild Sea)] _Waves ("Waves", Float) = 0
	_EmissionColor ("Glow", Color) = (0,0,0,1)
	[NoScaleOffset] _Noise ("Noise", 2D) = "white" {}
 }
 SubShader { Pass { CGPROGRAM
	#pragma shader_feature_local FOAM _EMISSION
	#pragma multi_compile _WAVES_CALM _WAVES_WILD_SEA
 ENDCG } } }`

const rockGraph = `{"m_Type": "UnityEditor.ShaderGraph.GraphData", "m_Path": "Shader Graphs"}

{"m_Type": "UnityEditor.ShaderGraph.Internal.ColorShaderProperty", "m_Name": "Moss", "m_DefaultReferenceName": "Color_1A",
 "m_GeneratePropertyBlock": true, "m_Value": {"r": 0, "g": 1, "b": 0, "a": 1}}

{"m_Type": "UnityEditor.ShaderGraph.Internal.Vector1ShaderProperty", "m_Name": "Wet", "m_DefaultReferenceName": "Vector1_2B",
 "m_OverrideReferenceName": "_Wet", "m_GeneratePropertyBlock": true, "m_Value": 0.25}

{"m_Type": "UnityEditor.ShaderGraph.Internal.Vector1ShaderProperty", "m_DefaultReferenceName": "_Global", "m_Value": 1}`

func TestAMaterialOfTheProjectsOwnShader(t *testing.T) {
	w := exampleWorld(t)
	w.writeAsset("Assets/Water.shader", "a", waterShader)
	w.writeAsset("Assets/Noise.png", "b", "\x89PNG")
	w.writeAsset("Assets/Rock.shadergraph", "c", rockGraph)
	done := w.editExits(0, glassPath, `{"op": "new", "shader": "水", "value":
		{"color": "#FF0000", "flow": {"y": 2}, "waves": "wild sea", "noise": "Assets/Noise.png", "Glow": "#FFFFFF", "speed": 9}}`)
	contains(t, done.stderr, "_Speed runs from 0 to 5", "only with the keyword _EMISSION")
	contains(t, w.read(glassPath), "m_Shader: {fileID: 4800000, guid: aaaa", "m_ValidKeywords:\n  - FOAM\n  - _WAVES_WILD_SEA\n  m_Inv", "m_Ints:\n    - _Steps: 3\n",
		"_Deep: {r: 1, g: 0, b: 0, a: 1}", "_Flow: {r: 1, g: 2, b: 0, a: 0}", "m_Texture: {fileID: 2800000, guid: bbbb")
	lacks(t, w.read(glassPath), "_Gone")

	w.write("Assets/Water.shader", strings.Replace(waterShader, "_Steps", `_Later ("", Float) = 1 _Steps`, 1))
	w.editExits(0, glassPath, `[{"op": "set", "property": "later", "value": 4}, {"op": "set", "property": "keywords", "value": {"_EMISSION": true}}]`)
	contains(t, w.read(glassPath), "- _Foam: 1\n    - _Later: 4\n    - _Speed: 9\n", "- _EMISSION\n")
	contains(t, w.editExits(1, glassPath, `{"op": "set", "property": "_Sped", "value": 4}`).stderr, "Mine/水", "_Speed")

	w.write("Assets/Water.shader", strings.Replace(waterShader, `"Steps", Integer`, `"Steps", Float`, 1))
	w.editExits(0, glassPath, `{"op": "set", "property": "_Steps", "value": 2.5}`)
	contains(t, w.read(glassPath), "- _Steps: 3\n    m_Floats:", "- _Speed: 9\n    - _Steps: 2.5\n")

	w.editExits(0, "Assets/Rock.mat", `{"op": "new", "shader": "Shader Graphs/Rock", "value": {"Moss": "#0000FF"}}`)
	contains(t, w.read("Assets/Rock.mat"), "fileID: -6465566751694194690, guid: cccc", "m_Floats:\n    - _Wet: 0.25\n    m_Colors:\n    - Color_1A: {r: 0, g: 0, b: 1, a: 1}\n")
	contains(t, w.run("check").stdout, "No errors or warnings")
}

func TestAMaterialVariantSavesOnlyItsOverrides(t *testing.T) {
	w := exampleWorld(t)
	w.editExits(0, glassPath, `{"op": "new", "from": "Assets/Materials/Olive.mat", "value": {"_Color.r": 1, "mode": "Cutout"}}`)
	contains(t, w.read(glassPath), "m_Parent: {fileID: 2100000, guid:", "m_ModifiedSerializedProperties: 16\n",
		"m_TexEnvs: []\n    m_Ints: []\n    m_Floats:\n    - _Mode: 1\n    m_Colors:\n    - _Color: {r: 1, g: 0.45, b: 0.2, a: 1}\n")
	contains(t, w.editExits(1, glassPath, `{"op": "set", "property": "shader", "value": "Unlit/Color"}`).stderr, "its parent's shader")
}

func TestNewPhysicsMaterials(t *testing.T) {
	w := exampleWorld(t)
	w.editExits(0, tankPrefab, `[
		{"op": "new", "file": "Assets/Ice.physicMaterial", "value": {"dynamicFriction": 0, "frictionCombine": "Minimum"}, "as": "ice"},
		{"op": "new", "file": "Assets/Ball.physicsMaterial2D", "value": {"bounciness": 1}},
		{"op": "set", "component": "BoxCollider", "property": "material", "value": "$ice"}]`)
	contains(t, w.read("Assets/Ice.physicMaterial"), "!u!134 &13400000\nPhysicsMaterial:\n",
		"m_Name: Ice\n  serializedVersion: 2\n  m_DynamicFriction: 0\n  m_StaticFriction: 0.6\n  m_Bounciness: 0\n  m_FrictionCombine: 2\n")
	contains(t, w.read("Assets/Ball.physicsMaterial2D"), "!u!62 &6200000\n", "friction: 0.4\n  bounciness: 1\n  m_FrictionCombine: 1\n  m_BounceCombine: 4\n")
	contains(t, w.read(tankPrefab), "m_Material: {fileID: 13400000, guid: ")

	w.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.10f1\n")
	w.editExits(0, "Assets/Old.physicMaterial", `{"op": "new"}`)
	contains(t, w.read("Assets/Old.physicMaterial"), "\nPhysicMaterial:\n", "m_Name: Old\n  dynamicFriction: 0.6\n")
}

func TestABadMaterialIsRefusedWithTheNearestChoice(t *testing.T) {
	w := exampleWorld(t)
	for op, cause := range map[string]string{
		`"shader": "Standart"`:                       "Standard",
		`"shader": "URP/Lit"`:                        "which the project lacks",
		`"shader": "Assets/No.shader"`:               "No.shader",
		`"value": {"_Metalic": 1}`:                   "_Metallic",
		`"value": {"color": "red"}`:                  "#RRGGBB",
		`"value": {"keywords": ["A B"]}`:             "no keyword",
		`"value": {"texture": "` + tankPrefab + `"}`: "Texture",
		`"from": "` + tankPrefab + `"`:               "is no material",
		`"file": "Assets/A.physicsMaterial"`:         ".physicMaterial",
	} {
		contains(t, w.editExits(1, glassPath, `{"op": "new", `+op+`}`).stderr, cause)
	}
	equal(t, "a material", w.exists(glassPath), false)
}
