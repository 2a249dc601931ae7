package schema

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"cc4u/internal/unity/yaml"
)

func setIn(t *testing.T, version string) *Set {
	t.Helper()
	return New(scanned(t, files{versionFile: "m_EditorVersion: " + version + "\r\n"}))
}

const versionFile = "ProjectSettings/ProjectVersion.txt"

func tableType(t *testing.T, version, name string) *Type {
	t.Helper()
	e := tables().find(name)
	if e == nil || !catalogOf(version).has(e) {
		t.Fatalf("%s has no %s", version, name)
	}
	return catalogOf(version).typeOf(e)
}

// layoutOf lists what is written after the four fields that every object starts with.
func layoutOf(t *Type) string {
	var keys []string
	version := fmt.Sprint("v", t.Version)
	for _, f := range t.Fields() {
		if keys = append(keys, f.Name); t.Version > 0 && f.Name == t.VersionAfter {
			keys = append(keys, version)
		}
	}
	if t.Kind == Object {
		keys = keys[4:]
	}
	if t.Version > 0 && t.VersionAfter == "" {
		keys = slices.Insert(keys, 0, version)
	}
	return strings.Join(keys, " ")
}

func TestLayoutFollowsTheVersion(t *testing.T) {
	const transform = "m_LocalRotation m_LocalPosition m_LocalScale m_ConstrainProportionsScale m_Children m_Father "
	for _, c := range []struct{ version, name, want string }{
		{"2022.3.4f1", "Transform", "m_GameObject " + transform + "m_RootOrder m_LocalEulerAnglesHint"},
		{"2022.3.5f1", "Transform", "m_GameObject v2 " + transform + "m_LocalEulerAnglesHint"},
		{"6000.0.1f1", "RectTransform", "m_GameObject " + transform + "m_LocalEulerAnglesHint m_AnchorMin m_AnchorMax m_AnchoredPosition m_SizeDelta m_Pivot"},
		{"2021.3.45f1", "BoxCollider", "m_GameObject m_Material m_IsTrigger m_Enabled v2 m_Size m_Center"},
		{"5.6.7f1", "SphereCollider", "m_GameObject m_Material m_IsTrigger m_Enabled v2 m_Radius m_Center"},
		{"2021.3.45f1", "Rect", "v2 x y width height"},
		{"2021.3.45f1", "Color32", "v2 rgba"},
		{"2021.3.45f1", "Hash128", "v2 Hash"},
		{"2021.3.45f1", "Bounds", "m_Center m_Extent"},
		{"2019.4.41f2", "Events.PersistentCall", "m_Target m_MethodName m_Mode m_Arguments m_CallState"},
		{"", "Events.PersistentCall", "m_Target m_TargetAssemblyTypeName m_MethodName m_Mode m_Arguments m_CallState"},
	} {
		if got := layoutOf(tableType(t, c.version, c.name)); got != c.want {
			t.Errorf("%s in %q:\n got %s\nwant %s", c.name, c.version, got, c.want)
		}
	}
}

func TestDocumentKeepsTheFormThatItWasSavedIn(t *testing.T) {
	for _, c := range []struct{ project, header, version, has, lacks string }{
		{"6000.4.0f1", "54 &1\nRigidbody", "5", "m_LinearDamping", "m_Drag"},
		{"6000.4.0f1", "54 &1\nRigidbody", "4", "m_Drag", "m_LinearDamping"},
		{"6000.4.0f1", "54 &1\nRigidbody", "2", "m_Drag", "m_CenterOfMass"},
		{"2021.3.45f1", "54 &1\nRigidbody", "4", "m_CenterOfMass", "m_LinearDamping"},
		{"6000.4.0f1", "54 &1\nRigidbody", "99", "m_LinearDamping", "m_Drag"},
		{"6000.4.0f1", "4 &1\nTransform", "1", "m_RootOrder", ""},
		{"6000.4.0f1", "134 &1\nPhysicMaterial", "1", "bounciness", "m_Bounciness"},
	} {
		file, err := yaml.Parse("a.asset", "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!"+c.header+":\n  serializedVersion: "+c.version+"\n")
		if err != nil {
			t.Fatal(err)
		}
		if class := setIn(t, c.project).Document(&file.Docs[0]); class.Field(c.has) == nil || class.Field(c.lacks) != nil {
			t.Errorf("%v: %s", c, layoutOf(class))
		}
	}
}

func TestExactOnlyWithinTheTables(t *testing.T) {
	for version, want := range map[string]bool{"2018.4.36f1": false, "2019.4.0f1": true, "6000.7.9f1": true, "7000.0.0f1": false, "": false} {
		if set := setIn(t, version); set.Exact() != want || set.Class(54).Field("m_Mass") == nil {
			t.Errorf("%q: exact is %v", version, set.Exact())
		}
	}
}

func TestEnumFields(t *testing.T) {
	for _, c := range []struct {
		class, field, member string
		value                int64
	}{
		{"Rigidbody", "m_CollisionDetection", "ContinuousDynamic", 2}, {"Rigidbody", "m_Constraints", "FreezeRotation", 112},
		{"Light", "m_Type", "Directional", 1}, {"Camera", "m_ClearFlags", "SolidColor", 2}, {"Canvas", "m_RenderMode", "WorldSpace", 2},
		{"GameObject", "m_StaticEditorFlags", "BatchingStatic", 4}, {"SpriteRenderer", "m_CastShadows", "TwoSided", 2},
		{"TextureImporter", "textureType", "Sprite", 8}, {"UI.Image", "m_Type", "Filled", 3},
		{"TMPro.TextMeshProUGUI", "m_HorizontalAlignment", "Center", 2},
	} {
		for _, version := range sampleVersions {
			f := tableType(t, version, c.class).Field(c.field)
			if f == nil || !slices.Contains(f.Type.Members, EnumMember{c.member, c.value}) {
				t.Errorf("%s: %v is unknown", version, c)
			}
		}
	}
	flags := tableType(t, "", "GameObject").Field("m_StaticEditorFlags").Type
	if !flags.Flags || flags.Signed || !tableType(t, "", "Rigidbody").Field("m_Constraints").Type.Flags {
		t.Errorf("static flags are %+v", flags)
	}
}

func TestWhatIsAssignable(t *testing.T) {
	for _, c := range []struct {
		from, to string
		want     Verdict
	}{
		{"CharacterController", "Collider", Yes}, {"CanvasRenderer", "Renderer", No}, {"Cubemap", "Texture", Yes}, {"Cubemap", "Texture2D", No},
		{"AnimatorOverrideController", "RuntimeAnimatorController", Yes}, {"Material", "PhysicsMaterial", No},
		{"UI.Button", "UI.Selectable", Yes}, {"TMPro.TextMeshProUGUI", "UI.Graphic", Yes}, {"BoxCollider", "UI.Button", No},
		{"StateMachineBehaviour", "ScriptableObject", Yes}, {"UnityEditor.EditorWindow", "MonoBehaviour", No},
	} {
		if got := tableType(t, "", c.from).AssignableTo(tableType(t, "", c.to)); got != c.want {
			t.Errorf("%v: got %v", c, got)
		}
	}
}

func TestWhatMayShareAnObject(t *testing.T) {
	class := func(name string) *Type { return tableType(t, "2022.3.62f1", name) }
	for pair, want := range map[[2]string]bool{
		{"BoxCollider2D", "Rigidbody"}: true, {"SphereCollider", "CircleCollider2D"}: true, {"MeshFilter", "SpriteRenderer"}: true,
		{"BoxCollider", "Rigidbody"}: false, {"BoxCollider", "BoxCollider"}: false, {"TrailRenderer", "MeshRenderer"}: false,
	} {
		if class(pair[0]).Conflicts(class(pair[1])) != want || class(pair[1]).Conflicts(class(pair[0])) != want {
			t.Errorf("%v: a conflict is not %v", pair, want)
		}
	}
	if !class("UI.Image").Exclusive().Is(class("UI.Graphic")) || class("AudioSource").Exclusive() != nil {
		t.Error("an object has one Graphic, and any number of AudioSources")
	}
	for name, want := range map[string]string{
		"HingeJoint": "[Rigidbody]", "Canvas": "[RectTransform]", "UI.Image": "[RectTransform CanvasRenderer]", "BoxCollider": "[]",
	} {
		if got := fmt.Sprint(class(name).Requires()); got != want {
			t.Errorf("%s requires %s, want %s", name, got, want)
		}
	}
}

func TestMethodsThatEventsCall(t *testing.T) {
	for _, c := range []struct {
		version, class, method string
		exists                 bool
	}{
		{"", "GameObject", "SetActive[bool]", true}, {"", "GameObject", "set_name[string]", true}, {"", "GameObject", "set_enabled[bool]", false},
		{"", "AudioSource", "PlayOneShot[AudioClip]", true}, {"", "AudioSource", "Play[]", true}, {"", "Animator", "SetTrigger[string]", true},
		{"", "Transform", "SetParent[Transform]", true}, {"", "Transform", "Find[string]", false}, {"", "BoxCollider", "set_enabled[bool]", true},
		{"", "UI.Slider", "set_value[float]", true}, {"", "UI.Image", "set_sprite[Sprite]", true}, {"", "UI.Button", "StopAllCoroutines[]", true},
		{"", "TMPro.TextMeshProUGUI", "set_text[string]", true},
		{"6000.0.58f1", "Rigidbody", "set_linearDamping[float]", true}, {"2021.3.45f1", "Rigidbody", "set_linearDamping[float]", false},
	} {
		methods := tableType(t, c.version, c.class).Methods()
		if slices.ContainsFunc(methods, func(m Method) bool { return m.Name+fmt.Sprint(m.Params) == c.method }) != c.exists {
			t.Errorf("%v is wrong", c)
		}
	}
}

func TestScriptInheritsFromPackageWithoutSource(t *testing.T) {
	set := New(scanned(t, files{"Assets/Fancy.cs": `using UnityEngine; using UnityEngine.UI;
		public class Fancy : Button { public KeyCode key = KeyCode.Space; public Coroutine running; public ColorBlock tint; }`}))
	fancy := set.File("Assets/Fancy.cs")
	if got := layoutOf(fancy); !fancy.Complete() || !strings.HasSuffix(got, "m_Interactable m_TargetGraphic m_OnClick key tint") {
		t.Fatal(got)
	}
	if key, interactable := fancy.Field("key").Default, fancy.Field("m_Interactable").Default; key.Text != "32" || interactable.Text != "1" {
		t.Errorf("got %v and %v", key, interactable)
	}
}

func TestPackageSourceKeepsTheDefaultsThatCodeSets(t *testing.T) {
	const folder = "Library/PackageCache/com.unity.ugui@1.0.0/"
	set := New(scanned(t, files{
		"Packages/manifest.json": `{"dependencies": {"com.unity.ugui": "1.0.0"}}`,
		folder + "package.json":  `{"name": "com.unity.ugui"}`,
		folder + "Image.cs": `namespace UnityEngine.UI { public class Image : MonoBehaviour {
			protected Image() { Prepare(); } public float m_FillAmount = 1; public Sprite m_Sprite; public int m_FillCenter = 1; } }`,
	}))
	image := set.File("Packages/com.unity.ugui/Image.cs")
	if amount := image.Field("m_FillAmount"); amount.File == "" || amount.Default == nil || amount.Default.Text != "1" {
		t.Errorf("got %+v", amount)
	}
	if !slices.Contains(image.Field("m_Sprite").Aliases, "sourceImage") || image.Field("m_FillCenter").Default != nil {
		t.Errorf("got %+v", image.Fields())
	}
}

func TestPackageScriptsByReference(t *testing.T) {
	set := setIn(t, "6000.0.58f1")
	for ref, want := range map[yaml.Ref]string{
		{ID: sourceScriptID, GUID: "fe87c0e1cc204ed48ad3b37840f39efc", Type: 3}: "UnityEngine.UI.Image",
		{ID: sourceScriptID, GUID: "f4688fdb7df04437aeb418b961361dc5", Type: 3}: "TMPro.TextMeshProUGUI",
		{ID: sourceScriptID, GUID: "172515602e62fb746b5d573b38a5fe58", Type: 3}: "UnityEngine.Rendering.Volume",
		{ID: 19102, GUID: defaultResources}:                                     "UnityEngine.UIElements.UIDocument",
	} {
		class := set.Script(ref)
		if back, _ := set.ScriptRef(class); class.FullName() != want || back != ref || class.DocumentKey() != "MonoBehaviour" {
			t.Errorf("%v is %s, which is %v", ref, class.FullName(), back)
		}
	}
	if name := PackageScriptName(yaml.Ref{ID: -765806418, GUID: "f70555f144d8491a825f0804e09c671c", Type: 3}); name != "Image" {
		t.Errorf("the class in uGUI's DLL is %q", name)
	}
}

func TestBuiltinNamesLeadBack(t *testing.T) {
	for _, b := range Builtins() {
		named, _ := BuiltinNamed(strings.ToUpper(b.Name))
		if at, _ := BuiltinAt(b.Ref); named != b || at != b || ClassAt("", b.ClassID) == nil {
			t.Errorf("%v is %v by name and %v by reference", b, named, at)
		}
	}
	for name, id := range map[string]int64{"Standard shader": 46, "default font": 10102, "Cube": 10202, "UISprite": 10905} {
		if b, _ := BuiltinNamed(name); b.Ref.ID != id {
			t.Errorf("%s is %v", name, b)
		}
	}
}

func TestConcurrentLookUpsAgree(t *testing.T) {
	var group sync.WaitGroup
	found := make([]*Type, 8)
	for i := range found {
		group.Go(func() { found[i] = ClassAt("2022.1.7f1", 108).Field("m_Shadows").Type })
	}
	group.Wait()
	if len(slices.Compact(found)) != 1 {
		t.Error("one type was made twice")
	}
}

// BenchmarkFirstLookUp is all that a command pays for its first class.
func BenchmarkFirstLookUp(b *testing.B) {
	for b.Loop() {
		readIndex()
		(&catalog{release: parseRelease(assumedRelease)}).class(54).Fields()
	}
}
