package preset_test

import (
	"testing"

	"cc4u/internal/unity/preset"
)

func TestNamesAreLoose(t *testing.T) {
	for typed, want := range map[string]string{
		"cube": "Cube", "GameObject/3D Object/Cube": "Cube", "3D Cube": "Cube", `3D\Cube`: "Cube", "GameObject > Light > Spot Light": "Spot Light",
		"Directional Light": "Directional Light", "light/point": "Point Light", "AudioSource": "Audio Source", "Create Empty": "GameObject",
		"2D Object/Sprites/Circle": "Circle", "UI (Canvas)/Scroll View": "Scroll View", "scroll_view": "Scroll View",
		"UI/Text": "Text (Legacy)", "UI/Legacy/Input Field": "InputField (Legacy)", "Button (Legacy)": "Button (Legacy)",
		"UI/Text - TextMeshPro": "Text (TMP)", "Text (TMP)": "Text (TMP)", "UI/TextMeshPro": "Text (TMP)", "TextMeshProUGUI": "Text (TMP)",
		"TMP_InputField": "InputField (TMP)",
		"":               "", "/": "", "UI": "", "2D/Capsule": "", "3D Object/Text - TextMeshPro": "", "Legacy": "",
	} {
		if got, err := preset.Find(typed, preset.Project{MarksLegacy: true, HasShapes: true}); got.Name != want || (err != nil) != (want == "") {
			t.Errorf("%q is %q, %v; want %q", typed, got.Name, err, want)
		}
	}
}
