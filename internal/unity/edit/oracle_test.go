package edit

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cc4u/internal/unity/corpustest"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

var localID = regexp.MustCompile(`(&|\{fileID: )(-?\d+)(\}| stripped|\r?\n)`)

// canonical is a file's text but for fileIDs and position: each fileID is replaced by what it names,
// and documents, components and overrides are sorted.
func canonical(asset *scene.Asset) string {
	var docs []string
	for _, doc := range asset.File.Docs {
		text := asset.File.Text[doc.Span.Start:doc.Span.End]
		text = localID.ReplaceAllStringFunc(text, func(match string) string {
			parts := localID.FindStringSubmatch(match)
			id, _ := strconv.ParseInt(parts[2], 10, 64)
			if e := asset.Element(id); e != nil && e.Owner != nil {
				return fmt.Sprint(parts[1], e.Owner.Path(), ":", e.Type, e.ID == id, parts[3])
			}
			return match
		})
		for _, item := range []string{"  - component:", "    - target:", "    - targetCorrespondingSourceObject:"} {
			text = sortItems(text, item)
		}
		docs = append(docs, text)
	}
	slices.Sort(docs)
	return strings.Join(docs, "")
}

func sortItems(text, start string) string {
	indent := strings.Repeat(" ", strings.Index(start, "-")+2)
	items := regexp.MustCompile(`(?m)^` + start + `.*\n(?:` + indent + `.*\n|'?\r?\n)*`)
	return strings.Join(slices.Sorted(slices.Values(items.FindAllString(text, -1))), "") + items.ReplaceAllString(text, "")
}

// own returns the fields that an operation would set.
func own(e *scene.Element) *scene.Value {
	v := e.Properties()
	v.Children = slices.DeleteFunc(v.Children, func(field *scene.Value) bool { return isLinkField(field.Key) })
	return v
}

func addBack(ed *editor, object string, c *scene.Element) Op {
	name := c.Type
	if path, known := ed.snapshot.PathOf(c.Script().GUID); known {
		name = path
	} else if c.Class == scene.ClassMonoBehaviour && ed.snapshot.TypeOf(c) == nil {
		name = c.Script().GUID
	}
	return Op{Op: "add_component", Object: object, Component: name, Value: jsonOf(own(c))}
}

func placeBack(op Op, o *scene.Object, asset *scene.Asset) Op {
	parent, siblings := "", asset.Roots
	if o.Parent != nil {
		parent, siblings = address(o.Parent.Element), o.Parent.Children
	}
	op.Name, op.Parent, op.Index = o.Name, &parent, new(slices.Index(siblings, o))
	return op
}

// trial removes something and returns the operations that add it back, or nil if the asset has no such thing.
type trial func(ed *editor, random *rand.Rand) (remove Op, add []Op)

func choose[T any](random *rand.Rand, list []T, fits func(T) bool) (chosen T, ok bool) {
	if list = slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !fits(item) }); len(list) == 0 {
		return chosen, false
	}
	return pickOne(random, list), true
}

func refersWithin(e *scene.Element, o *scene.Object) bool {
	return slices.ContainsFunc(differences(nil, own(e), "", ""), func(l leaf) bool {
		target := e.Asset().Element(l.Ref.ID)
		return l.Ref.IsLocal() && target != nil && target.Owner == o
	})
}

var trials = map[string]trial{
	"component": func(ed *editor, random *rand.Rand) (Op, []Op) {
		c, ok := choose(random, elementsOf(ed.asset), func(e *scene.Element) bool {
			return e.Owner != nil && e.Instance == nil && e != e.Owner.Element && !e.IsTransform()
		})
		if !ok {
			return Op{}, nil
		}
		return Op{Op: "remove_component", Object: address(c)}, []Op{addBack(ed, address(c.Owner.Element), c)}
	},
	"object": func(ed *editor, random *rand.Rand) (Op, []Op) {
		o, ok := choose(random, slices.Collect(ed.asset.Objects()), func(o *scene.Object) bool {
			return o.Instance == nil && len(o.Children) == 0 && !slices.ContainsFunc(o.Components, func(c *scene.Element) bool { return refersWithin(c, o) })
		})
		if !ok {
			return Op{}, nil
		}
		add := []Op{placeBack(Op{Op: "create", Component: o.Transform().Type}, o, ed.asset)}
		for _, e := range []*scene.Element{o.Element, o.Transform()} {
			for _, field := range own(e).Children {
				add = append(add, Op{Op: "set", Object: o.Path(), Component: e.Type, Property: field.Key, Value: jsonOf(field)})
			}
		}
		for _, c := range o.Components[1:] {
			add = append(add, addBack(ed, o.Path(), c))
		}
		return Op{Op: "delete", Object: address(o.Element)}, add
	},
	"instance": func(ed *editor, random *rand.Rand) (Op, []Op) {
		in, ok := choose(random, ed.asset.Instances, func(in *scene.Instance) bool { // one with nothing added or removed
			return len(in.Removed) == 0 && !slices.ContainsFunc(ed.documentsOf(partsBelow(in.Root.Element)), func(d *yaml.Document) bool { return !d.Stripped && d != in.Doc })
		})
		if !ok {
			return Op{}, nil
		}
		add := []Op{placeBack(Op{Op: "instantiate", Prefab: in.Path}, in.Root, ed.asset)}
		var renames []Op // last, since they change paths
		for _, e := range elementsOf(ed.asset) {
			for _, override := range e.Overrides {
				op := overrideBack(e, override)
				if to := ed.asset.Element(override.Ref.ID); override.Ref.IsLocal() && to != nil && to.Instance == in && to.Source != nil {
					op.Value = jsonOf(fields("", text("ref", fmt.Sprintf("%s (%s)", pathAnew(to), to.Source.Label())))) // it gets another fileID
				}
				if e.Instance == in && override.Property == "m_Name" && e != in.Root.Element {
					renames = slices.Insert(renames, 0, op)
				} else if e.Instance == in && override.Property != "m_RootOrder" {
					add = append(add, op)
				}
			}
		}
		add = append(add, renames...)
		for i, op := range add[1:] {
			if e := ed.asset.Element(parseID(op.Object)); e.Source != nil {
				add[i+1].Object = pathAnew(e)
				add[i+1].Component = e.Source.Label()
			}
		}
		return Op{Op: "delete", Object: address(in.Root.Element)}, add
	},
	"override": func(ed *editor, random *rand.Rand) (Op, []Op) {
		e, ok := choose(random, elementsOf(ed.asset), func(e *scene.Element) bool { return len(e.Overrides) > 0 })
		if !ok {
			return Op{}, nil
		}
		override, ok := choose(random, e.Overrides, func(o scene.Override) bool { return o.Property != "m_RootOrder" })
		return Op{Op: "revert", Object: address(e), Property: override.Property}, map[bool][]Op{true: {overrideBack(e, override)}}[ok]
	},
}

// pathAnew is the path of an element's object in a new instance of its prefab, in the old one's place.
func pathAnew(e *scene.Element) string {
	return e.Instance.Root.Path() + strings.TrimPrefix(e.Source.Owner.Path(), e.Instance.Source.Roots[0].Path())
}

func parseID(address string) int64 {
	id, _ := strconv.ParseInt(address[1:], 10, 64)
	return id
}

func overrideBack(e *scene.Element, o scene.Override) Op {
	value := text("", o.Value)
	if now := leafAt(e.Properties(), o.Property); !o.Ref.IsNull() || (now != nil && now.Kind == scene.Reference) {
		value = reference("", o.Ref)
	}
	return Op{Op: "set", Object: address(e), Property: o.Property, Value: jsonOf(value), Override: true}
}

// Unity's own output is the oracle. What can't be removed, being in use or in an old format, is not added back.
func TestCorpusRemoveAndAddBack(t *testing.T) {
	outcomes := &tally{counts: map[tallied]int{}}
	eachSubject(t, corpustest.NewGolden(t, "remove-and-add-back", 10), func(s subject) {
		want, form := canonical(s.Asset), currencyOf(s.opened)
		for name, trial := range trials {
			ed := s.start()
			remove, add := trial(ed, s.random(name))
			if add == nil {
				continue
			}
			if err := ed.apply(remove); err != nil {
				outcomes.add(name, "kept", form)
				s.record(name, "kept", remove, err.Error())
				continue
			}
			removed := corpustest.Digest(textOf(ed))
			if err := ed.applyAll(add...); err != nil {
				outcomes.add(name, "refused", form)
				s.record(name, removed+" refused", err.Error(), remove)
				continue
			}
			outcome, difference := "same", firstDifference(want, canonical(rendered(ed)))
			if difference != "" {
				outcome = "different"
			}
			outcomes.add(name, outcome, form)
			s.record(name, fmt.Sprint(removed, " ", outcome, " ", corpustest.Digest(textOf(ed))), difference, remove)
		}
	})
	outcomes.judge(t)
}
