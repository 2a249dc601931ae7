package e2e

import (
	"fmt"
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
