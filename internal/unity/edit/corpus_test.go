package edit

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"cc4u/internal/unity/check"
	"cc4u/internal/unity/corpustest"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

// eachCorpusAsset visits every scene and prefab, with a generator seeded by its path.
// Unless CC4U_CORPUS_ALL is set it takes one in so many, to keep CI short.
func eachCorpusAsset(t *testing.T, oneIn uint64, visit func(ed *editor, random *rand.Rand)) {
	for _, root := range corpustest.Roots(t) {
		snapshot := corpustest.Scan(t, root)
		var workers sync.WaitGroup
		slots := make(chan struct{}, 2)
		for _, entry := range snapshot.Entries() {
			seed := fnv.New64a()
			seed.Write([]byte(entry.Path))
			if ext := project.Ext(entry.Path); (ext != ".prefab" && ext != ".unity") || (seed.Sum64()%oneIn != 0 && os.Getenv("CC4U_CORPUS_ALL") == "") {
				continue
			}
			slots <- struct{}{}
			workers.Go(func() {
				defer func() { <-slots }()
				if ed, err := open(t.Context(), model.New(snapshot), entry.Path); err == nil { // some are binary
					visit(ed, rand.New(rand.NewPCG(seed.Sum64(), 1)))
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

// settable returns an element's scalars and references, less those that hold the file together.
func settable(e *scene.Element) []leaf {
	properties := e.Properties()
	return slices.DeleteFunc(differences(nil, properties, "", ""), func(l leaf) bool {
		first := scene.ParsePath(l.path)[0].Key
		return structural[first] != "" || first == "m_Script" || first == "references" || strings.HasSuffix(l.path, ".size") ||
			(l.Ref.IsLocal() && e.Asset().Element(l.Ref.ID) == nil) || // it points inside a model
			!sameLeaf(leafAt(properties, l.path), l.Value) // it has a repeated key, or one that no path can name
	})
}

func another(v *scene.Value) json.RawMessage {
	switch {
	case v.Kind == scene.Reference && v.Ref.IsNull():
		return []byte(`{"fileID":10202,"guid":"0000000000000000e000000000000000"}`)
	case v.Kind == scene.Reference:
		return []byte("null")
	case v.Text == "1":
		return []byte("0")
	case number().MatchString(v.Text):
		return []byte("1")
	}
	return []byte(`"it's: 变了\n"`)
}

func TestCorpusSetAndSetBack(t *testing.T) {
	var mu sync.Mutex
	assets, trips, redundant := 0, 0, 0
	eachCorpusAsset(t, 4, func(ed *editor, random *rand.Rand) {
		original, done, dropped := ed.asset, 0, 0
		for range 5 {
			e := pickOne(random, elementsOf(original))
			if len(settable(e)) == 0 {
				continue
			}
			l := pickOne(random, settable(e))
			set := Op{Op: "set", Object: address(e), Property: l.path, Value: another(l.Value), Override: true} // or the prefab's own value would end the override
			ed.asset = original
			err := ed.apply(set)
			changed := ed.asset.File.Text != original.File.Text
			set.Value, set.Override = jsonOf(l.Value), false
			switch err = cmp.Or(err, ed.apply(set)); {
			case errors.Is(err, errPacked): // it takes only a list
			case err != nil || !changed:
				t.Errorf("%s %s %s: changed %v, %v", original.Path, set.Object, l.path, changed, err)
			case ed.asset.File.Text == original.File.Text:
				done++
			case e.Instance != nil && sameLeaf(leafAt(e.Inherited(), l.path), l.Value):
				dropped++ // an override that repeated its prefab's value is gone
			default:
				t.Errorf("%s %s %s: %s", original.Path, set.Object, l.path, firstDifference(original.File.Text, ed.asset.File.Text))
			}
		}
		mu.Lock()
		defer mu.Unlock()
		assets, trips, redundant = assets+1, trips+done, redundant+dropped
	})
	if t.Logf("%d assets: %d round trips to the byte, %d that dropped a redundant override", assets, trips, redundant); redundant > trips/100 || trips == 0 {
		t.Error("too few round trips")
	}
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

func randomOp(ed *editor, random *rand.Rand) Op {
	objects := slices.Collect(ed.asset.Objects())
	if len(objects) == 0 {
		return Op{Op: "create", Name: "First"}
	}
	o, parent := pickOne(random, objects), address(pickOne(random, objects).Element)
	if random.IntN(4) == 0 {
		parent = ""
	}
	c, prefab := pickOne(random, append([]*scene.Element{o.Element}, o.Components...)), ed.asset.Path
	if len(ed.asset.Instances) > 0 {
		prefab = pickOne(random, ed.asset.Instances).Path
	}
	return pickOne(random, []Op{
		{Op: "create", Name: "新 object", Parent: &parent},
		{Op: "create", Name: "First", Parent: &parent, Index: new(0)},
		{Op: "duplicate", Object: address(o.Element)},
		{Op: "reparent", Object: address(o.Element), Parent: &parent},
		{Op: "delete", Object: address(o.Element), Force: true},
		{Op: "instantiate", Prefab: prefab, Parent: &parent},
		{Op: "add_component", Object: address(o.Element), Component: pickOne(random, append(templateNames(), "Button"))},
		{Op: "remove_component", Object: address(c), Force: true},
		{Op: "revert", Object: address(c)},
		{Op: "set", Object: address(o.Element), Property: "m_Name", Value: []byte(`"Renamed"`)},
		{Op: "add_listener", Object: address(o.Element), Component: "Button", Property: "m_OnClick", Target: parent, Method: "SetActive", Value: []byte("true")},
	})
}

// The operations run without Apply's own check, which would turn each of their faults into a refusal.
func TestCorpusRandomOperationsBreakNothing(t *testing.T) {
	var mu sync.Mutex
	done, refused := 0, 0
	eachCorpusAsset(t, 10, func(ed *editor, random *rand.Rand) {
		var applied []Op
		const length = 8
		for range length {
			before, op := ed.asset, randomOp(ed, random)
			if err := ed.apply(op); ed.err != nil {
				t.Errorf("%s: %+v: %v", before.Path, op, err)
				return
			} else if err != nil {
				ed.asset = before
				continue
			}
			applied = append(applied, op)
		}
		after := ed.snapshot.With(map[string][]byte{ed.asset.Path: []byte(ed.asset.File.Text)})
		findings, err := check.Since(t.Context(), after, ed.snapshot, ed.asset.Path)
		if findings = slices.DeleteFunc(findings, func(f check.Finding) bool { return isCopyOfOldFault(ed, f) }); err != nil || len(findings) > 0 {
			listed, _ := json.Marshal(applied)
			t.Errorf("%v %v after %s", err, findings[:min(len(findings), 1)], listed)
		}
		mu.Lock()
		defer mu.Unlock()
		done, refused = done+len(applied), refused+length-len(applied)
	})
	if t.Logf("%d operations done, %d refused", done, refused); done < refused/2 {
		t.Error("too many refusals")
	}
}

// isCopyOfOldFault excuses a duplicate of an object that already pointed at a missing asset.
func isCopyOfOldFault(ed *editor, f check.Finding) bool {
	line := strings.Split(ed.asset.File.Text, "\n")[max(f.Line-1, 0)]
	return strings.Contains(line, "guid: ") && strings.Contains(ed.original.Text, line)
}
