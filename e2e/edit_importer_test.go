package e2e

import (
	"strings"
	"testing"
)

const (
	heroImage = "Assets/Hero.png"
	heroMeta  = heroImage + ".meta"
)

const spriteOps = `[
	{"op": "set", "value": {"filterMode": "Point", "mipmaps": true, "textureType": "Sprite (2D and UI)", "Pixels Per Unit": 16}},
	{"op": "create", "file": "Tank.prefab", "name": "Face", "as": "face"},
	{"op": "add_component", "object": "$face", "component": "SpriteRenderer", "value": {"sprite": "Assets/Hero.png"}}]`

func TestANewImageBecomesASpriteAndIsUsed(t *testing.T) {
	w := exampleWorld(t)
	guid := w.asset(heroImage, "version https://git-lfs.github.com/spec/v1\n", "")
	contains(t, w.run("show", heroImage).stdout, "not imported yet", "textureType: Default", "more at default")

	done := w.editExits(0, heroImage, spriteOps)
	equal(t, "warnings", done.stderr, "")
	contains(t, done.stdout, "TextureImporter added: Unity's defaults", "textureType Default -> Sprite", "pixelsPerUnit 100 -> 16")
	contains(t, w.read(heroMeta), "guid: "+guid+"\nTextureImporter:\n  internalIDToNameTable: []\n  externalObjects: {}\n  serializedVersion: 13\n",
		"enableMipMap: 1", "filterMode: 0", "wrapU: 1\n    wrapV: 1", "nPOTScale: 0", "spriteMode: 1", "alphaIsTransparency: 1", "textureShape: 1")
	contains(t, w.read(tankPrefab), "m_Sprite: {fileID: 21300000, guid: "+guid)
	contains(t, w.run("show", "Hero.png.meta").stdout, "textureType: Sprite", "wrapMode: Clamp", "pixelsPerUnit: 16")
	contains(t, w.run("check").stdout, "No errors or warnings")

	for op, cause := range map[string]string{
		setOp("", "textureType", `"Default"`):  tankPrefab + " > Tank/Face/SpriteRenderer m_Sprite",
		setOp("", "spriteMode", `"Multiple"`):  "Tank/Face/SpriteRenderer",
		setOp("", "guid", `"a"`):               "the GUID is no setting",
		setOp("", "filterMod", "1"):            `did you mean "filterMode"`,
		setOp("", "filterMode", `"Pointy"`):    `did you mean "Point"`,
		setOp("", "maxSize", "1000"):           "a power of 2",
		setOp("", "pixelsPerUnit", "0"):        "above 0",
		`{"op": "delete", "object": "Sprite"}`: "only import settings",
	} {
		contains(t, w.editExits(1, heroImage, op).stderr, "nothing was changed", cause)
	}
	w.editExits(0, heroImage, `{"op": "set", "property": "textureType", "value": "Default", "force": true}`)
	contains(t, w.editExits(0, heroImage, setOp("", "pixelsPerUnit", "8")).stderr, "has no effect until")
}

func TestATextureIsSetWhereUnityReadsIt(t *testing.T) {
	w := exampleWorld(t)
	w.asset(heroImage, "", "")
	w.editExits(0, heroImage, setOp("", "readable", "true"))
	before := "\uFEFF" + strings.ReplaceAll(w.read(heroMeta), "\n", "\r\n")
	w.write(heroMeta, before)

	w.editExits(0, heroImage, setOp("", "maxTextureSize", "512"))
	equal(t, "the .meta file", w.read(heroMeta), strings.Replace(before, "Platform\r\n    maxTextureSize: 2048", "Platform\r\n    maxTextureSize: 512", 1))
	contains(t, w.editExits(0, heroImage, setOp("", "iPhone.compression", `"High Quality"`)).stdout, "iOS added: {compression: CompressedHQ}")
	contains(t, w.read(heroMeta), "buildTarget: iOS\r\n    maxTextureSize: 512\r\n", "overridden: 1\r\n")
	contains(t, w.editExits(0, heroImage, setOp("", "maxTextureSize", "64")).stderr, "overridden for iOS")
	contains(t, w.run("show", heroImage).stdout, "  maxTextureSize: 64", "iOS.maxTextureSize: 512")
	w.editExits(0, heroImage, setOp("", "iOS", "false"))
	lacks(t, w.run("show", heroImage).stdout, "iOS")
	equal(t, "bare line feeds", strings.Count(w.read(heroMeta), "\n"), strings.Count(w.read(heroMeta), "\r\n"))
}

func TestASheetShowsAndKeepsItsSprites(t *testing.T) {
	w := exampleWorld(t)
	w.asset(heroImage, "", "TextureImporter:\n  spriteMode: 2\n  textureType: 8\n  spriteSheet:\n    sprites:\n    - name: run_0\n"+
		"      rect: {x: 0, y: 32, width: 16, height: 24}\n      alignment: 0\n      pivot: {x: 0.5, y: 0.5}\n      internalID: -77\n")
	contains(t, w.run("show", heroImage).stdout, "1 sprite:\n  run_0: 16 x 24 at 0, 32")
	contains(t, w.editExits(0, heroImage, `{"op": "set", "object": "run_0", "property": "pivot", "value": [0.5, 0]}`).stdout, "run_0.alignment Center -> Custom")
	contains(t, w.run("show", heroImage, "run_0").stdout, "pivot: {x: 0.5, y: 0}")
	contains(t, w.editExits(0, heroImage, setOp("", "spriteMode", `"Single"`), "--dry-run").stdout, "Multiple -> Single")

	w.editExits(0, tankPrefab, `[{"op": "create", "name": "Face"},
		{"op": "add_component", "object": "Tank/Face", "component": "SpriteRenderer", "value": {"sprite": "Assets/Hero.png > run_0"}}]`)
	contains(t, w.editExits(1, heroImage, setOp("", "spriteMode", `"Single"`)).stderr, "Tank/Face/SpriteRenderer m_Sprite")
}

func TestModelsAndAudioHaveImportSettings(t *testing.T) {
	w := exampleWorld(t)
	w.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.62f1\n")
	guid := w.asset("Assets/Man.fbx", "", "")
	w.asset("Assets/Hit.wav", "", "")
	w.editExits(0, "Man.fbx", `[{"op": "set", "value": {"scale": 0.01, "animationType": "Humanoid", "assetBundleName": "People"}},
		{"op": "set", "file": "Hit.wav", "value": {"loadType": "Streaming", "forceToMono": true, "Android": {"quality": 0.5}}}]`)
	contains(t, w.read("Assets/Man.fbx.meta"), "ModelImporter:\n  serializedVersion: 22200\n", "globalScale: 0.01", "animationType: 3", "avatarSetup: 1",
		"lastHumanDescriptionAvatarSource: {instanceID: 0}\n", "assetBundleName: people\n")
	contains(t, w.read("Assets/Hit.wav.meta"), "platformSettingOverrides:\n    7:\n      serializedVersion: 2\n      loadType: 2\n", "forceToMono: 1")
	contains(t, w.run("show", "Hit.wav").stdout, "loadType: Streaming", "Android.quality: 0.5")
	contains(t, w.editExits(1, "Hit.wav", setOp("", "quality", "70")).stderr, "from 0 to 1")

	w.asset("Assets/Man.controller", assetStart+"--- !u!1102 &5\nAnimatorState:\n  m_Name: Run\n  m_Motion: {fileID: -203655887218126122, guid: "+guid+", type: 3}\n", "")
	contains(t, w.editExits(1, "Man.fbx", setOp("", "importAnimation", "false")).stderr, "Assets/Man.controller", "m_Motion")
}

func TestAnImporterWhoseDefaultsAreUnknownIsNotMadeUp(t *testing.T) {
	w := exampleWorld(t)
	w.asset("Assets/Sans.ttf", "", "")
	w.write("Assets/Loose.png", "")
	contains(t, w.editExits(1, "Assets/Sans.ttf", setOp("", "fontSize", "20")).stderr, "let the Editor import it")
	contains(t, w.exits(1, "show", "Assets/Loose.png").stderr, "has no .meta file")
}

func TestAnImportersNoneKeepsItsSpelling(t *testing.T) {
	w := exampleWorld(t)
	for _, none := range []string{"{fileID: 0}", "{instanceID: 0}"} {
		w.asset("Assets/Early.cs", "class Early {}", "MonoImporter:\n  executionOrder: 0\n  icon: "+none+"\n")
		w.editExits(0, "Assets/Early.cs.meta", setOp("", "executionOrder", "-10"))
		contains(t, w.read("Assets/Early.cs.meta"), "executionOrder: -10\n  icon: "+none+"\n")
	}
}
