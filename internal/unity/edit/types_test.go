package edit

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// sample is a value to set, and what the file must then hold, in the notation of formOf.
type sample struct {
	value any
	form  string
}

// formOf spells out a node: its keys in order, and which mappings are in braces.
func formOf(n yaml.Node) string {
	var parts []string
	for child := range n.Children() {
		parts = append(parts, strings.TrimPrefix(child.Key()+"="+formOf(child), "="))
	}
	switch {
	case n.Kind() == yaml.Scalar:
		return fmt.Sprintf("%q", n.Text())
	case n.Kind() == yaml.Sequence:
		return "[" + strings.Join(parts, " ") + "]"
	case n.IsFlow():
		return "{" + strings.Join(parts, " ") + "}"
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func scalarSample(value any) sample { return sample{value, fmt.Sprintf("%q", fmt.Sprint(value))} }

// wholeSample also returns the number's bits.
func wholeSample(random *rand.Rand, t *schema.Type) (sample, uint64) {
	unused := 64 - t.Bits
	bits := random.Uint64() >> unused
	var name any
	switch {
	case t.Kind == schema.Bool:
		return sample{bits&1 == 1, fmt.Sprintf(`"%d"`, bits&1)}, bits & 1
	case len(t.Members) > 0:
		member := pickOne(random, t.Members)
		bits, name = uint64(member.Value)<<unused>>unused, member.Name
	}
	s := scalarSample(bits)
	if t.Signed {
		s = scalarSample(int64(bits<<unused) >> unused)
	}
	if name != nil {
		s.value = name
	}
	return s, bits
}

// sampleOf fails for a type that nobody can give a value of.
func sampleOf(random *rand.Rand, t *schema.Type, depth int) (sample, bool) {
	switch t.Kind {
	case schema.Bool, schema.Integer, schema.Enum:
		s, _ := wholeSample(random, t)
		return s, true
	case schema.Float:
		return scalarSample(float64(random.IntN(4000)-2000) / 8), true
	case schema.String:
		if t.Name == "GUID" {
			return scalarSample(fmt.Sprintf("%032x", random.Uint64())), true
		}
		return scalarSample(pickOne(random, []string{"", "On", "1.50", "a: b", "[x], {y}", " 坦克\n", "it's", "#FF0000"})), true
	case schema.Object:
		return sample{nil, `{fileID="0"}`}, true
	case schema.Map:
		entry, ok := sampleOf(random, t.Elem, depth+1)
		return sample{map[string]any{"key": entry.value}, "(key=" + entry.form + ")"}, ok
	case schema.List:
		return listSample(random, t, depth)
	case schema.Struct:
		return structSample(random, t, depth)
	}
	return sample{}, false
}

func listSample(random *rand.Rand, t *schema.Type, depth int) (sample, bool) {
	values, forms, packed := []any{}, []string{}, ""
	for i := range random.IntN(max(1, 4-depth)) {
		item, ok := sampleOf(random, t.Elem, depth+1)
		if !ok {
			break
		}
		if key, _ := item.value.(map[string]any); key["inSlope"] != nil { // a curve's keys must be in order
			item.form = strings.Replace(item.form, "time="+scalarSample(key["time"]).form, "time="+scalarSample(i).form, 1)
			key["time"] = i
		}
		if t.Packed {
			var bits uint64
			item, bits = wholeSample(random, t.Elem)
			packed += fmt.Sprintf("%x", binary.LittleEndian.AppendUint64(nil, bits)[:t.Elem.Bits/8])
		}
		values, forms = append(values, item.value), append(forms, item.form)
	}
	switch {
	case t.Packed:
		return sample{values, `"` + packed + `"`}, true
	case t.EmptyInBraces && len(values) == 0:
		return sample{values, "{}"}, true
	}
	return sample{values, "[" + strings.Join(forms, " ") + "]"}, true
}

func structSample(random *rand.Rand, t *schema.Type, depth int) (sample, bool) {
	if t.FullName() == "UnityEngine.Quaternion" {
		return sample{[]int{0, 180, 0}, `{x="0" y="1" z="0" w="0"}`}, true
	}
	values, forms := map[string]any{}, []string{}
	addVersion := func(after string) {
		if t.Version > 0 && t.VersionAfter == after {
			forms = append(forms, fmt.Sprintf(`serializedVersion="%d"`, t.Version))
		}
	}
	addVersion("")
	for _, f := range t.Fields() {
		if s, ok := fieldSample(random, f, depth+1); ok {
			values[f.Name], forms = s.value, append(forms, f.Name+"="+s.form)
		}
		addVersion(f.Name)
	}
	if t.Flow || len(forms) == 0 {
		return sample{values, "{" + strings.Join(forms, " ") + "}"}, true
	}
	return sample{values, "(" + strings.Join(forms, " ") + ")"}, true
}

func fieldSample(random *rand.Rand, f schema.Field, depth int) (sample, bool) {
	if f.Meaning == schema.Layer {
		return sample{"Water", `"4"`}, true
	}
	return sampleOf(random, f.Type, depth)
}

func projectWith(t *testing.T, version string, files map[string]string) *model.Snapshot {
	root := t.TempDir()
	files["ProjectSettings/ProjectVersion.txt"] = "m_EditorVersion: " + version + "\n"
	for path, text := range files {
		path = filepath.Join(root, path)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			t.Fatal("can't write", path)
		}
	}
	found, err := project.Find(root)
	if err != nil {
		t.Fatal(err)
	}
	snapshot, err := model.Scan(t.Context(), found)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

const subjectPath = "Assets/Subject.asset"

// setEveryField starts from a document that has none, and sets them in a random order. It returns how many.
func setEveryField(t *testing.T, snapshot *model.Snapshot, class *schema.Type, header string, random *rand.Rand) int {
	text := fmt.Sprintf("%%YAML 1.1\n%%TAG !u! tag:unity3d.com,2011:\n--- !u!%d &1\n%s:\n  m_ObjectHideFlags: 0\n%s", class.ClassID, class.DocumentKey(), header)
	ed, err := open(t.Context(), snapshot.With(map[string][]byte{subjectPath: []byte(text)}), subjectPath)
	if err != nil {
		t.Fatal(err)
	}
	if ed.asset.Element(1) == nil {
		t.Errorf("a %s can't be addressed", class)
		return 0
	}
	var names []string
	samples := map[string]sample{}
	for _, f := range class.Fields() {
		// These follow other fields, objects or files, and no path can name a mesh's m_MeshMetrics[0].
		isTied := structural[f.Name] != "" || slices.Contains([]string{"m_Script", "m_Scenes", "m_AnimationClipSettings", inspector.EulerHintKey}, f.Name) ||
			f.Name == "m_audioClip" && class.Field("m_Resource") != nil // which then holds the clip
		if s, ok := fieldSample(random, f, 0); ok && !isTied && !strings.Contains(f.Name, "[") {
			names, samples[f.Name] = append(names, f.Name), s
		}
	}
	set := func(name string, value json.RawMessage) {
		if err := ed.apply(Op{Op: "set", Object: "#1", Property: name, Value: value}); err != nil {
			t.Errorf("%s.%s = %.200s: %v", class, name, value, err)
		}
	}
	for _, i := range random.Perm(len(names)) {
		value, _ := json.Marshal(samples[names[i]].value)
		set(names[i], value)
	}
	written := textOf(ed)
	file, err := yaml.Parse(subjectPath, written)
	if err != nil {
		t.Fatal(err)
	}
	var order []string
	for node := range file.Docs[0].Body.Children() {
		if want, isSet := samples[node.Key()]; isSet {
			if order = append(order, node.Key()); formOf(node) != want.form {
				t.Errorf("%s.%s: %s", class, node.Key(), firstDifference(strings.ReplaceAll(want.form, " ", "\n"), strings.ReplaceAll(formOf(node), " ", "\n")))
			}
		}
	}
	if !slices.Equal(order, names) {
		t.Errorf("%s has the fields %q, want %q", class, order, names)
	}
	for _, name := range order {
		set(name, jsonOf(inspector.Of(ed.snapshot, ed.asset.Element(1), ed.asset.Element(1).Properties()).Child(name).InWords(math.MaxInt)))
	}
	if difference := firstDifference(written, textOf(ed)); difference != "" {
		t.Errorf("%s changed when it was set to its own words: %s", class, difference)
	}
	return len(names)
}

func TestEveryFieldOfEachEngineClassTakesItsForm(t *testing.T) {
	for _, version := range []string{"2021.3.45f1", "2022.3.62f1", "6000.3.0f1"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			snapshot, random, fields := projectWith(t, version, map[string]string{subjectPath: ""}), rand.New(rand.NewPCG(1, 2)), 0
			classes := slices.DeleteFunc(snapshot.Types().Classes(), func(class *schema.Type) bool {
				// The documents of these are the hierarchy's own, or nothing without a script.
				return class.Abstract || slices.Contains([]string{"PrefabInstance", "EditorExtensionImpl", "SceneRoots", "MonoBehaviour"}, class.Name)
			})
			for _, class := range classes {
				header := ""
				if script, ok := snapshot.Types().ScriptRef(class); ok {
					header = fmt.Sprintf("  m_Script: {fileID: %d, guid: %s, type: %d}\n", script.ID, script.GUID, script.Type)
				} else if class.Version > 0 {
					header = fmt.Sprintf("  serializedVersion: %d\n", class.Version)
				}
				fields += setEveryField(t, snapshot, class, header, random)
			}
			if t.Logf("%d fields of %d classes", fields, len(classes)); len(classes) < 250 {
				t.Error("too few classes")
			}
		})
	}
}

// randomScript declares classes that hold the earlier ones, the last of which is the script's own.
func randomScript(random *rand.Rand) (source string, fields int) {
	types := strings.Fields(`bool byte sbyte short ushort char int uint long ulong float double string Mode Mask KeyCode GameObject Transform
		Vector2 Vector3 Vector4 Vector2Int Vector3Int Quaternion Color Color32 Rect RectInt Bounds BoundsInt LayerMask AnimationCurve Gradient
		Matrix4x4 Hash128 UnityEvent AssetReference`)
	source = `using System; using System.Collections.Generic; using UnityEngine; using UnityEngine.Events; using UnityEngine.AddressableAssets;
		enum Mode : sbyte { Off = -1, On = 4 } [Flags] enum Mask : uint { A = 1, B = 1U << 31 }
		[Serializable] struct Pair { public float x, y; }`
	types = append(types, "Pair")
	for _, heading := range []string{"[Serializable] struct Inner", "[Serializable] class Outer", "class Subject : MonoBehaviour"} {
		source, fields = source+"\n"+heading+" {", 4+random.IntN(12)
		for i := range fields {
			source += fmt.Sprintf(pickOne(random, []string{"public %s f%d;", "[SerializeField] %s f%d;", "public %s[] f%d;", "public List<%s> f%d;",
				"[field: SerializeField] public %s F%d { get; set; }"}), pickOne(random, types), i)
		}
		source += "}"
		types = append(types, slices.Repeat(strings.Fields(heading)[2:3], 4)...)
	}
	return source, fields
}

func TestEveryFieldOfAGeneratedScriptTakesItsForm(t *testing.T) {
	const guid, ofMonoBehaviour = "0123456789abcdef0123456789abcdef", 5
	snapshot := projectWith(t, "6000.0.32f1", map[string]string{subjectPath: "", "Assets/Subject.cs": "", "Assets/Subject.cs.meta": "guid: " + guid + "\n"})
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		source, fields := randomScript(random)
		with := snapshot.With(map[string][]byte{"Assets/Subject.cs": []byte(source)})
		set := setEveryField(t, with, with.Types().File("Assets/Subject.cs"), "  m_Script: {fileID: 11500000, guid: "+guid+", type: 3}\n", random)
		if set != fields+ofMonoBehaviour || t.Failed() {
			t.Fatalf("seed %d: %d fields were set, of %d and those of MonoBehaviour:\n%s", seed, set, fields, source)
		}
	}
}
