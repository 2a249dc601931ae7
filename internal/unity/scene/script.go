package scene

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
	"sync"

	"golang.org/x/crypto/md4" //nolint:staticcheck // Unity's choice of hash, and no use of ours for security

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// UnknownScript is the Type of a MonoBehaviour whose script has no name to be found.
const UnknownScript = "MonoBehaviour"

// typeOf names a script by its file, as Unity does, and otherwise by what else is known of it.
func (l *Loader) typeOf(doc *yaml.Document) string {
	if doc.Class != ClassMonoBehaviour {
		return cmp.Or(writtenAsBehaviour[doc.Class], doc.Type())
	}
	script := doc.Body.Get("m_Script").Ref()
	if file, known := l.files.PathOf(script.GUID); known && project.Ext(file) != ".dll" {
		return project.Stem(file)
	}
	// The identifier is "Assembly::Namespace.Class", or in older files "Assembly:Namespace:Class".
	identifier := doc.Body.Get("m_EditorClassIdentifier").Text()
	return cmp.Or(KnownScript(script), shortName(identifier), UnknownScript)
}

// writtenAsBehaviour are the classes that have no fields of their own, and so are written under their base's name.
var writtenAsBehaviour = map[int]string{92: "GUILayer", 124: "FlareLayer"}

func shortName(class string) string { return class[strings.LastIndexAny(class, ".:")+1:] }

// KnownScript names a script of Unity's own packages, which a fresh clone doesn't have on disk. It is "" for any other.
func KnownScript(script yaml.Ref) string {
	switch {
	case script.ID == ScriptID:
		return shortName(packageScripts[script.GUID])
	case script.IsBuiltin():
		return map[int64]string{19101: "PanelSettings", 19102: "UIDocument"}[script.ID]
	}
	return shortName(dllScripts()[script.ID])
}

// PackageScript is the reverse of KnownScript: the GUID for a class's name, or "".
func PackageScript(name string) string {
	for guid, class := range packageScripts {
		if strings.EqualFold(shortName(class), name) {
			return guid
		}
	}
	return ""
}

// PackageScripts returns the names that PackageScript knows, sorted.
func PackageScripts() (names []string) {
	for _, class := range packageScripts {
		names = append(names, shortName(class))
	}
	slices.Sort(names)
	return names
}

// dllScriptID is the fileID of a class in a DLL.
func dllScriptID(namespace, name string) int64 {
	hash := md4.New()
	hash.Write([]byte("s\x00\x00\x00" + namespace + name))
	return int64(int32(binary.LittleEndian.Uint32(hash.Sum(nil))))
}

// dllScripts serves projects from before 2019.2, when uGUI was a DLL.
var dllScripts = sync.OnceValue(func() map[int64]string {
	scripts := map[int64]string{}
	for _, class := range packageScripts {
		dot := strings.LastIndex(class, ".")
		scripts[dllScriptID(class[:dot], class[dot+1:])] = class
	}
	return scripts
})

var packageScripts = map[string]string{
	"86710e43de46f6f4bac7c8e50813a599": "UnityEngine.UI.AspectRatioFitter",
	"4e29b1a8efbd4b44bb3f3716e73f07ff": "UnityEngine.UI.Button",
	"0cd44c1031e13a943bb63640046fad76": "UnityEngine.UI.CanvasScaler",
	"3245ec927659c4140ac4f8d17403cc18": "UnityEngine.UI.ContentSizeFitter",
	"0d0b652f32a2cc243917e4028fa0f046": "UnityEngine.UI.Dropdown",
	"dc42784cf147c0c48a680349fa168899": "UnityEngine.UI.GraphicRaycaster",
	"8a8695521f0d02e499659fee002a26c2": "UnityEngine.UI.GridLayoutGroup",
	"30649d3a9faa99c48a7b1166b86bf2a0": "UnityEngine.UI.HorizontalLayoutGroup",
	"fe87c0e1cc204ed48ad3b37840f39efc": "UnityEngine.UI.Image",
	"d199490a83bb2b844b9695cbf13b01ef": "UnityEngine.UI.InputField",
	"306cc8c2b49d7114eaa3623786fc2126": "UnityEngine.UI.LayoutElement",
	"31a19414c41e5ae4aae2af33fee712f6": "UnityEngine.UI.Mask",
	"e19747de3f5aca642ab2be37e372fb86": "UnityEngine.UI.Outline",
	"1344c3c82d62a2a41a3576d8abb8e3ea": "UnityEngine.UI.RawImage",
	"3312d7739989d2b4e91e6319e9a96d76": "UnityEngine.UI.RectMask2D",
	"2a4db7a114972834c8e4117be1d82ba3": "UnityEngine.UI.Scrollbar",
	"1aa08ab6e0800fa44ae55d278d1423e3": "UnityEngine.UI.ScrollRect",
	"cfabb0440166ab443bba8876756fdfa9": "UnityEngine.UI.Shadow",
	"67db9e8f0e2ae9c40bc1e2b64352a6b4": "UnityEngine.UI.Slider",
	"5f7201a12d95ffc409449d95f23cf332": "UnityEngine.UI.Text",
	"9085046f02f69544eb97fd06b6048fe2": "UnityEngine.UI.Toggle",
	"2fafe2cfe61f6974895a912c3755e8f1": "UnityEngine.UI.ToggleGroup",
	"59f8146938fff824cb5fd77236b75775": "UnityEngine.UI.VerticalLayoutGroup",

	"76c392e42b5098c458856cdf6ecaaaa1": "UnityEngine.EventSystems.EventSystem",
	"d0b148fe25e99eb48b9724523833bab1": "UnityEngine.EventSystems.EventTrigger",
	"4f231c4fb786f3946a6b90b886c48677": "UnityEngine.EventSystems.StandaloneInputModule",
	"01614664b831546d2ae94a42149d80ac": "UnityEngine.InputSystem.UI.InputSystemUIInputModule",

	"9541d86e2fd84c1d9990edf0852d74ab": "TMPro.TextMeshPro",
	"f4688fdb7df04437aeb418b961361dc5": "TMPro.TextMeshProUGUI",
	"7b743370ac3e4ec2a1668f5455a8ef8a": "TMPro.TMP_Dropdown",
	"71c1514a6bd24e1e882cebbe1904ce04": "TMPro.TMP_FontAsset",
	"2da0c512f12947e489f739169773d7ca": "TMPro.TMP_InputField",
	"2705215ac5b84b70bacc50632be6e391": "TMPro.TMP_Settings",
	"6366ee97f6b541449155028b9487355a": "TMPro.TMP_SpriteAnimator",
	"84a92b25f83d49b9bc132d206b370281": "TMPro.TMP_SpriteAsset",
	"ab2114bdc8544297b417dfefe9f1e410": "TMPro.TMP_StyleSheet",

	"172515602e62fb746b5d573b38a5fe58": "UnityEngine.Rendering.Volume",
	"d7fd9488000d3734a9e00ee676215985": "UnityEngine.Rendering.VolumeProfile",
	"a79441f348de89743a2939f4d699eac1": "UnityEngine.Rendering.Universal.UniversalAdditionalCameraData",
	"474bcb49853aa07438625e644c072ee6": "UnityEngine.Rendering.Universal.UniversalAdditionalLightData",
}
