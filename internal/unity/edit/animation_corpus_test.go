package edit

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/corpustest"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

const emptyFile = "Assets/Rebuilt.anim"

func eachWithExtension(t *testing.T, ext string, visit func(*model.Snapshot, *scene.Asset)) {
	const mostBytes = 300_000 // larger ones are baked
	for _, root := range corpustest.Roots(t) {
		snapshot := model.New(corpustest.Scan(t, root).With(map[string][]byte{emptyFile: []byte(patch.Header)}))
		for _, path := range project.Paths(snapshot.OwnEntries()) {
			if project.Ext(path) != ext || path == emptyFile {
				continue
			}
			if asset, err := snapshot.Load(path); err == nil && len(asset.File.Text) < mostBytes && !strings.Contains(asset.File.Text, "m_PrefabInternal") {
				visit(snapshot, asset)
			}
		}
	}
}

func asJSON(v any) json.RawMessage {
	data, _ := json.Marshal(v)
	return data
}

// draftAfter does operations on a file in memory.
func draftAfter(t *testing.T, snapshot *model.Snapshot, path string, ops ...Op) (*editor, error) {
	ed, err := open(t.Context(), snapshot, path)
	for i := 0; i < len(ops) && err == nil; i++ {
		err = ed.apply(ops[i])
	}
	return ed, err
}

var localRefs = regexp.MustCompile(`&-?\d+|\{fileID: -?[1-9]\d*\}|\r`)

// givenFields returns the scalars in which a document differs from a new one, so that the defaults are tested too.
func givenFields(e *scene.Element, fresh *scene.Value, always ...string) json.RawMessage {
	given := map[string]any{}
	for _, field := range e.Properties().Children {
		if field.Kind == scene.Text && (field.Text != fresh.Get(field.Key).String() || slices.Contains(always, field.Key)) && field.Key != inspector.VersionKey {
			given[field.Key] = field.Text
		}
	}
	delete(given, "m_IsExit")
	return asJSON(given)
}

func TestCorpusTransitionsComeBackAsUnityWroteThem(t *testing.T) {
	same, refused := 0, 0
	eachWithExtension(t, ".controller", func(snapshot *model.Snapshot, asset *scene.Asset) {
		c := animation.ControllerOf(asset)
		for _, was := range c.Transitions {
			fresh, _ := inspector.NewFields(snapshot.Types().Class(was.Class))
			ed, err := draftAfter(t, snapshot, asset.Path, Op{Op: "remove_transition", Object: fmt.Sprint("#", was.ID)}, Op{
				Op: "add_transition", From: was.From.String(), To: was.To.String(), Layer: NameOrNumber(strconv.Itoa(was.From.State.Layer.Index)),
				Conditions: asJSON(was.When()), Value: givenFields(was.Element, fresh, "m_HasExitTime"),
			})
			if err != nil {
				refused++
				t.Logf("%s: %s: %v", asset.Path, was.Address(), err)
				continue
			}
			// The Editor leaves a number in the threshold of a bool.
			thresholds := regexp.MustCompile(`(m_ConditionMode: [12]\n.*\n +m_EventTreshold:) .*`)
			want := thresholds.ReplaceAllString(localRefs.ReplaceAllString(was.Doc.Text(), ""), "$1 0")
			now := ed.graph().Transition(ed.made.id)
			if got := localRefs.ReplaceAllString(now.Doc.Text(), ""); got != want || now.From.String() != was.From.String() || now.To.String() != was.To.String() {
				t.Errorf("%s: %s came back as %s:\n%s\nwant:\n%s", asset.Path, was.Address(), now.Address(), got, want)
			} else {
				same++
			}
		}
	})
	t.Logf("%d the same, %d refused", same, refused)
	if same <= 20*refused {
		t.Errorf("only %d came back, and %d were refused", same, refused)
	}
}

func isOfAnotherRelease(snapshot *model.Snapshot, e *scene.Element) bool {
	return e.Doc.Body.Get(inspector.VersionKey).Int() != int64(snapshot.Types().Class(e.Class).Version)
}

func danglingRefs(asset *scene.Asset) (count int) {
	for _, e := range asset.Others {
		for _, ref := range e.Doc.Body.Refs() {
			if ref.IsLocal() && asset.Element(ref.ID) == nil {
				count++
			}
		}
	}
	return count
}

func TestCorpusStatesComeBackAsUnityWroteThem(t *testing.T) {
	same, other := 0, 0
	eachWithExtension(t, ".controller", func(snapshot *model.Snapshot, asset *scene.Asset) {
		c := animation.ControllerOf(asset)
		orphans := len(asset.Others) - len(c.Reachable())
		for _, was := range slices.DeleteFunc(slices.Clone(c.States), func(s *animation.State) bool { return s.Parent == nil }) {
			ed, err := draftAfter(t, snapshot, asset.Path, Op{Op: "delete", Object: fmt.Sprint("#", was.ID)})
			if err != nil {
				t.Fatalf("%s: %s: %v", asset.Path, was.Address(), err)
			}
			if len(ed.asset.Others)-len(ed.graph().Reachable()) > orphans || danglingRefs(ed.asset) > danglingRefs(asset) {
				t.Errorf("%s without %s has a new orphan, or a new reference to nothing", asset.Path, was.Address())
			}
			if was.IsMachine() || was.Motion().IsLocal() || isOfAnotherRelease(snapshot, was.Element) {
				continue
			}
			fresh, parent := ed.newEngineObject(animation.ClassState), fmt.Sprint("#", was.Parent.ID)
			motion := map[string]any{"fileID": was.Motion().ID, "guid": was.Motion().GUID, "type": was.Motion().Type}
			err = ed.apply(Op{Op: "add_state", Name: was.Name, Parent: &parent, Motion: asJSON(motion), Value: givenFields(was.Element, fresh)})
			lists := regexp.MustCompile(`(?m) \[\]$|\n  - $`)
			plain := func(doc *yaml.Document) string {
				return lists.ReplaceAllString(localRefs.ReplaceAllString(doc.Text(), ""), "")
			}
			if err == nil && plain(ed.asset.Document(ed.made.id)) == plain(was.Doc) {
				same++
			} else {
				other++
				t.Logf("%s: %s differs, or was refused: %v", asset.Path, was.Address(), err)
			}
		}
	})
	t.Logf("%d the same, %d not", same, other)
	if same <= 9*other {
		t.Errorf("only %d came back, and %d did not", same, other)
	}
}

// opsFor returns what rebuilds a clip from the Editor's copies of its curves, or nil if one has tangents that were set by hand.
func opsFor(snapshot *model.Snapshot, c *animation.Clip) []Op {
	body := c.Doc.Body
	ops := []Op{{Op: "new", Value: asJSON(map[string]any{"frameRate": c.FrameRate(), "loop": body.Get(animation.Settings).Get("m_LoopTime").Int()})}}
	for _, list := range []string{animation.EditorCurves, animation.PPtrCurves} {
		for item := range body.Get(list).Children() {
			curve := animation.Curve{Binding: animation.BindingOf(item), List: list, Node: item}
			op := Op{Op: "set_curve", Object: curve.Path, Component: curve.Component(snapshot, c.Asset()), Property: curve.Attribute}
			var keys [][]any
			for key := range curve.Keys().Children() {
				var value any = key.Get("value").Text()
				if ref := key.Get("value").Ref(); list == animation.PPtrCurves {
					value = map[string]any{"fileID": ref.ID, "guid": ref.GUID, "type": ref.Type}
				} else if mode := map[int64]string{136: "smooth", 69: "linear", 103: "constant"}[key.Get("tangentMode").Int()]; mode == "" || op.Type != "" && op.Type != mode {
					return nil
				} else {
					op.Type = mode
				}
				keys = append(keys, []any{key.Get("time").Text(), value})
			}
			op.Value = asJSON(keys)
			ops = append(ops, op)
		}
	}
	for _, event := range c.Events {
		given := map[string]string{}
		for _, field := range []string{"time", "data", "floatParameter", "intParameter"} {
			given[field] = event.Get(field).Text()
		}
		ops = append(ops, Op{Op: "add_event", Method: event.Get("functionName").Text(), Value: asJSON(given)})
	}
	return ops
}

// playsAlike compares every field but those that change nothing: the weights of unweighted keys, flags, and rounding.
func playsAlike(path string, was, now *scene.Value) (difference string) {
	x, errX := strconv.ParseFloat(was.Text, 64)
	y, errY := strconv.ParseFloat(now.Text, 64)
	switch {
	case slices.Contains([]string{"inWeight", "outWeight", "flags", "m_Name"}, was.Key) && was.Key == now.Key:
		return ""
	case was.Key != now.Key || was.Ref != now.Ref || len(was.Children) != len(now.Children),
		was.Text != now.Text && (errX != nil || errY != nil || !(math.Abs(x-y) <= 1e-4*max(1, math.Abs(x))) || math.IsInf(x, 0)):
		return fmt.Sprintf("%s: %s %q (%d), not %s %q (%d)", path, now.Key, now.Text, len(now.Children), was.Key, was.Text, len(was.Children))
	}
	if strings.HasSuffix(was.Key, "Curves") && was.Key != animation.PPtrCurves || was.Key == "genericBindings" { // their order means nothing
		for _, list := range []*scene.Value{was, now} {
			name := func(v *scene.Value) string {
				return v.Get("path").String() + " " + v.Get("attribute").String() + " " + v.Get("classID").String() + v.Get("typeID").String()
			}
			slices.SortStableFunc(list.Children, func(x, y *scene.Value) int { return strings.Compare(name(x), name(y)) })
		}
	}
	for i := 0; i < len(was.Children) && difference == ""; i++ {
		difference = playsAlike(strings.TrimSuffix(path+"."+was.Children[i].Key, "."), was.Children[i], now.Children[i])
	}
	return difference
}

func TestCorpusClipsComeBackAsUnityWroteThem(t *testing.T) {
	same, different, refused, passed := 0, 0, 0, 0
	eachWithExtension(t, ".anim", func(snapshot *model.Snapshot, asset *scene.Asset) {
		was := animation.ClipOf(asset)
		ops := opsFor(snapshot, was)
		if ops == nil || was.IsLegacy() || isOfAnotherRelease(snapshot, was.Element) {
			passed++
			return
		}
		b, _ := open(t.Context(), snapshot, emptyFile)
		if err := b.newClip(ops[0]); err != nil {
			t.Fatal(err)
		}
		for _, op := range ops[1:] {
			if err := b.apply(op); err != nil {
				refused++
				t.Logf("%s was refused: %v", asset.Path, err)
				return
			}
		}
		if difference := playsAlike("", was.Properties(), b.clip().Properties()); difference == "" {
			same++
		} else {
			different++
			t.Logf("%s differs: %s", asset.Path, difference)
		}
	})
	t.Logf("%d the same, %d different, %d refused; %d passed over", same, different, refused, passed)
	if same <= 3*(different+refused) {
		t.Errorf("only %d came back", same)
	}
}
