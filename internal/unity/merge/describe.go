package merge

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// describer puts disputes into the words of the Hierarchy.
type describer struct {
	*merger
	assets [3]func() *scene.Asset // nil for a .meta file, and beyond the limits of package scene
}

func (m *merger) conflicts() (conflicts []Conflict) {
	snapshot := sync.OnceValue(func() *model.Snapshot {
		if m.in.Project == nil {
			return model.None()
		}
		return cmp.Or(m.in.Project(), model.None())
	})
	w := describer{merger: m}
	for side, v := range m.sides {
		w.assets[side] = sync.OnceValue(func() *scene.Asset {
			asset, err := snapshot().Build(v.File)
			if v.isMeta || err != nil {
				asset, _ = snapshot().Build(&yaml.File{Name: v.Name}) // it is within every limit
			}
			return asset
		})
	}
	for _, d := range m.order {
		c := w.describe(d)
		c.ID, c.File, c.Choices, c.Chosen = d.id, m.in.Path, d.offers(), d.choice.Kind
		c.Suggestion, c.Reason = m.suggestion(d)
		conflicts = append(conflicts, c)
	}
	return conflicts
}

// who names a side as the user sees it: in a rebase, git calls their own commit theirs.
func (w describer) who(side Side) string {
	if (side == Ours) != w.in.Reversed {
		return "you"
	}
	return "they"
}

func (w describer) describe(d *dispute) (c Conflict) {
	switch d.kind {
	case brokenResult:
		c.Message = "as the other conflicts stand, the two sides' changes would break the file; a pick here takes one side whole. " + d.detail
		if len(w.order) == 1 {
			c.Message = strings.TrimPrefix(c.Message, "as the other conflicts stand, ")
		}
		return c
	case bothAddedFile:
		c.Message = "both sides added this file, with different objects; a pick takes one side whole"
		return c
	case bothChangedDocument:
		c.Object, c.Component, _ = w.site(Ours, d.nodes[Ours][0])
		c.Message = fmt.Sprintf("both changed %s, and %s; a pick takes all of it from one side", c.label(), d.detail)
		return c
	case bothChangedCurve:
		state := func(side Side) string {
			if len(d.nodes[side]) == 0 {
				return "(none)"
			}
			curve := d.nodes[side][0].Get("curve")
			return prose.Count(cmp.Or(curve.Get("m_Curve"), curve).Len(), "key")
		}
		c = Conflict{Property: d.detail, Base: state(Base), Ours: state(Ours), Theirs: state(Theirs)}
		if c.Message = "both changed the curve of " + d.detail; c.Ours != c.Theirs {
			c.Message += ": " + c.sides()
		}
		return c
	case missingParameter:
		c.Message = "one side removed or changed a parameter that the other began to use. " + d.detail +
			". The pick both keeps all changes, and leaves that to mend; ours or theirs takes one side whole"
		return c
	case deletedAndChanged:
		return w.deletionConflict(d)
	}
	c = w.valuesOf(d)
	switch d.kind {
	case bothMoved, movedIntoEachOther:
		c.Component, c.Property, c.Message = "", "parent", c.Object+" parent: "+c.sides()
		if d.kind == movedIntoEachOther {
			c.Message += "; with the other side's moves it would lie below itself"
		}
	case bothAddedComponent:
		c.Property, c.Message = "", fmt.Sprintf("both added %s to %s", kindOf(c.Component), c.Object)
	case sharedFileID:
		name := func(body yaml.Node) string { return strings.TrimSpace(body.Key() + " " + body.Get("m_Name").Text()) }
		c = Conflict{Ours: name(d.nodes[Ours][0]), Theirs: name(d.nodes[Theirs][0])}
		c.Property, c.Message = "fileID", fmt.Sprintf("%s (ours) and %s (theirs) were both added as #%d. Both stay, and the side that you pick keeps "+
			"that fileID; the other's uses in other files will need assigning again", c.Ours, c.Theirs, d.at.doc)
	case removedPart:
		user := d.deleter.other()
		part := fmt.Sprintf("#%d of %s", d.nodes[d.deleter][0].Ref().ID, c.Object)
		if e := w.assets[user]().Element(d.at.doc); e != nil && e.Instance != nil && e.Instance.Element(d.nodes[d.deleter][0].Ref().ID) != nil {
			part = w.nameOf(user, e.Instance.Element(d.nodes[d.deleter][0].Ref().ID).ID)
		}
		c.Message = fmt.Sprintf("%s removed %s, %s changed or used it", w.who(d.deleter), part, w.who(user))
	case bothReordered:
		c.Message = c.label() + " order: " + c.sides()
	default:
		if list := strings.LastIndex(c.Property, ".Array."); list > 0 && strings.HasSuffix(d.at.path, "["+allItems+"]") {
			c.Property = c.Property[:list]
		}
		c.Message = c.label() + ": " + c.sides()
	}
	return c
}

// kindOf reads "an AudioSource" for "AudioSource[2]".
func kindOf(component string) string {
	name, _, _ := strings.Cut(component, "[")
	return prose.A(name)
}

// label reads "Player/Rigidbody m_Mass".
func (c Conflict) label() string {
	property := diff.ShortPath(c.Property)
	if _, name, found := strings.Cut(property, "]._"); found && strings.HasPrefix(property, "m_SavedProperties.") {
		property = "_" + name // a material's
	}
	return strings.TrimSpace(strings.Trim(c.Object+"/"+c.Component, "/") + " " + property)
}

func (c Conflict) sides() string {
	const most = 160
	values := slices.DeleteFunc([]string{c.Base, c.Ours, c.Theirs}, func(value string) bool { return value == "" })
	var shared string // of long values, whose difference would otherwise be cut off
	if len(values) > 1 && len(c.Ours)+len(c.Theirs) > 2*most {
		for part := range strings.SplitAfterSeq(values[0], ", ") {
			if slices.ContainsFunc(values, func(value string) bool { return !strings.HasPrefix(value[len(shared):], part) }) {
				break
			}
			shared = values[0][:len(shared)+len(part)]
		}
	}
	brief := func(value string) string {
		if shared != "" && value != "" {
			value = "…" + value[len(shared):]
		}
		if runes := []rune(value); len(runes) > most {
			value = string(runes[:most]) + "…"
		}
		return cmp.Or(strings.ReplaceAll(value, "\n", `\n`), "(none)")
	}
	return fmt.Sprintf("base %s, ours %s, theirs %s", brief(c.Base), brief(c.Ours), brief(c.Theirs))
}

// oldMaterialProperty finds the name in the place of a "first" and "second" pair, as Unity 5 wrote them.
var oldMaterialProperty = regexp.MustCompile(`^\.m_SavedProperties\..*name\("(.+)"\)\]?\.second(.*)`)

// valuesOf names a dispute's place as the first side that has it does.
func (w describer) valuesOf(d *dispute) (c Conflict) {
	values := [3]*string{&c.Base, &c.Ours, &c.Theirs}
	for _, side := range []Side{Base, Theirs, Ours} {
		if len(d.nodes[side]) == 0 {
			continue
		}
		first := d.nodes[side][0]
		owner := w.sideHolding(first, side)
		c.Object, c.Component, c.Property = w.site(owner, first)
		if isOverride(first) {
			c.Property = d.at.field
		} else if old := oldMaterialProperty.FindStringSubmatch(d.at.path); old != nil {
			c.Property = old[1] + old[2]
		}
		*values[side] = w.valueText(owner, c.Property, d.nodes[side])
	}
	return c
}

// sideHolding tells whose a node is, since one side's may stand in for another's. One that has been rewritten since is in none.
func (w describer) sideHolding(n yaml.Node, otherwise Side) Side {
	if i := slices.IndexFunc(w.sides[:], func(v *version) bool { return v.byID[n.Document().ID] == n.Document() }); i >= 0 {
		return Side(i)
	}
	return otherwise
}

func (w describer) site(side Side, n yaml.Node) (object, component, property string) {
	doc := n.Document()
	e, property := w.assets[side]().SiteIn(doc, n.EntrySpan().Start)
	if e == nil {
		return "", doc.Type(), property
	}
	if object, component = e.Place(); component != "" && e.Owner != nil {
		component = e.Label()
	}
	if target := n.Get("target").Ref().ID; isOverride(n) && e.Instance != nil && e.Instance.Element(target) == nil {
		component = fmt.Sprint("#", target) // inside a prefab that can't be read
	}
	return object, component, property
}

func (w describer) valueText(side Side, property string, items []yaml.Node) string {
	var parts []string
	if isOverride(items[0]) {
		items = sortedByAxis(items)
	}
	for _, item := range items {
		if !isOverride(item) {
			parts = append(parts, diff.ValueText(w.assets[side](), property, scene.ValueOf(item)))
			continue
		}
		text := cmp.Or(diff.ValueText(w.assets[side](), "", scene.ValueOf(overrideValue(item))), `""`)
		if rest := strings.TrimPrefix(diff.ShortPath(strings.TrimPrefix(propertyOf(item), property)), "."); rest != "" {
			text = rest + ": " + text
		}
		parts = append(parts, text)
	}
	if text := strings.Join(parts, ", "); isOverride(items[0]) && propertyOf(items[0]) != property {
		return "{" + text + "}"
	}
	return cmp.Or(strings.Join(parts, ", "), `""`)
}

func (w describer) nameOf(side Side, id int64) string {
	return w.assets[side]().Describe(yaml.Ref{ID: id})
}

func (w describer) deletionConflict(d *dispute) (c Conflict) {
	const most = 3
	g, keeper := d.deletion, d.deleter.other()
	tops := w.topsOf(g)
	var deeds []string
	for _, doc := range g.edits {
		deeds = append(deeds, "changed "+w.editedPart(keeper, doc, tops[0]))
	}
	for _, u := range g.users {
		object, component, property := w.site(keeper, u.node)
		switch {
		case u.node.Key() == "m_GameObject":
			deeds = append(deeds, fmt.Sprintf("added %s to %s", kindOf(component), object))
		case isParentKey(u.node.Key()):
			deeds = append(deeds, "added "+object)
		default:
			deeds = append(deeds, "referred to it in "+Conflict{Object: object, Component: component, Property: property}.label())
		}
	}
	done := prose.List(slices.Compact(deeds), most)
	c.Object, c.Message = tops[0], fmt.Sprintf("%s deleted %s, %s %s", w.who(d.deleter), prose.List(tops, most), w.who(keeper), done)
	c.effects = fmt.Sprintf("%s keeps it, %s deletes it", keeper, d.deleter)
	if c.Base, c.Ours, c.Theirs = "present", "deleted", done; d.deleter == Theirs {
		c.Ours, c.Theirs = c.Theirs, c.Ours
	}
	return c
}

// topsOf names the deleted objects that no other deleted one holds.
func (w describer) topsOf(g *deletion) (names []string) {
	base, members := w.assets[Base](), map[*scene.Element]bool{}
	for _, doc := range g.docs {
		members[base.Element(doc.ID)] = true
	}
	for _, doc := range g.docs {
		switch e := base.Element(doc.ID); {
		case e == nil || doc.Stripped:
		case e.IsObject() && e.Owner.Parent != nil && members[e.Owner.Parent.Element]:
		case !e.IsObject() && e.Owner != nil && members[e.Owner.Element]:
		default:
			names = append(names, w.nameOf(Base, doc.ID))
		}
	}
	if len(names) == 0 {
		return []string{fmt.Sprint("#", g.docs[0].ID)}
	}
	return names
}

// editedPart names the first thing that a side changed in a deleted document.
func (w describer) editedPart(side Side, doc *yaml.Document, deleted string) string {
	was, at := w.sides[Base].byID[doc.ID], place{doc: doc.ID}
	changed := doc.Body
	for field := range doc.Body.Children() {
		if old := was.Body.Get(field.Key()); old.Exists() && !w.resaved(at.inField(field.Key()), old, field) || !old.Exists() && !isBlank(field) && changed == doc.Body {
			changed = field
		}
	}
	before := scene.Modification(was, modificationsKey)
	groups := groupOverrides(nodes{before, scene.Modification(doc, modificationsKey), before})
	members := groups.members()
	for _, key := range slices.Backward(groups.itemSides[Ours].keys) {
		group := groups.groupOf(key)
		if items := members[group]; !w.allResaved(overridePlace(at, group), items[Base], items[Ours]) {
			changed = items[Ours][0]
		}
	}
	var part Conflict
	part.Object, part.Component, part.Property = w.site(side, changed)
	if rest, isInside := strings.CutPrefix(part.Object+"/", deleted+"/"); isInside {
		part.Object = strings.TrimSuffix(rest, "/")
		return "its " + part.label()
	}
	return part.label()
}
