package merge_test

import (
	"fmt"
	"strings"
	"testing"

	"cc4u/internal/unity/merge"
)

const header = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"

// document has the fields given, with | between their lines.
func document(class, id int, name, fields string) string {
	return fmt.Sprintf("--- !u!%d &%d\n%s:\n  %s\n", class, id, name, strings.ReplaceAll(fields, "|", "\n  "))
}

func script(fields string) string { return document(114, 1, "MonoBehaviour", fields) }

func override(property string) func(string) string {
	return func(value string) string {
		const target = "{fileID: 5, guid: 0123456789abcdef0123456789abcdef, type: 3}"
		return document(1001, 1, "PrefabInstance", "m_Modification:|  m_Modifications:|  - target: "+target+"|    propertyPath: "+property+
			"|    value: "+value+"|    objectReference: {fileID: 0}")
	}
}

func field(name string) func(string) string {
	return func(value string) string { return script(name + ": " + value) }
}

// list takes words. "Bow5" is an item with a name and a number, and "_" is an empty text.
func list(name string) func(string) string {
	return func(words string) string {
		fields := name + ":"
		for word := range strings.FieldsSeq(words) {
			if cut := strings.IndexAny(word, "0123456789"); cut > 0 {
				word = "name: " + word[:cut] + "|  damage: " + word[cut:]
			}
			fields += "|- " + strings.TrimPrefix(word, "_")
		}
		return script(fields)
	}
}

// managed takes the rids of a list, a semicolon, and objects such as "1:Dash:5".
func managed(text string) string {
	rids, objects, _ := strings.Cut(text, ";")
	fields := "skills:"
	for rid := range strings.FieldsSeq(rids) {
		fields += "|- rid: " + rid
	}
	fields += "|references:|  version: 2|  RefIds:"
	for object := range strings.FieldsSeq(objects) {
		parts := strings.Split(object, ":")
		fields += "|  - rid: " + parts[0] + "|    type: {class: " + parts[1] + ", ns: , asm: Game}|    data:|      power: " + parts[2]
	}
	return script(fields)
}

// clip takes the x and y of one key.
func clip(xy string) string {
	x, y, _ := strings.Cut(xy, " ")
	axis := func(name, value string) string {
		return "|- curve:|    m_Curve:|    - time: 0|      value: " + value + "|  attribute: m_LocalPosition." + name + "|  path: Arm|  classID: 4"
	}
	return document(74, 1, "AnimationClip", "m_PositionCurves:|- curve:|    m_Curve:|    - time: 0|      value: {x: "+x+", y: "+y+", z: 0}|  path: Arm"+
		"|m_EditorCurves:"+axis("x", x)+axis("y", y))
}

func oldMaterial(value string) string {
	pair := func(name, value string) string {
		return "|    data:|      first:|        name: " + name + "|      second: " + value
	}
	return document(21, 1, "Material", "m_SavedProperties:|  m_Floats:"+pair("_Mode", "0")+pair("_Cutoff", value))
}

func animatorLayer(name string) string {
	return document(91, 1, "AnimatorController", "m_AnimatorLayers:|- m_Name: "+name+"|  m_StateMachine: {fileID: 2}") +
		document(1107, 2, "AnimatorStateMachine", "m_Name: Base")
}

func TestWhatIsAConflict(t *testing.T) {
	identity := func(id string) string { return script("sceneId: " + id + "|serverOnly: 0") }
	for name, c := range map[string]struct {
		file               func(string) string
		base, ours, theirs string
		merged             string // with no question
		message, both      string // of the one conflict; and what the pick both gives, if it is to be tried
	}{
		"a game's sceneId":       {file: field("sceneId"), base: "1", ours: "2", theirs: "3", message: "sceneId: base 1, ours 2, theirs 3"},
		"its override":           {file: override("sceneId"), base: "1001", ours: "1002", theirs: "1003", message: "ours 1002"},
		"Mirror's sceneId":       {file: identity, base: "1", ours: "2", theirs: "3", merged: "2"},
		"Mirror's override":      {file: override("sceneId"), base: "0", ours: "2948571634", theirs: "918273645", merged: "2948571634"},
		"a game's m_TypeName":    {file: field("m_TypeName"), base: "Orc", ours: "Elf", theirs: "Imp", message: "ours Elf"},
		"a game's licenseType":   {file: field("licenseType"), base: "1", ours: "2", theirs: "3", message: "ours 2"},
		"a game's m_Component":   {file: field("m_Component"), base: "1", ours: "2", theirs: "3", message: "ours 2"},
		"a longitude":            {file: field("longitude"), base: "121.473701", ours: "121.473702", theirs: "121.5", message: "theirs 121.5"},
		"a float spelled anew":   {file: field("speed"), base: ".100000001", ours: "0.1", theirs: "7", merged: "7"},
		"a game's labels":        {file: list("labels"), base: "A B", ours: "Yes B", theirs: "OK B", message: "ours Yes, theirs OK"},
		"two fields of an item":  {file: list("arms"), base: "Axe5 Bow5", ours: "Club5 Bow5", theirs: "Axe7 Bow5", merged: "Club7 Bow5"},
		"swapped and edited":     {file: list("arms"), base: "Axe5 Bow5", ours: "Bow5 Axe5", theirs: "Axe7 Bow5", message: "arms: base", both: "Bow5 Axe7"},
		"shifted and edited":     {file: list("arms"), base: "Axe5 Bow9", ours: "Bow5 Net1", theirs: "Axe7 Bow9", message: "base"},
		"moved and edited":       {file: list("arms"), base: "A1 B2 C3 D4", ours: "B2 C3 D4 A1", theirs: "A9 B2 C3 D4", message: "base", both: "B2 C3 D4 A9"},
		"moved to an addition":   {file: list("arms"), base: "A B C D", ours: "B C D A", theirs: "A B C D X", message: "base", both: "B C D A X"},
		"moved, and elsewhere":   {file: list("arms"), base: "A1 B2 C3 D4", ours: "B2 C3 D4 A1", theirs: "A1 B2 C9 D4", merged: "B2 C9 D4 A1"},
		"slots keep their index": {file: list("layers"), base: "A B C _ _ _ _", ours: "_ A B C _ _ _", theirs: "A B C _ _ X _", merged: "_ A B C _ X _"},
		"an old material":        {file: oldMaterial, base: "0", ours: "1", theirs: "2", message: "Material _Cutoff: base 0"},
		"a curve":                {file: clip, base: "0 0", ours: "1 0", theirs: "0 2", message: "the curve of Arm position"},
		"a layer's name":         {file: animatorLayer, base: "Base", ours: "Legs", theirs: "Body", message: "ours Legs, theirs Body"},
		"managed objects":        {file: managed, base: "1 2; 1:Dash:1 2:Heal:1", ours: "1 2; 1:Dash:5 2:Heal:1", theirs: "1; 1:Dash:1", merged: "1; 1:Dash:5"},
		"one removed and used": {file: managed, base: "1 2 3; 1:Dash:1 2:Heal:1 3:Hop:1", ours: "2 3; 2:Heal:1 3:Hop:1",
			theirs: "1 2 3 1; 1:Dash:1 2:Heal:1 3:Hop:1", message: "[SerializeReference]"},
		"one removed and changed":  {file: managed, base: "1 2; 1:Dash:1 2:Heal:1", ours: "2; 2:Heal:1", theirs: "1 2; 1:Dash:5 2:Heal:1", message: "[SerializeReference]"},
		"one replaced and changed": {file: managed, base: "1; 1:Dash:1", ours: "1; 1:Heal:1", theirs: "1; 1:Dash:5", message: "[SerializeReference]"},
	} {
		t.Run(name, func(t *testing.T) {
			in := merge.Input{Path: "A.asset", Versions: [3][]byte{[]byte(header + c.file(c.base)), []byte(header + c.file(c.ours)), []byte(header + c.file(c.theirs))}}
			expect := func(pick merge.ChoiceKind, want string) {
				if got := must(merge.File(t.Context(), in, merge.Choices{Rest: pick})).Text; got != header+c.file(want) {
					t.Errorf("with the pick %q, want %s, and got:\n%s", pick, want, got)
				}
			}
			conflicts := must(merge.File(t.Context(), in, merge.Choices{})).Conflicts
			switch {
			case c.merged != "" && len(conflicts) == 0:
				expect(merge.Undecided, c.merged)
			case c.merged != "" || len(conflicts) != 1 || !strings.Contains(conflicts[0].Message, c.message):
				t.Errorf("conflicts: %+v", conflicts)
			case c.both != "":
				expect(merge.UseBoth, c.both)
				fallthrough
			default:
				t.Log(conflicts[0].Message)
				expect(merge.UseOurs, c.ours)
				expect(merge.UseTheirs, c.theirs)
			}
		})
	}
}

func TestAMixersGroupsAreNoHierarchy(t *testing.T) {
	group := func(id int, fields string) string { return document(243, id, "AudioMixerGroupController", fields) }
	master, music := group(1, "m_Children:|- {fileID: 2}|- {fileID: 3}"), group(2, "m_Name: Music")
	in := merge.Input{Path: "A.mixer", Versions: [3][]byte{
		[]byte(header + master + music + group(3, "m_Name: Steps")),
		[]byte(header + master + music + group(3, "m_Name: Feet")),
		[]byte(header + group(1, "m_Children:|- {fileID: 2}") + music),
	}}
	for side, pick := range map[merge.Side]merge.ChoiceKind{merge.Ours: merge.UseOurs, merge.Theirs: merge.UseTheirs} {
		if got := must(merge.File(t.Context(), in, merge.Choices{Rest: pick})).Text; got != string(in.Versions[side]) {
			t.Errorf("%s gives:\n%s", pick, got)
		}
	}
}
