package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Asset is one version of an asset, in the project as it was then.
type Asset struct {
	*scene.Asset
	Project *model.Snapshot
	Given   map[int64][]string // the paths of the values that an edit gave each new element
}

// Assets compares two versions of an asset. Changes come in the Hierarchy's order, with removals last.
func Assets(was, now Asset) []Change {
	before, after := was.Asset, now.Asset
	c := &comparison{before: newSide(before), after: newSide(after), now: now}
	c.values = values{before: before, after: after}
	suspects := c.redirected()
	if len(suspects) == 0 {
		c.markUnchanged(after.Roots)
	}
	c.before.index()
	c.after.index()
	pair(c.before, c.after)

	c.animation(was, now)
	for _, e := range after.Others {
		if !c.told[e.ID] {
			c.element(e)
		}
	}
	c.order(elements(after.Roots))
	for o := range c.after.objects() {
		if c.element(o.Element); c.after.unchanged[o] {
			continue
		}
		for _, component := range o.Components {
			c.element(component)
		}
		c.order(o.Components)
		c.order(elements(o.Children))
	}
	c.removals()
	c.reportRedirections(suspects)
	addWords(c.changes, was, now)
	return inFile(after.Path, c.changes)
}

// Contents lists the objects at the top of a new asset as added. A scene's settings are left out.
func Contents(now Asset) []Change {
	empty, _ := now.Project.Build(&yaml.File{Name: now.Path}) // it is within every limit
	changes := Assets(Asset{Asset: empty, Project: now.Project}, now)
	return slices.DeleteFunc(changes, func(c Change) bool { return project.IsScene(now.Path) && c.Object == "" })
}

type comparison struct {
	values
	before, after *side
	now           Asset
	told          map[int64]bool // the documents whose changes have been given in the terms of a controller or a clip
}

func inFile(file string, changes []Change) []Change {
	for i := range changes {
		changes[i].File = file
	}
	return changes
}

// element compares an element of the new version with its twin.
func (c *comparison) element(e *scene.Element) {
	now := c.after.entry(e)
	if now == nil {
		return
	}
	was := now.twin
	if was == nil {
		if former := relinked(c.before, e); former != nil {
			c.report(at(e).field("m_SourcePrefab").as(Changed, prefabOf(former.Element), prefabOf(e)))
			c.relinkedParts(former, e.Owner)
		} else if c.after.lasts(hostOf(e)) {
			added := at(e).as(Added, "", "").noting(c.after.contents(e))
			added.Values = c.now.startingValues(e)
			c.report(added)
		}
		return
	}
	if c.hasMoved(now) {
		c.report(at(e).as(Moved, c.before.hostPath(was), c.after.hostPath(now)))
	}
	switch {
	case was.doc.Text() == now.doc.Text():
	case e.Instance != nil:
		c.instance(was.Instance, e.Instance)
	default:
		if e.IsObject() && was.Owner.Name != e.Owner.Name {
			c.report(at(e).as(Renamed, was.Owner.Name, e.Owner.Name))
		}
		from, to := c.withObjects(was.Element, e)
		c.compare(at(e), meaningful(was.Element, from), meaningful(e, to))
	}
}

func (c *comparison) hasMoved(now *entry) bool {
	if c.after.unchanged[now.Owner] { // it names the same parent
		return false
	}
	if host := hostOf(now.Element); host != nil && !c.after.lasts(host) && hostOf(now.twin.Element) != nil && hostOf(now.twin.Element).ID == host.ID {
		return false // its host has become an instance, or has ceased to be one
	}
	return (now.Owner != nil || now.twin.Owner != nil) && c.before.anchorOf(now.twin) != c.after.anchorOf(now)
}

// order reports the fewest siblings whose moving explains the new order.
func (c *comparison) order(siblings []*scene.Element) {
	if len(siblings) < 2 {
		return
	}
	var stayers []*entry
	var positions []int
	for _, e := range siblings {
		if now := c.after.entry(e); now != nil && now.twin != nil && !c.hasMoved(now) {
			stayers, positions = append(stayers, now), append(positions, now.twin.position)
		}
	}
	for i, inOrder := range longestRise(positions) {
		now, was := stayers[i], stayers[i].twin
		if passedInherited := was.inherited == now.inherited && was.preceding != now.preceding; !inOrder || passedInherited {
			c.report(at(now.Element).as(Reordered, strconv.Itoa(was.position), strconv.Itoa(now.position)))
		}
	}
}

func (c *comparison) removals() {
	check := func(list ...*scene.Element) {
		for _, e := range list {
			if was := c.before.entry(e); was != nil && was.twin == nil && relinked(c.after, e) == nil && !c.told[e.ID] && c.before.lasts(hostOf(e)) {
				c.report(at(e).as(Removed, "", "").noting(c.before.contents(e)))
			}
		}
	}
	check(c.before.Others...)
	for o := range c.before.objects() {
		if check(o.Element); !c.before.unchanged[o] {
			check(o.Components...)
		}
	}
}

// contents sums up an object that only this version has.
func (s *side) contents(e *scene.Element) string {
	if !e.IsObject() {
		return ""
	}
	var parts []string
	if in := e.Instance; in != nil && e.Owner.Parent == nil && project.IsPrefab(s.Path) {
		parts = append(parts, "variant of "+cmp.Or(in.Path, in.GUID))
	} else if in != nil {
		parts = append(parts, "instance of "+cmp.Or(in.Path, in.GUID))
	}
	for _, component := range e.Owner.Components {
		if component.Instance == nil && !component.IsTransform() {
			parts = append(parts, component.Type)
		}
	}
	if below := s.countBelow(e.Owner); below > 0 {
		parts = append(parts, fmt.Sprintf("%s below", prose.Count(below, "object")))
	}
	return strings.Join(parts, ", ")
}

// countBelow leaves out the objects that came from, or went to, another parent.
func (s *side) countBelow(o *scene.Object) (count int) {
	for _, child := range o.Children {
		if !s.lasts(child) {
			count += 1 + s.countBelow(child)
		}
	}
	return count
}
