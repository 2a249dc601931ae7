package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"
)

// addTo returns the operations that make an object and give it components, each a name and perhaps more members.
func addTo(object string, components ...string) string {
	ops := []string{fmt.Sprintf(`{"op": "create", "name": %q}`, object)}
	for _, component := range components {
		name, rest, _ := strings.Cut(component, ",")
		ops = append(ops, strings.TrimSuffix(fmt.Sprintf(`{"op": "add_component", "object": %q, "component": %q,%s`, object, name, rest), ",")+"}")
	}
	return "[" + strings.Join(ops, ",") + "]"
}

func worldWithUI(t *testing.T) *world {
	t.Helper()
	w := exampleWorld(t)
	w.write("Packages/manifest.json", `{"dependencies": {"com.unity.ugui": "1.0.0", "com.unity.textmeshpro": "3.0.6"}}`)
	return w
}

func TestAUIComponentTurnsTheTransformIntoARectTransform(t *testing.T) {
	w := worldWithUI(t)
	w.editExits(0, arenaPath, `[{"op": "create", "name": "Menu"}, {"op": "create", "name": "Child", "parent": "Menu"},
		{"op": "set", "object": "Menu", "property": "position", "value": [1, 2, 3]}]`)
	done := w.editExits(0, arenaPath, `[{"op": "add_component", "object": "Menu", "component": "Image"},
		{"op": "add_component", "object": "Menu", "component": "Button"},
		{"op": "set", "object": "Menu", "component": "RectTransform", "property": "sizeDelta", "value": [160, 30]}]`)
	contains(t, done.stdout, "RectTransform")
	contains(t, w.run("show", arenaPath, "Menu").stdout, "Child", "CanvasRenderer", "m_AnchoredPosition: {x: 1, y: 2}", "m_TargetGraphic: Menu")
	contains(t, w.read(arenaPath), "m_LocalPosition: {x: 0, y: 0, z: 3}", "m_SizeDelta: {x: 160, y: 30}", "m_FillMethod: 4", "m_PressedTrigger: Pressed")
	contains(t, w.run("check").stdout, "No errors or warnings")
	contains(t, w.editExits(1, arenaPath, `{"op": "add_component", "object": "Player", "component": "Canvas"}`).stderr, "belongs to "+tankPrefab)
	contains(t, w.editExits(0, tankPrefab, `{"op": "add_component", "component": "Canvas"}`).stderr, "set their anchoredPosition")
	contains(t, w.run("show", arenaPath, "Player").stdout, "RectTransform", "Canvas")
	contains(t, w.run("check").stdout, "No errors or warnings")
}

func TestANewTextTakesTheProjectsTMPSettings(t *testing.T) {
	w := worldWithUI(t)
	contains(t, w.editExits(0, arenaPath, addTo("Bare", "TextMeshProUGUI")).stderr, "TMP Essential Resources")

	const font, header = "8f586378b4e144a9851e7b34d9b748ee", "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nMonoBehaviour:\n"
	w.write("Assets/Resources/TMP Settings.asset", header+"  m_defaultFontAsset: {fileID: 11400000, guid: "+font+", type: 2}\n"+
		"  m_defaultFontSize: 20\n  m_defaultAutoSizeMinRatio: 0.5\n  m_defaultAutoSizeMaxRatio: 2\n"+
		"  m_defaultTextMeshProTextContainerSize: {x: 20, y: 5}\n  m_defaultTextMeshProUITextContainerSize: {x: 200, y: 50}\n")
	w.write("Assets/Font.asset", header+"  material: {fileID: 21}\n--- !u!21 &21\nMaterial:\n  m_Name: Font\n")
	w.write("Assets/Font.asset.meta", "fileFormatVersion: 2\nguid: "+font+"\n")
	lacks(t, w.editExits(0, arenaPath, addTo("Label", "TextMeshProUGUI")).stderr, "TMP")
	contains(t, w.read(arenaPath), "m_fontAsset: {fileID: 11400000, guid: "+font, "m_sharedMaterial: {fileID: 21, guid: "+font,
		"m_fontSize: 20\n", "m_fontSizeMax: 40\n", "m_SizeDelta: {x: 200, y: 50}")
	w.editExits(0, arenaPath, addTo("Sign", "TextMeshPro"))
	contains(t, w.read(arenaPath), "m_Materials:\n  - {fileID: 21, guid: "+font, "m_SizeDelta: {x: 20, y: 5}")
}

func TestANewColliderFitsWhatItsObjectDraws(t *testing.T) {
	w := worldWithUI(t)
	var picture bytes.Buffer
	must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 32, 64))))
	const importer = "TextureImporter:\n  textureType: 8\n  spritePixelsToUnits: 16\n"
	for name, settings := range map[string]string{
		"Hero.png":  "  spriteMode: 1\n  alignment: 7\n",
		"Hero.psd":  "  spriteMode: 1\n",
		"Sheet.png": "  spriteMode: 2\n  spriteSheet:\n    sprites:\n    - name: Gem\n      rect: {width: 8, height: 24}\n      alignment: 9\n      pivot: {x: 0.25, y: 0.5}\n      internalID: 7\n",
	} {
		w.write("Assets/"+name, map[bool]string{true: picture.String(), false: "8BPS"}[strings.HasSuffix(name, ".png")])
		w.write("Assets/"+name+".meta", fmt.Sprintf("fileFormatVersion: 2\nguid: %032x\n%s%s", name, importer, settings))
	}
	sprite := func(path string) string { return `SpriteRenderer, "value": {"sprite": "Assets/` + path + `"}` }
	const capsule = `MeshFilter, "value": {"mesh": "built-in Capsule"}`
	for i, c := range []struct{ drawer, collider, saved, warning string }{
		{capsule, "BoxCollider", "m_Size: {x: 1, y: 2, z: 1}", ""},
		{capsule, "SphereCollider", "m_Radius: 1\n", ""},
		{capsule, "CapsuleCollider", "m_Radius: 0.5\n  m_Height: 2\n", ""},
		{capsule, "MeshCollider", "m_CookingOptions: 30\n  m_Mesh: {fileID: 10208,", ""},
		{capsule, "HingeJoint", "m_Anchor: {x: 0, y: 1, z: 0}", ""},
		{sprite("Hero.png"), "CapsuleCollider2D", "m_Offset: {x: 0, y: 2}\n  m_Size: {x: 2, y: 4}", ""},
		{sprite("Sheet.png > Gem"), "CircleCollider2D", "m_Offset: {x: 0.125, y: 0}\n  m_Radius: 0.75", ""},
		{sprite("Hero.psd"), "BoxCollider2D", "m_Size: {x: 1, y: 1}\n  m_EdgeRadius", "has its default m_Size"},
		{sprite("Hero.psd"), `BoxCollider2D, "value": {"size": [3, 3]}`, "m_Size: {x: 3, y: 3}", ""},
		{sprite("Hero.png"), "PolygonCollider2D", "- - {x: 0, y: 1}", "has its default m_Points"},
	} {
		prefab := fmt.Sprintf("Assets/Fit%d.prefab", i)
		w.editExits(0, prefab, `{"op": "new"}`)
		warnings := w.editExits(0, prefab, addTo("Body", c.drawer, c.collider)).stderr
		contains(t, w.read(prefab), c.saved)
		contains(t, warnings, c.warning)
		equal(t, "a warning for "+c.collider, warnings != "", c.warning != "")
	}
}

func TestAComponentBringsWhatItNeeds(t *testing.T) {
	w := worldWithUI(t)
	for component, all := range map[string]string{
		"SpringJoint":       "Rigidbody, SpringJoint",
		"Hinge Joint 2D":    "Rigidbody2D, HingeJoint2D",
		"ParticleSystem":    "ParticleSystem, ParticleSystemRenderer",
		"TilemapCollider2D": "Tilemap, TilemapCollider2D",
		"TextMesh":          "MeshRenderer, TextMesh",
	} {
		w.editExits(0, arenaPath, addTo(component, component))
		contains(t, w.run("show", arenaPath).stdout, component+": "+all)
	}
	contains(t, w.run("show", arenaPath, "TextMesh").stdout, "Font Material")
	contains(t, w.editExits(1, arenaPath, addTo("Mixed", "BoxCollider", "SpringJoint2D")).stderr, "allows no SpringJoint2D")
	contains(t, w.editExits(0, arenaPath, addTo("Glow", "Halo")).stderr, "left for Unity to supply: m_Color, m_Size")
	lacks(t, w.editExits(0, arenaPath, addTo("Lit", `Halo, "value": {"size": 2, "color": "#ff0000"}`)).stderr, "supply")
	contains(t, w.editExits(0, arenaPath, addTo("Tiles", "TilemapRenderer")).stderr, "needs a Grid")
	contains(t, w.run("check").stdout, "No errors or warnings")

	const pipeline = "0123456789abcdef0123456789abcdef"
	w.write("Packages/manifest.json", `{"dependencies": {"com.unity.render-pipelines.universal": "17.0.3"}}`)
	w.write("ProjectSettings/GraphicsSettings.asset", "%YAML 1.1\n--- !u!30 &1\nGraphicsSettings:\n  m_CustomRenderPipeline: {fileID: 11400000, guid: "+pipeline+", type: 2}\n")
	w.write("Assets/URP.asset", "%YAML 1.1\n--- !u!114 &11400000\nMonoBehaviour:\n  m_Script: {fileID: 11500000, guid: bf2edee5c58d82540a51f03df9d42094, type: 3}\n")
	w.write("Assets/URP.asset.meta", "fileFormatVersion: 2\nguid: "+pipeline+"\n")
	w.editExits(0, arenaPath, addTo("Eye", "Camera"))
	contains(t, w.run("show", arenaPath).stdout, "Eye: Camera, UniversalAdditionalCameraData")
}

func TestAParticleSystemTakesTheInspectorsValues(t *testing.T) {
	w := worldWithUI(t)
	done := w.editExits(0, arenaPath, addTo("Sparks", `ParticleSystem, "value": {"startSpeed": [2, 7], "startSize": 0.25, "startColor": "#ff0000",
		"rateOverTime": 0, "bursts": [{"count": 12}, {"time": 1}], "shape": {"shape": "Sphere"}}`))
	contains(t, done.stderr, "ParticleSystemRenderer has no material")
	contains(t, w.read(arenaPath), "minMaxState: 3\n      scalar: 7\n      minScalar: 2\n", "scalar: 0.25\n", "maxColor: {r: 1, g: 0, b: 0, a: 1}",
		"m_BurstCount: 2\n", "scalar: 12\n")
	w.editExits(0, arenaPath, `{"op": "set", "object": "Sparks", "component": "ParticleSystemRenderer", "property": "material", "value": "built-in Default-ParticleSystem"}`)
	const set = `{"op": "set", "object": "Sparks", "component": "ParticleSystem", "property": "startSize", "value": "big"}`
	contains(t, w.editExits(1, arenaPath, set).stderr, "takes a number, [least, most]")
}

func TestARigidbodysConstraintsAreCheckBoxes(t *testing.T) {
	w := exampleWorld(t)
	w.editExits(0, arenaPath, addTo("Hero", `Rigidbody2D, "value": {"freezeRotation": true, "Freeze Position X": true}`))
	contains(t, w.read(arenaPath), "m_Constraints: 5\n")
	w.editExits(0, arenaPath, `{"op": "set", "object": "Hero", "property": "freezePositionX", "value": false}`)
	contains(t, w.read(arenaPath), "m_Constraints: 4\n")
	w.editExits(0, arenaPath, `{"op": "set", "object": "Player", "component": "Rigidbody", "property": "freezeRotation", "value": true}`)
	contains(t, w.read(arenaPath), "propertyPath: m_Constraints\n      value: 112\n")
}

func TestSpatialBlendIsSavedAsItsCurve(t *testing.T) {
	w := exampleWorld(t)
	w.editExits(0, tankPrefab, `{"op": "add_component", "component": "AudioSource"}`)
	flat := w.read(tankPrefab)
	w.editExits(0, tankPrefab, `{"op": "set", "property": "Spatial Blend", "value": 0.75}`)
	before, after, _ := strings.Cut(flat, "panLevelCustomCurve:")
	equal(t, "the prefab", w.read(tankPrefab), before+"panLevelCustomCurve:"+strings.Replace(after, "value: 0\n", "value: 0.75\n", 1))

	w.editExits(0, arenaPath, `{"op": "set", "object": "Player", "property": "spatialBlend", "value": 1}`)
	contains(t, w.read(arenaPath), "panLevelCustomCurve.m_Curve.Array.data[0].value")
	contains(t, w.run("show", arenaPath, "Player", "--component", "AudioSource", "--property", "spatialBlend").stdout, "spatialBlend: 1")
}

func TestAScriptThatIsNotOnDiskIsAddedByItsGUID(t *testing.T) {
	const guid = "abcdef0123456789abcdef0123456789"
	w := exampleWorld(t)
	w.write("Packages/manifest.json", `{"dependencies": {"com.studio.tools": "1.0.0"}}`)
	w.write(tankPrefab, strings.ReplaceAll(w.read(tankPrefab), strings.Fields(w.read("Assets/Scripts/Tank.cs.meta"))[3], guid))
	contains(t, w.editExits(1, arenaPath, addTo("Short", guid[:8])).stderr, "give all 32 digits")
	contains(t, w.editExits(1, arenaPath, addTo("Unused", strings.Repeat("1", 32))).stderr, "no component has a script with the GUID")
	w.editExits(0, arenaPath, addTo("Whole", guid))
	contains(t, w.read(arenaPath), "m_Script: {fileID: 11500000, guid: "+guid+", type: 3}")
	before := strings.Count(w.read(tankPrefab), guid)
	w.editExits(0, tankPrefab, addTo("Short", guid[:8]))
	equal(t, "uses of the script", strings.Count(w.read(tankPrefab), guid), before+1)
}

func TestAComponentThatCameWithAnotherMayStillBeAskedFor(t *testing.T) {
	w := exampleWorld(t)
	w.editExits(0, arenaPath, addTo("Door", "HingeJoint", `Rigidbody, "value": {"mass": 5}`))
	contains(t, w.run("show", arenaPath).stdout, "Door: Rigidbody, HingeJoint\n")
	contains(t, w.run("show", arenaPath, "Door").stdout, "m_Mass: 5")
	contains(t, w.editExits(1, arenaPath, addTo("Gate", "HingeJoint", "Rigidbody", "Rigidbody")).stderr, "operation 4", "already has a Rigidbody")
}
