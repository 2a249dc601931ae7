package edit

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"cc4u/internal/unity/corpustest"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/txn"
	"cc4u/internal/unity/yaml"
)

// corpusProject is what all cases of a project share.
type corpusProject struct {
	snapshot   *model.Snapshot
	modelParts map[yaml.Ref]bool   // that some file names, without their signs
	nesters    map[string][]string // the files that place a prefab
}

func readCorpusProject(snapshot *model.Snapshot) corpusProject {
	p := corpusProject{snapshot, map[yaml.Ref]bool{}, map[string][]string{}}
	_, _ = snapshot.Index(context.Background()) // or each apply would search the project
	for _, entry := range snapshot.Entries() {
		if !project.IsPrefab(entry.Path) && !project.IsScene(entry.Path) {
			continue
		}
		asset, err := snapshot.Load(entry.Path)
		if err != nil {
			continue
		}
		for _, in := range asset.Instances {
			if !slices.Contains(p.nesters[in.Path], entry.Path) {
				p.nesters[in.Path] = append(p.nesters[in.Path], entry.Path)
			}
			for _, ref := range in.Doc.Body.Refs() {
				if in.Source == nil && ref.GUID == in.GUID {
					p.modelParts[yaml.Ref{ID: ref.ID & math.MaxInt64, GUID: ref.GUID}] = true
				}
			}
		}
	}
	return p
}

// sameView compares what the Hierarchy and the Inspector show of two versions of a file, whichever file holds each object.
type sameView struct {
	corpusProject
	after    *model.Snapshot
	was, now *scene.Asset
}

// objects compares all values at and below top, and elsewhere those that this file sets on a script. A nil top is everything.
func (c sameView) objects(was, now []*scene.Object, top *scene.Object) string {
	if len(was) != len(now) {
		return fmt.Sprintf("there are %d siblings, and were %d", len(now), len(was))
	}
	for i, o := range was {
		below := top
		if o == top {
			below = nil
		}
		if difference := cmp.Or(c.object(o, now[i], below == nil), c.objects(o.Children, now[i].Children, below)); difference != "" {
			return o.Name + "/" + difference
		}
	}
	return ""
}

func (c sameView) object(was, now *scene.Object, all bool) string {
	if was.Name != now.Name || was.Active != now.Active || len(was.Components) != len(now.Components) {
		return fmt.Sprint("is ", now.Name, now.Active, labelsOf(now), ", was ", was.Active, labelsOf(was))
	}
	if was.Doc == nil && all {
		had, has := c.modelOverrides(was.Element), c.modelOverrides(now.Element)
		for _, at := range slices.AppendSeq(slices.Collect(maps.Keys(had)), maps.Keys(has)) {
			if has[at] != had[at] {
				return fmt.Sprintf("in its model %v is %q, was %q", at, has[at], had[at])
			}
		}
	}
	elements := append([]*scene.Element{now.Element}, now.Components...)
	for i, e := range append([]*scene.Element{was.Element}, was.Components...) {
		if e.Type != elements[i].Type {
			return e.Type + " is now " + elements[i].Type
		}
		isSetHere := e.Class == scene.ClassMonoBehaviour && (e.Instance == nil || len(e.Overrides) > 0)
		if (!all && !isSetHere) || c.values(e.Properties(), elements[i].Properties(), true, false) == "" {
			continue
		}
		if difference := c.values(unpacked(c.snapshot, e), unpacked(c.after, elements[i]), true, false); difference != "" {
			return e.Type + difference
		}
	}
	return ""
}

// values lets an item of a list gain the fields that its overrides left to their defaults.
func (c sameView) values(was, now *scene.Value, isWhole, inItem bool) string {
	isEmpty := func(v *scene.Value) bool {
		return v == nil || (v.Text == "" && len(v.Children) == 0 && v.Ref.IsNull())
	}
	switch {
	case isEmpty(was) && (inItem && (was == nil || was.Kind == scene.Text) || isEmpty(now)):
		return ""
	case was == nil || now == nil:
		return fmt.Sprintf(" is %+v, was %+v", now, was)
	case was.Text != now.Text || !c.isSameReferent(was.Ref, now.Ref) || (was.Kind == scene.Array && len(was.Children) != len(now.Children)):
		return fmt.Sprintf(" is %+v, was %+v", *now, *was)
	}
	for i, child := range was.Children {
		list, _, isOverride := strings.Cut(child.Key, ".Array.")
		isOfNoField := isOverride && was.Follow(scene.ParsePath(list)) == nil
		if isWhole && (isOfNoField || isLinkField(child.Key) && child.Key != "m_Script" && child.Key != "m_GameObject") {
			continue
		}
		if difference := c.values(child, childOf(now, i, child.Key), false, inItem || was.Kind == scene.Array); difference != "" {
			return "." + cmp.Or(child.Key, fmt.Sprint(i)) + difference
		}
	}
	for i, child := range now.Children {
		if childOf(was, i, child.Key) == nil && !inItem && !isLinkField(child.Key) {
			return "." + child.Key + " is new"
		}
	}
	return ""
}

// isSameReferent goes by the place in the hierarchy, and takes a reference to what is gone for None.
func (c sameView) isSameReferent(was, now yaml.Ref) bool {
	isInModel := func(e *scene.Element) bool { return e != nil && e.Doc == nil }
	if e := c.was.Element(was.ID); was == now && was.IsLocal() && (e == nil || isInModel(e)) && (isInModel(e) || isInModel(c.now.Element(now.ID))) {
		return c.now.Element(now.ID) == nil || isInModel(c.now.Element(now.ID)) // it has no place, and only a file that names it knows of it
	}
	if was.IsLocal() && c.was.Element(was.ID) == nil && now.GUID != "" { // an instance has no element for a mesh that is saved in its prefab
		e := c.now.Resolve(now)
		return e != nil && e.Owner == nil && project.IsPrefab(e.Asset().Path)
	}
	place := func(asset *scene.Asset, ref yaml.Ref) (path string, rest yaml.Ref) {
		switch e := asset.Element(ref.ID); {
		case ref.IsNull(), ref.IsLocal() && e == nil:
			return "", yaml.Ref{}
		case ref.IsLocal() && e.Owner != nil:
			return e.Owner.Path(), yaml.Ref{ID: int64(slices.Index(e.Owner.Components, e)), Type: e.Class}
		}
		return "", ref
	}
	from, x := place(c.was, was)
	to, y := place(c.now, now)
	return from == to && x == y
}

// unpacked gives packed lists their items, as overrides have them.
func unpacked(snapshot *model.Snapshot, e *scene.Element) *scene.Value {
	whole := inspector.Of(snapshot, e, e.Properties())
	whole.UnpackAll()
	return whole.Value
}

// modelOverrides returns what all the prefabs around a model override inside it, and with no property what they remove.
func (p corpusProject) modelOverrides(root *scene.Element) map[setting]string {
	var nest []*scene.Instance
	for e := root; e != nil; e = e.Source {
		nest = append(nest, e.Instance)
	}
	values, guid, key := map[setting]string{}, nest[len(nest)-1].GUID, int64(0)
	for _, in := range slices.Backward(nest) {
		for _, o := range in.Overrides() {
			if part := scene.DerivedID(key, o.Target); p.modelParts[yaml.Ref{ID: part, GUID: guid}] && o.Property != "m_RootOrder" {
				if o.Ref.IsLocal() { // it is in the terms of that level
					o.Ref.ID = 0
				}
				values[setting{part, o.Property}] = fmt.Sprint(o.Value, o.Ref)
			}
		}
		for _, list := range []string{listRemovedComponents, listRemovedObjects} {
			for _, ref := range scene.Modification(in.Doc, list).Refs() {
				if part := scene.DerivedID(key, ref.ID); p.modelParts[yaml.Ref{ID: part, GUID: guid}] {
					values[setting{target: part}] = list
				}
			}
		}
		key = scene.DerivedID(key, in.Doc.ID)
	}
	maps.DeleteFunc(values, func(at setting, _ string) bool { return at.property != "" && values[setting{target: at.target}] != "" })
	return values
}

// difference compares the subject's file. After an apply that is only the instance, since the prefab's others do change.
// Otherwise it also compares the instances of the subject in another file, or in all if that has made one of them change.
func (p corpusProject) difference(s subject, plan *txn.Plan, o *scene.Object, op Op) string {
	view := func(path string) sameView {
		was, _ := p.snapshot.Load(path)
		now, _ := plan.After.Load(path)
		return sameView{p, plan.After, was, now}
	}
	at := func(c sameView, o *scene.Object) string {
		if c.now.AtPath(o.Path()) == nil {
			return o.Path() + " is gone"
		}
		return c.objects([]*scene.Object{o}, []*scene.Object{c.now.AtPath(o.Path())}, nil)
	}
	c := view(s.Path)
	if op.Op == "apply" {
		return at(c, o)
	}
	if difference := c.objects(c.was.Roots, c.now.Roots, o); difference != "" {
		return difference
	}
	users := p.nesters[s.Path]
	if len(users) > 0 && !slices.ContainsFunc(elementsBelow(o.Element), func(e *scene.Element) bool { return e.ID < 0 }) {
		users = []string{pickOne(s.random(op.Object), users)}
	}
	for _, user := range users {
		c := view(user)
		in := c.was.Instances[slices.IndexFunc(c.was.Instances, func(in *scene.Instance) bool { return in.Path == s.Path })]
		if in.Element(o.ID) == nil {
			continue
		}
		if difference := at(c, in.Element(o.ID).Owner); difference != "" {
			return user + ": " + difference
		}
	}
	return ""
}

// prefabCases runs operations, and counts how they end.
type prefabCases struct {
	t      *testing.T
	mu     sync.Mutex
	counts map[string]int
	shared sync.Map // a project's root -> func() corpusProject
}

func newPrefabCases(t *testing.T) *prefabCases {
	c := &prefabCases{t: t, counts: map[string]int{}}
	t.Cleanup(func() {
		for _, outcome := range slices.Sorted(maps.Keys(c.counts)) {
			t.Logf("%5d %s", c.counts[outcome], outcome)
		}
	})
	return c
}

func (c *prefabCases) projectOf(s subject) corpusProject {
	read, _ := c.shared.LoadOrStore(s.opened.snapshot.Project.Root, sync.OnceValue(func() corpusProject { return readCorpusProject(s.opened.snapshot) }))
	return read.(func() corpusProject)()
}

// share opens a subject in the snapshot that all of its project's have.
func (c *prefabCases) share(s subject) subject {
	s.opened, _ = open(c.t.Context(), c.projectOf(s).snapshot, s.Path) // it has been opened before
	s.Asset = s.opened.asset
	return s
}

var refusalReasons = regexp.MustCompile(`has no override|before Unity 2018.3|is packed|before its script had|many models|inside one of its models|` +
	`can't hold|can't contain itself|only the Editor can read|can't be read|would go too|still use what it would lose|would be broken`)

func (c *prefabCases) run(s subject, name string, o *scene.Object, op Op) {
	op.Object = address(o.Element)
	outcome, detail := c.outcome(s, o, op)
	c.mu.Lock()
	c.counts[name+": "+outcome]++
	c.mu.Unlock()
	if outcome == "different" {
		c.t.Errorf("%s %s %s (%s): %.600s", s.Path, name, op.Object, o.Path(), detail)
	} else if testing.Verbose() && outcome != "done" && !strings.Contains(outcome, "no override") {
		c.t.Logf("%s %s %s: %.400s", s.Path, name, op.Object, detail)
	}
	s.record(name+"-"+corpustest.Digest(op.Object), strings.ReplaceAll(outcome, ":", ""), op, detail)
	if op.Op == "apply" && !op.Force && strings.Contains(detail, `"force"`) && !strings.Contains(outcome, "is packed") { // force would drop that list
		c.run(s, "forced-apply", o, Op{Op: "apply", Force: true})
	}
}

func (c *prefabCases) outcome(s subject, o *scene.Object, op Op) (outcome, detail string) {
	ed := s.start()
	err := ed.apply(op)
	var plan *txn.Plan
	if err == nil {
		plan, err = ed.txn.Plan(c.t.Context())
	}
	if err != nil {
		reason := refusalReasons.FindString(err.Error())
		if reason == "" || (reason == "would be broken" && !strings.Contains(err.Error(), forceAdvice)) {
			return "different", err.Error()
		}
		return "refused (" + reason + ")", err.Error()
	}
	if difference := c.projectOf(s).difference(s, plan, o, op); difference != "" {
		return "different", difference
	}
	if fault := faultOfResult(s, plan, o, op); fault != "" {
		return "different", fault
	}
	return "done", ""
}

// faultOfResult sees that the operation was done, and that a prefab's parts have the fileIDs by which other files know them.
func faultOfResult(s subject, plan *txn.Plan, o *scene.Object, op Op) string {
	after, _ := plan.After.Load(s.Path)
	now := after.AtPath(o.Path())
	for _, e := range elementsBelow(o.Element) {
		if project.IsPrefab(s.Path) && after.Element(e.ID) == nil && after.Element(e.ID&math.MaxInt64) == nil {
			return labelOf(e) + " has lost its fileID"
		}
	}
	switch op.Op {
	case "extract":
		if now.Instance == nil || now.Instance.Path != op.Prefab || len(additionsTo(now.Instance)) > 0 {
			return "it is no plain instance of the new prefab"
		}
	case "unpack":
		for _, e := range elementsBelow(now.Element) {
			if was := s.Element(e.ID); e.Instance != nil && (e.Instance.Doc.ID == o.Instance.Doc.ID ||
				(op.Completely && e.Instance.Source != nil && was != nil && was.Instance == o.Instance)) {
				return labelOf(e) + " is still part of an instance"
			}
		}
	case "apply":
		for _, override := range now.Instance.Overrides() {
			if e := now.Instance.Element(override.Target); e != nil && e.Doc != nil && !e.IsDefaultOverride(override.Property) && override.Ref.IsNull() {
				return labelOf(e) + " still overrides " + override.Property
			}
		}
	}
	return ""
}

func TestCorpusPrefabOperationsChangeNothingThatShows(t *testing.T) {
	cases := newPrefabCases(t)
	eachSubject(t, corpustest.NewGolden(t, "prefab-operations", 14), func(s subject) {
		s = cases.share(s)
		for _, in := range s.Instances {
			if in.Source != nil {
				cases.run(s, "unpack", in.Root, Op{Op: "unpack"})
				cases.run(s, "completely", in.Root, Op{Op: "unpack", Completely: true})
				cases.run(s, "apply", in.Root, Op{Op: "apply"})
			}
		}
		if objects := slices.DeleteFunc(slices.Collect(s.Objects()), (*scene.Object).IsInherited); len(objects) > 0 {
			cases.run(s, "extract", pickOne(s.random("extract"), objects), Op{Op: "extract", Prefab: "Assets/Extracted.prefab"})
		}
	})
}

func TestCorpusPrefabComparisonSeesAChangedValue(t *testing.T) {
	snapshot := model.New(corpustest.Scan(t, corpustest.Roots(t)[0]))
	for _, entry := range snapshot.Entries() {
		if !project.IsPrefab(entry.Path) {
			continue
		}
		ed, err := open(t.Context(), snapshot, entry.Path)
		if err != nil || len(ed.asset.Roots) == 0 {
			continue
		}
		s, root := subject{Asset: ed.asset, opened: ed}, ed.asset.Roots[0]
		scale := Op{Op: "set", Object: address(root.Element), Property: "m_LocalScale.y", Value: []byte("4242")}
		if outcome, detail := newPrefabCases(t).outcome(s, root, scale); outcome != "different" || !strings.Contains(detail, "m_LocalScale.y is ") {
			t.Errorf("%s: %s: %s", entry.Path, outcome, detail)
		}
		return
	}
	t.Error("there is no prefab")
}
