package e2e

import (
	"slices"
	"strings"
	"testing"
)

const (
	membersHero, membersDash, membersKind = "Assets/Scripts/Hero.cs", "Assets/Scripts/Dash.cs", "Assets/Scripts/Element.cs"
	membersGauge                          = "Assets/Scripts/Gauge.cs"
	membersPrefab, membersVariant         = "Assets/Prefabs/Hero.prefab", "Assets/Prefabs/Rogue.prefab"
	membersOld, membersPreset             = "Assets/Data/Old.prefab", "Assets/Data/Hero.preset"
	membersClip, membersView              = "Assets/Data/Glow.anim", "Assets/Data/Hud.uxml"
)

// membersFiles are added to the example. In them, @N is the GUID of the Nth.
var membersFiles = [][2]string{
	{membersHero, `using System.Collections;
using System.Collections.Generic;
using UnityEngine;

namespace Arena
{
    public interface IAbility {}

    public class Hero : MonoBehaviour
    {
        [SerializeReference] IAbility ability;
        public Transform hand;
        public Component anchor;
        public AudioClip shout;
        public Transform unset;
        public float glow;
        public int lives;
        public string title;
        public Vector3 offset;
        public Transform[] route;
        public Element element;
        public Element[] resists;
        public float presetOnly;
        [field: SerializeField] public int Rank { get; set; }
        public UnityEngine.Events.UnityEvent died;

        void Start()
        {
            Invoke("Respawn", 2);
            StartCoroutine("Blink");
            SendMessage("OnSpawned");
        }

        void Respawn() {}
        IEnumerator Blink() { yield break; }
        void OnSpawned() {}
        void Step() {}
        public void Equip(Turret turret) {}
    }
}
`},
	{membersDash, "using UnityEngine.Scripting.APIUpdating;\nnamespace Arena\n{\n    [System.Serializable] public class Dash : IAbility { public float range; public int uses; }\n}\n"},
	{membersKind, "namespace Arena { public enum Element { Fire, Ice, Stone } }\n"},
	{membersGauge, "namespace Arena { public class Gauge : UnityEngine.UIElements.VisualElement {} }\n"},
	{membersPrefab, membersObject("Hero") + `  ability:
    rid: 1001
  hand: {fileID: 2}
  anchor: {fileID: 2}
  shout: {fileID: 8300000, guid: @9, type: 3}
  unset: {fileID: 0}
  glow: 0.5
  lives: 3
  title: Brave
  offset: {x: 1, y: 2, z: 0}
  route:
  - {fileID: 2}
  element: 1
  resists: 0000000002000000
  <Rank>k__BackingField: 4
  died:
    m_PersistentCalls:
      m_Calls:
      - m_Target: {fileID: 1}
        m_TargetAssemblyTypeName: UnityEngine.GameObject, UnityEngine
        m_MethodName: SetActive
        m_Mode: 6
        m_CallState: 2
      - m_Target: {fileID: 3}
        m_TargetAssemblyTypeName: Arena.Hero, Arena
        m_MethodName: Equip
        m_Mode: 2
        m_Arguments:
          m_ObjectArgumentAssemblyTypeName: Arena.Turret, Arena
        m_CallState: 2
  references:
    version: 2
    RefIds:
    - rid: 1001
      type: {class: Dash, ns: Arena, asm: Arena}
      data:
        range: 6
`},
	{membersVariant, `--- !u!1001 &10
PrefabInstance:
  m_Modification:
    m_TransformParent: {fileID: 0}
    m_Modifications:
    - target: {fileID: 3, guid: @4, type: 3}
      propertyPath: managedReferences[1002]
      value: Arena Arena.Dash
      objectReference: {fileID: 0}
    - target: {fileID: 3, guid: @4, type: 3}
      propertyPath: managedReferences[1002].uses
      value: 2
      objectReference: {fileID: 0}
    - target: {fileID: 3, guid: @4, type: 3}
      propertyPath: died.m_PersistentCalls.m_Calls.Array.data[0].m_MethodName
      value: set_isStatic
      objectReference: {fileID: 0}
  m_SourcePrefab: {fileID: 100100000, guid: @4, type: 3}
`},
	{membersOld, membersObject("Old") + `  ability:
    id: 0
  references:
    version: 1
    00000000:
      type: {class: Dash, ns: Arena, asm: Arena}
      data:
        range: 9
    00000001:
      type: {class: Terminus, ns: UnityEngine.DMAT, asm: FAKE_ASM}
`},
	{membersClip, `--- !u!74 &7400000
AnimationClip:
  m_Name: Glow
  m_FloatCurves:
  - attribute: glow
    path:
    classID: 114
    script: {fileID: 11500000, guid: @0, type: 3}
  m_Events:
  - time: 0.5
    functionName: Step
`},
	{membersPreset, `--- !u!181963792 &1
Preset:
  m_Name: Hero
  m_TargetType:
    m_NativeTypeID: 114
    m_ManagedTypePPtr: {fileID: 11500000, guid: @0, type: 3}
  m_Properties:
  - target: {fileID: 0}
    propertyPath: presetOnly
    value: 8
    objectReference: {fileID: 0}
`},
	{"Assets/Data/Shout.wav", ""},
	{membersView, "<ui:UXML xmlns:ui=\"UnityEngine.UIElements\" xmlns:a=\"Arena\">\n  <!-- <Arena.Gone /> -->\n  <ui:Label />\n  <a:Gauge />\n  <Arena.Gauge />\n</ui:UXML>\n"},
}

// membersObject ends where the fields of its Hero begin.
func membersObject(name string) string {
	return `--- !u!1 &1
GameObject:
  m_Component:
  - component: {fileID: 2}
  - component: {fileID: 3}
  m_Name: ` + name + `
--- !u!4 &2
Transform:
  m_GameObject: {fileID: 1}
  m_Father: {fileID: 0}
--- !u!114 &3
MonoBehaviour:
  m_GameObject: {fileID: 1}
  m_Script: {fileID: 11500000, guid: @0, type: 3}
`
}

func membersSetUp(w *world) {
	for i, file := range membersFiles {
		w.refsAsset(file[0], "0123456789a"[i:i+1], file[1])
	}
}

// memberCase is a change of one text, with what check finds afterwards, alone and with --since.
type memberCase struct {
	name, file, old, replacement string
	plain, since                 string
	want                         []string // in the report of --since and of the guard
}

const (
	classIsMissing  = "error missing-class"
	methodIsMissing = "error missing-method"
	valueIsLost     = "warning lost-value"
	fieldIsLost     = "warning lost-field"
)

var membersBreaking = []memberCase{
	{"rename a managed class", membersDash, "class Dash", "class Sprint", classIsMissing, classIsMissing,
		[]string{"Arena has no class Arena.Dash", `[MovedFrom(false, "Arena", "Arena", "Dash")]`, membersPrefab, membersVariant, membersOld}},
	{"change its namespace", membersDash, "namespace Arena", "namespace Arena.Moves", classIsMissing, classIsMissing, []string{"if it is now Arena.Moves.Dash"}},
	{"give it a wrong former name", membersDash, "[System.Serializable] public class Dash", `[MovedFrom(false, null, null, "Dush")] public class Sprint`, classIsMissing, classIsMissing, nil},
	{"make it abstract", membersDash, "public class", "public abstract class", classIsMissing, classIsMissing, []string{"abstract"}},
	{"rename its assembly", "Assets/Scripts/Arena.asmdef", `"name": "Arena"`, `"name": "Battle"`, classIsMissing, classIsMissing, []string{"Arena.Dash in Battle"}},
	{"mistype it in an asset", membersPrefab, "class: Dash", "class: Dahs", classIsMissing, classIsMissing, []string{"Arena.Dahs"}},
	{"rename its field", membersDash, "float range", "float reach", "", fieldIsLost, []string{"Dash.range", "now reach", "Old = 9; Hero = 6"}},
	{"rename its overridden field", membersDash, "int uses", "int charges", "", fieldIsLost, []string{"Dash.uses", "Held by " + membersVariant}},
	{"retype its field", membersDash, "float range", "UnityEngine.Vector2 range", "", valueIsLost, []string{"Dash.range was float and is Vector2"}},
	{"rename a field that only a preset has", membersHero, "presetOnly", "other", "", fieldIsLost, []string{membersPreset}},
	{"rename an auto-property", membersHero, "int Rank", "int Grade", "", fieldIsLost,
		[]string{"Hero.Rank", "now Grade", `put [field: FormerlySerializedAs("<Rank>k__BackingField")] on`}},
	{"make a field an auto-property", membersHero, "public int lives;", "[field: SerializeField] public int Lives { get; set; }", "", fieldIsLost,
		[]string{`put [field: FormerlySerializedAs("lives")] on`}},
	{"rename an animated field", membersHero, "public float glow", `[FormerlySerializedAs("glow")] public float shine`, "error missing-field", "error missing-field",
		[]string{membersClip, "Hero.glow, which is now shine"}},
	{"make a Transform a GameObject", membersHero, "Transform hand", "GameObject hand", "", valueIsLost, []string{"Hero.hand was Transform and is GameObject", membersPrefab}},
	{"make a list of them GameObjects", membersHero, "Transform[] route", "List<GameObject> route", "", valueIsLost, []string{"Hero.route"}},
	{"narrow a reference to another class", membersHero, "Component anchor", "Collider anchor", "", valueIsLost, []string{"Hero.anchor"}},
	{"make a clip an array", membersHero, "AudioClip shout", "AudioClip[] shout", "", valueIsLost, []string{"AudioClip[] now", "Shout.wav"}},
	{"make a clip a source", membersHero, "AudioClip shout", "AudioSource shout", "", valueIsLost, nil},
	{"make a fraction whole", membersHero, "float glow", "int glow", "", valueIsLost, []string{"Hero = 0.5"}},
	{"make a text a number", membersHero, "string title", "int title", "", valueIsLost, []string{"Hero = Brave"}},
	{"make a vector a colour", membersHero, "Vector3 offset", "Color offset", "", valueIsLost, nil},
	{"save a managed object inline", membersHero, "[SerializeReference] IAbility", "[SerializeField] Dash", "", valueIsLost, []string{"[SerializeReference] IAbility"}},
	{"insert a member of an enum", membersKind, "Fire, Ice", "Fire, Wind, Ice", "", valueIsLost, []string{"Hero.element", "Hero.resists", "keep Ice = 1, Stone = 2"}},
	{"remove a member that a list holds", membersKind, ", Stone", "", "", valueIsLost, []string{"Hero.resists"}},
	{"mistype a listener's method", guardScene, "m_MethodName: Repair", "m_MethodName: Repiar", methodIsMissing, methodIsMissing, []string{`did you mean "Repair"?`}},
	{"mistype one of the engine's", membersPrefab, "SetActive", "SetActiv", methodIsMissing, methodIsMissing, []string{`did you mean one of "SetActive"`}},
	{"mistype one in an override", membersVariant, "set_isStatic", "set_static", methodIsMissing, methodIsMissing, []string{"GameObject.set_static"}},
	{"name a method that takes something else", guardScene, "m_MethodName: Repair", "m_MethodName: Aim", methodIsMissing, methodIsMissing, []string{"Tank.Aim with an int"}},
	{"rename a listener's method", guardTank, "void Repair", "void Heal", methodIsMissing, "error lost-method", []string{"Tank.Repair is gone"}},
	{"give it a result", guardTank, "void Repair", "int Repair", methodIsMissing, "error lost-method", nil},
	{"make it private", guardTank, "public void Repair", "void Repair", "", "warning lost-method", nil},
	{"move its argument's class", guardTurret, "namespace Arena", "namespace Arena.Guns", classIsMissing, classIsMissing, []string{"m_ObjectArgumentAssemblyTypeName"}},
	{"rename an animation event's method", membersHero, "void Step", "void Tread", "warning missing-method", "warning lost-method", []string{membersClip}},
	{"mistype an animation event", membersClip, "Step", "Stpe", "warning missing-method", "warning missing-method", []string{"calls Stpe"}},
	{"rename an invoked method", membersHero, "void Respawn", "void Revive", methodIsMissing, methodIsMissing, []string{membersHero + ":29", "Invoke names the method Respawn"}},
	{"mistype a coroutine", membersHero, `"Blink"`, `"Blnk"`, methodIsMissing, methodIsMissing, []string{`did you mean "Blink"?`}},
	{"rename a message's method", membersHero, "void OnSpawned", "void OnBorn", "warning missing-method", "warning missing-method", []string{"SendMessage names the method OnSpawned"}},
	{"rename a control", membersGauge, "class Gauge", "class Dial", "warning missing-class", "warning missing-class", []string{membersView + ":4", "Arena.Gauge"}},
}

var membersHarmless = func() (cases []memberCase) {
	for _, c := range [][4]string{
		{"rename a managed class with its former name", membersDash, "public class Dash", `[MovedFrom(false, null, null, "Dash")] public class Sprint`},
		{"the same, as the advice spells it", membersDash, "public class Dash", `[MovedFrom(false, "Arena", "Arena", "Dash")] public class Sprint`},
		{"the same, by a named argument", membersDash, "public class Dash", `[MovedFrom(true, sourceClassName: "Dash")] public class Sprint`},
		{"change its namespace with the former one", membersDash, "namespace Arena\n{", "namespace Arena.Moves\n{ [MovedFrom(\"Arena\")]"},
		{"rename its field with the former name", membersDash, "public float range", `[FormerlySerializedAs("range")] public float reach`},
		{"add a field to it", membersDash, "int uses;", "int uses; public bool loud;"},
		{"add a namesake in another namespace", membersDash, "namespace Arena", "namespace Other { class Dash {} }\nnamespace Arena"},
		{"rename an auto-property as advised", membersHero, "public int Rank", `[field: FormerlySerializedAs("<Rank>k__BackingField")] public int Grade`},
		{"make an animated field private", membersHero, "public float glow", "[SerializeField] float glow"},
		{"make an array a list", membersHero, "Transform[] route", "List<Transform> route"},
		{"widen a reference", membersHero, "Transform hand", "Component hand"},
		{"widen a list's", membersHero, "Transform[] route", "Object[] route"},
		{"narrow a reference to what it holds", membersHero, "Component anchor", "Transform anchor"},
		{"retype an empty reference", membersHero, "Transform unset", "GameObject[] unset"},
		{"make an int a float", membersHero, "int lives", "float lives"},
		{"make an int a byte that holds it", membersHero, "int lives", "byte lives"},
		{"make an int a text", membersHero, "int lives", "string lives"},
		{"make a float a double", membersHero, "float glow", "double glow"},
		{"make an enum an int", membersHero, "Element element", "int element"},
		{"drop an axis that is zero", membersHero, "Vector3 offset", "Vector2 offset"},
		{"add an axis", membersHero, "Vector3 offset", "Vector4 offset"},
		{"widen a managed field", membersHero, "IAbility ability", "object ability"},
		{"narrow it to what it holds", membersHero, "IAbility ability", "Dash ability"},
		{"retype to a class that is not at hand", membersHero, "Transform hand", "Vendor.Bone hand"},
		{"append a member to an enum", membersKind, "Stone", "Stone, Wind"},
		{"rename a member", membersKind, "Ice", "Frost"},
		{"insert one and keep the numbers", membersKind, "Fire, Ice, Stone", "Fire, Wind = 3, Ice = 1, Stone"},
		{"call another of the engine's methods", membersVariant, "set_isStatic", "SetActive"},
		{"call an inherited method", guardScene, "m_MethodName: Repair\n        m_Mode: 3", "m_MethodName: StopAllCoroutines\n        m_Mode: 1"},
		{"leave a stale class name on a listener", membersPrefab, "Arena.Hero, Arena", "Champion, Assembly-CSharp"},
		{"add an overload", guardTank, "public void Aim", "public void Repair() {}\npublic void Aim"},
		{"make an event's method public", membersHero, "void Step", "public void Step"},
		{"name a coroutine with nameof", membersHero, `"Blink"`, "nameof(Blink)"},
		{"leave an invoked method to a derived class", membersHero, "void Respawn() {}", "class Phoenix : Hero { void Respawn() {} }"},
		{"pass a text to a delegate", membersHero, "void Step() {}", `void Step() { said.Invoke("Hello"); }`},
		{"send a text by a method of one's own", membersHero, "void Step() {}", `void Step() { chat.SendMessage("Hello"); } class Chat { public void SendMessage(string s) {} }`},
		{"build a message's name", membersHero, `SendMessage("OnSpawned")`, `SendMessage("On" + title)`},
		{"use another of Unity's controls", membersView, "ui:Label", "ui:Button"},
		{"rename a control that keeps its element", membersGauge, "public class Gauge", `[UxmlElement("Gauge")] public class Dial`},
	} {
		cases = append(cases, memberCase{name: c[0], file: c[1], old: c[2], replacement: c[3]})
	}
	return cases
}()

func TestCheckFollowsMembersByName(t *testing.T) {
	t.Parallel()
	for _, c := range slices.Concat(membersBreaking, membersHarmless) {
		t.Run(c.name, func(t *testing.T) {
			w := checkWorld{exampleWorld(t)}
			membersSetUp(w.world)
			w.commit()
			w.replace(c.file, c.old, c.replacement)
			w.finds(c.plain)
			contains(t, w.finds(c.since, "--since", "HEAD"), c.want...)
		})
	}
}

func TestGuardFollowsMembersByName(t *testing.T) {
	t.Parallel()
	for _, c := range slices.Concat(membersBreaking, membersHarmless) {
		t.Run(c.name, func(t *testing.T) {
			w := exampleWorld(t)
			membersSetUp(w)
			_, command := guardEdits(c.file, c.old, c.replacement)(w)
			w.script(with(bash(command)), done, done)
			guardRun(w)
			report := w.model.Last().Results()[0]
			if _, rule, breaks := strings.Cut(c.since, " "); breaks {
				contains(t, report, append(c.want, "- "+rule+": ")...)
				equal(t, "items of other rules in\n"+report, strings.Count(report, "\n- "), strings.Count(report, "\n- "+rule))
			} else {
				lacks(t, report, guardBroke)
			}
		})
	}
}

func TestGuardTellsOfALostMethodOnce(t *testing.T) {
	w := exampleWorld(t, with(bash("sed -i.bak 's/void Repair/void Heal/' "+guardTank+" && rm "+guardTank+".bak")), with(bash("echo >> "+guardScene)), done, done)
	out := guardRun(w)
	contains(t, out.stderr, "lost-method")
	lacks(t, out.stderr, "missing-method")
}

func TestValuesThatWereSetAnewAreNotLost(t *testing.T) {
	w := checkWorld{exampleWorld(t)}
	membersSetUp(w.world)
	w.commit()
	w.replace(membersKind, "Fire, Ice", "Fire, Wind, Ice")
	w.replace(membersPrefab, "element: 1", "element: 2")
	lacks(t, w.finds(valueIsLost, "--since", "HEAD"), "Hero.element")
	w.replace(membersPrefab, "02000000", "03000000")
	w.finds("", "--since", "HEAD")
}

func TestGuardForgetsAValueThatIsSetAnew(t *testing.T) {
	w := exampleWorld(t, with(read(membersHero), edit(membersHero, "Transform hand", "GameObject hand")),
		with(read(membersPrefab), edit(membersPrefab, "hand: {fileID: 2}", "hand: {fileID: 1}")), done)
	membersSetUp(w)
	out := guardRun(w)
	contains(t, out.stderr, "lost-value")
	lacks(t, out.stderr, "left the Unity project broken")
}

func TestRemovingOrMovingAClassThatAssetsName(t *testing.T) {
	w := checkWorld{exampleWorld(t)}
	membersSetUp(w.world)
	contains(t, w.exits(1, "rm", membersDash).stderr, "still used", membersPrefab, membersVariant, membersOld, "[SerializeReference] Arena.Dash")
	contains(t, w.exits(1, "rm", membersGauge).stderr, membersView)
	w.run("rm", membersKind)

	const advice = `[MovedFrom(false, "Arena", "Arena", "Dash")]`
	w.run("mv", membersDash, "Assets/Scripts/Moves/Dash.cs")
	contains(t, w.exits(1, "mv", "Assets/Scripts/Moves", "Assets/Moves").stderr, membersPrefab, "and not Assembly-CSharp", advice)
	contains(t, w.exits(1, "mv", "Assets/Scripts/Arena.asmdef", "Assets/Data").stderr, advice, "Arena.Turret is named with its assembly")
	w.replace("Assets/Scripts/Moves/Dash.cs", "public class", advice+" public class")
	w.run("mv", "Assets/Scripts/Moves", "Assets/Moves")
	w.finds("")
}

func TestRefsFindsClassesAndMembersByName(t *testing.T) {
	w := exampleWorld(t)
	membersSetUp(w)
	for _, target := range []string{"Dash", "Arena.Dash"} {
		w.refs([]string{target}, membersOld+"|Old|Hero|references.00000000.type",
			membersPrefab+"|Hero|Hero|references.RefIds.Array.data[0].type", membersVariant+"|Hero|Hero|managedReferences[1002]")
	}
	w.refs([]string{"Dash.range"}, membersOld+"|Old|Hero|managedReferences[0].range", membersPrefab+"|Hero|Hero|managedReferences[1001].range")
	w.refs([]string{"Dash.uses"}, membersVariant+"|Hero|Hero|managedReferences[1002].uses")
	w.refs([]string{"Hero.presetOnly"}, membersPreset+"|Hero|Preset|presetOnly")
	w.refs([]string{"Gauge"}, membersView+"|||", membersView+"|||")
	w.refs([]string{"Hero.Respawn"}, membersHero+"||Hero|")
	w.refs([]string{"Turret.OnSpawned"}, membersHero+"||Hero|") // a message goes to any script
	contains(t, w.exits(1, "refs", "Turret.Respawn").stderr, "Turret has no field or method Respawn")
	contains(t, w.run("refs", "Turret.cs").stdout, "m_ObjectArgumentAssemblyTypeName = Arena.Turret, Arena")
	for _, target := range []string{"Gear.label", "TankStats.Gear.label"} {
		contains(t, w.run("refs", target).stdout, "3 references", "gears[2].label = Sprint")
	}
}

func TestRefsListsTheUsesOfUnitysClasses(t *testing.T) {
	w := exampleWorld(t)
	w.refs([]string{"Rigidbody"}, guardPrefab+"|Tank|Rigidbody|")
	w.refs([]string{"Rigidbody.mass"}, guardPrefab+"|Tank|Rigidbody|m_Mass")
	contains(t, w.run("refs", "Collider").stdout, "(BoxCollider)")
	contains(t, w.run("refs", "Rigidbody2D").stdout, "No asset refers")
	contains(t, w.exits(1, "refs", "Rigidbody.mas").stderr, "no field or method mas", `"mass"`)

	// uGUI is a package, and was a DLL.
	w.refsAsset("Assets/Image.prefab", "1", strings.Replace(membersObject("New"), "@0", "fe87c0e1cc204ed48ad3b37840f39efc", 1))
	w.refsAsset("Assets/Older.prefab", "2", strings.Replace(membersObject("Old"), "11500000, guid: @0", "-765806418, guid: f70555f144d8491a825f0804e09c671c", 1))
	contains(t, w.run("refs", "Image").stdout, "ask for UnityEngine.UI.Image")
	w.refs([]string{"UnityEngine.UI.Image"}, "Assets/Image.prefab|New|Image|m_Script", "Assets/Older.prefab|Old|Image|")
}

func TestRefsTellsClassesApartByNamespace(t *testing.T) {
	w := exampleWorld(t)
	w.refsAsset("Assets/Toys/Tank.cs", "0", "namespace Toys { class Tank : UnityEngine.MonoBehaviour { public float speed; } }")
	w.refsAsset("Assets/Toys/Toy.prefab", "1", membersObject("Toy")+"  speed: 1\n")
	w.refs([]string{"Toys.Tank.speed"}, "Assets/Toys/Toy.prefab|Toy|Tank|speed")
	w.refs([]string{"Toys.Tank"}, "Assets/Toys/Toy.prefab|Toy|Tank|m_Script")
	lacks(t, w.run("refs", "Arena.Tank.speed").stdout, "Toy")
	contains(t, w.run("refs", "Tank.speed").stdout, "Toy.prefab", guardPrefab, "Several scripts")
	contains(t, w.exits(1, "refs", "Army.Tank.speed").stderr, "no class Army.Tank", "Toys.Tank.speed")
	contains(t, w.exits(1, "refs", "Arena.Tank.sped").stderr, "Tank has no field or method sped", `did you mean "speed"?`)
}
