package edit

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"cc4u/internal/unity/check"
	"cc4u/internal/unity/corpustest"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

func open(ctx context.Context, snapshot *model.Snapshot, path string) (*editor, error) {
	b := newBatch(ctx, snapshot, path, Options{})
	b.located[path] = path
	return b.enter(path)
}

// subject is a scene or a prefab of the corpus. Each case starts from it anew.
type subject struct {
	*scene.Asset
	opened *editor
	golden *corpustest.Golden
}

// start returns an editor whose new fileIDs are always the same, and with them the places of new documents.
func (s subject) start() *editor {
	ed, _ := open(s.opened.ctx, s.opened.snapshot, s.Path) // it has been opened before
	ed.ids = s.random("fileIDs")
	return ed
}

// random makes a case's choices, which so depend on nothing but the file's path and the case's name.
func (s subject) random(name string) *rand.Rand {
	return rand.New(rand.NewPCG(corpustest.Seed(s.Path), corpustest.Seed(name)))
}

func (s subject) record(name, outcome string, detail ...any) {
	listed, _ := json.Marshal(detail)
	s.golden.Record(s.opened.snapshot.Project.Root, s.Path, name, outcome, string(listed))
}

func textOf(ed *editor) string {
	file, err := ed.draft.File()
	if err != nil {
		panic(err)
	}
	return file.Text
}

// eachSubject visits the scenes and prefabs that a golden file covers.
func eachSubject(t *testing.T, golden *corpustest.Golden, visit func(subject)) {
	for _, root := range corpustest.Roots(t) {
		snapshot := corpustest.Scan(t, root)
		var workers sync.WaitGroup
		slots := make(chan struct{}, 2)
		for _, entry := range snapshot.Entries() {
			if ext := project.Ext(entry.Path); (ext != ".prefab" && ext != ".unity") || !golden.Covers(entry.Path) {
				continue
			}
			slots <- struct{}{}
			workers.Go(func() {
				defer func() { <-slots }()
				if ed, err := open(t.Context(), model.New(snapshot), entry.Path); err == nil { // some are binary
					visit(subject{ed.asset, ed, golden})
				}
			})
		}
		workers.Wait()
	}
}

func (ed *editor) applyAll(ops ...Op) error {
	for _, op := range ops {
		if err := ed.apply(op); err != nil {
			return fmt.Errorf("%s: %w", op.Op, err)
		}
	}
	return nil
}

func address(e *scene.Element) string { return fmt.Sprint("#", e.ID) }

func pickOne[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

func elementsOf(asset *scene.Asset) (elements []*scene.Element) {
	for o := range asset.Objects() {
		elements = append(append(elements, o.Element), o.Components...)
	}
	return append(elements, asset.Others...)
}

// jsonOf is a value as an operation would give it.
func jsonOf(v *scene.Value) json.RawMessage {
	var parts []string
	for _, child := range v.Children {
		if v.Kind == scene.Array {
			parts = append(parts, string(jsonOf(child)))
		} else {
			parts = append(parts, fmt.Sprintf("%q:%s", child.Key, jsonOf(child)))
		}
	}
	switch v.Kind {
	case scene.Reference:
		return fmt.Appendf(nil, `{"fileID":%d,"guid":%q,"type":%d}`, v.Ref.ID, v.Ref.GUID, v.Ref.Type)
	case scene.Array:
		return []byte("[" + strings.Join(parts, ",") + "]")
	case scene.Struct:
		return []byte("{" + strings.Join(parts, ",") + "}")
	}
	text, _ := json.Marshal(v.Text)
	return text
}

// isLinkField is true of the fields that hold a file together.
func isLinkField(key string) bool {
	return slices.Contains([]string{
		"m_Father", "m_Children", "m_RootOrder", "m_Roots", "m_Component", "m_GameObject", "m_Script", "serializedVersion",
		"m_CorrespondingSourceObject", "m_PrefabInstance", "m_PrefabAsset", "m_PrefabParentObject", "m_PrefabInternal",
	}, key)
}

// settable returns an element's scalars and references, less those that hold the file together.
func settable(e *scene.Element) []leaf {
	properties := e.Properties()
	return slices.DeleteFunc(differences(nil, properties, "", ""), func(l leaf) bool {
		first := scene.ParsePath(l.path)[0].Key
		return isLinkField(first) || first == "references" || strings.HasSuffix(l.path, ".size") ||
			(l.Ref.IsLocal() && e.Asset().Element(l.Ref.ID) == nil) || // it points inside a model
			!sameLeaf(leafAt(properties, l.path), l.Value) // it has a repeated key, or one that no path can name
	})
}

func another(v *scene.Value) json.RawMessage {
	switch _, err := strconv.ParseFloat(v.Text, 64); {
	case v.Kind == scene.Reference && v.Ref.IsNull():
		return []byte(`{"fileID":10202,"guid":"0000000000000000e000000000000000"}`)
	case v.Kind == scene.Reference:
		return []byte("null")
	case v.Text == "1":
		return []byte("0")
	case err == nil:
		return []byte("1")
	}
	return []byte(`"it's: 变了\n"`)
}

func TestCorpusSetAndSetBack(t *testing.T) {
	eachSubject(t, corpustest.NewGolden(t, "set-and-back", 4), func(s subject) {
		for i := range 5 {
			name := fmt.Sprint("set-", i)
			random := s.random(name)
			e := pickOne(random, elementsOf(s.Asset))
			if leaves := settable(e); len(leaves) > 0 {
				setAndSetBack(t, s, name, e, pickOne(random, leaves))
			}
		}
	})
}

func setAndSetBack(t *testing.T, s subject, name string, e *scene.Element, l leaf) {
	set := Op{Op: "set", Object: address(e), Property: l.path, Value: another(l.Value), Override: true} // or the prefab's own value would end the override
	back := Op{Op: "set", Object: address(e), Property: l.path, Value: jsonOf(l.Value)}
	ed := s.start()
	if err := ed.apply(set); err != nil {
		s.record(name, "refused", set, err.Error())
		return
	}
	changed := textOf(ed)
	outcome, refusal := "", ""
	switch err := ed.apply(back); {
	case changed == s.File.Text:
		t.Errorf("%s %s %s: nothing changed", s.Path, set.Object, l.path)
	case err != nil:
		outcome, refusal = "refused-back", err.Error()
	case textOf(ed) == s.File.Text:
		outcome = "restored"
	case e.Instance != nil && sameLeaf(leafAt(e.Inherited(), l.path), l.Value):
		outcome = "dropped-override " + corpustest.Digest(textOf(ed)) // it repeated its prefab's value
	default:
		t.Errorf("%s %s %s: %s", s.Path, set.Object, l.path, firstDifference(s.File.Text, textOf(ed)))
	}
	s.record(name, corpustest.Digest(changed)+" "+outcome, set, back, refusal)
}

func firstDifference(want, got string) string {
	a, b := strings.Split(want+"\n(end)", "\n"), strings.Split(got+"\n(end)", "\n")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return fmt.Sprintf("line %d is %.120q, want %.120q", i+1, b[i], a[i])
		}
	}
	return ""
}

// structuralOps are the kinds of operation whose result depends on no component's fields.
const structuralOps = 9

// randomOp picks among so many kinds of operation.
func randomOp(ed *editor, random *rand.Rand, kinds int) Op {
	asset := ed.asset
	objects := slices.Collect(asset.Objects())
	if len(objects) == 0 {
		return Op{Op: "create", Name: "First"}
	}
	o, parent := pickOne(random, objects), address(pickOne(random, objects).Element)
	if random.IntN(4) == 0 {
		parent = ""
	}
	c, prefab := pickOne(random, append([]*scene.Element{o.Element}, o.Components...)), asset.Path
	if len(asset.Instances) > 0 {
		prefab = pickOne(random, slices.SortedFunc(slices.Values(asset.Instances), func(x, y *scene.Instance) int { return ed.draft.Compare(x.Doc, y.Doc) })).Path
	}
	component := pickOne(random, []string{"BoxCollider", "Rigidbody", "MeshFilter", "MeshRenderer", "AudioSource", "Light", "Animator", "CanvasGroup", "Button"})
	return pickOne(random, []Op{
		{Op: "create", Name: "新 object", Parent: &parent},
		{Op: "create", Name: "First", Parent: &parent, Index: new(0)},
		{Op: "duplicate", Object: address(o.Element)},
		{Op: "reparent", Object: address(o.Element), Parent: &parent},
		{Op: "delete", Object: address(o.Element), Force: true},
		{Op: "instantiate", Prefab: prefab, Parent: &parent},
		{Op: "remove_component", Object: address(c), Force: true},
		{Op: "revert", Object: address(c)},
		{Op: "set", Object: address(o.Element), Property: "m_Name", Value: []byte(`"Renamed"`)},
		{Op: "add_component", Object: address(o.Element), Component: component},
		{Op: "add_listener", Object: address(o.Element), Component: "Button", Property: "m_OnClick", Target: parent, Method: "SetActive", Value: []byte("true")},
	}[:kinds])
}

// The operations run without Apply's own check, which would turn each of their faults into a refusal.
func TestCorpusRandomOperationsBreakNothing(t *testing.T) {
	eachSubject(t, corpustest.NewGolden(t, "random-operations", 10), func(s subject) {
		for i := range 4 {
			runRandomOps(t, s, fmt.Sprint("single-", i), 1, structuralOps+2)
		}
		runRandomOps(t, s, "batch", 8, structuralOps)
	})
}

// runRandomOps records which operations were done, with a "-" before each that was refused.
func runRandomOps(t *testing.T, s subject, name string, count, kinds int) {
	ed, random := s.start(), s.random(name)
	var applied []Op
	var outcomes, refusals []string
	for range count {
		op := randomOp(ed, random, kinds)
		err := ed.apply(op)
		if err == nil {
			applied, outcomes = append(applied, op), append(outcomes, op.Op)
			continue
		}
		outcomes, refusals = append(outcomes, "-"+op.Op), append(refusals, err.Error())
		if ed.err != nil {
			t.Errorf("%s: %+v: %v", s.Path, op, err)
		}
		if ed = s.start(); ed.applyAll(applied...) != nil { // a refused operation may have been done in part
			t.Errorf("%s: %+v can't be repeated", s.Path, applied)
		}
	}
	if len(applied) > 0 {
		text := textOf(ed)
		outcomes = append(outcomes, corpustest.Digest(text))
		if difference := differenceFromRebuilt(ed); difference != "" {
			t.Errorf("%s after %+v: %s", s.Path, applied, difference)
		}
		findings, err := check.Since(t.Context(), ed.snapshot.With(map[string][]byte{s.Path: []byte(text)}), ed.snapshot, s.Path)
		isExpected := func(f check.Finding) bool {
			return isCopyOfOldFault(s.File.Text, text, f) || f.Rule == check.MissingAnimatedObject && slices.ContainsFunc(applied, changesPath)
		}
		if findings = slices.DeleteFunc(findings, isExpected); err != nil || len(findings) > 0 {
			listed, _ := json.Marshal(applied)
			t.Errorf("%v %v after %s", err, findings[:min(len(findings), 1)], listed)
		}
	}
	s.record(name, strings.Join(outcomes, " "), applied, refusals)
}

// changesPath is true of an operation that is meant to take an object from its path, whatever clips animate it there.
func changesPath(op Op) bool {
	return op.Op == "delete" || op.Op == "reparent" || op.Op == "set" && op.Property == "m_Name"
}

// isCopyOfOldFault excuses a duplicate of an object that already pointed at a missing asset.
func isCopyOfOldFault(before, after string, f check.Finding) bool {
	line := strings.Split(after, "\n")[max(f.Line-1, 0)]
	return strings.Contains(line, "guid: ") && strings.Contains(before, line)
}
