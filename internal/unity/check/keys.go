package check

import (
	"fmt"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

var repeatedKeys = &Analyzer{
	Name: "keys",
	Doc:  "a key that stands twice in one mapping, as a merge can leave it",
	Run: func(p *Pass) {
		p.EachAsset(func(a *Asset) {
			if project.IsMeta(a.Name) {
				return
			}
			for doc := range a.suspects() {
				for repeat := range doc.Body.RepeatedKeys() {
					checkRepeat(p, a, doc, repeat)
				}
			}
		})
	},
}

func checkRepeat(p *Pass, a *Asset, doc *yaml.Document, repeat yaml.Repeat) {
	key := repeat.Again.Key()
	if isOldMap(repeat) {
		return
	}
	_, property := doc.Body.Locate(repeat.Again.KeySpan().Start)
	if doc.Class == scene.ClassMonoBehaviour && !doc.Stripped && isRedeclared(p.Now.Types().Document(doc), property) {
		return
	}
	a.add(fault{rule: DuplicateKey, doc: doc, at: repeat.Again, atKey: true, subject: key, text: fmt.Sprintf(
		"the key %s is there already, on line %d; keep one of the two", key, repeat.First.Line())})
}

// isOldMap knows a map as older versions of Unity wrote one, in materials and fonts: a key "data" for each entry.
func isOldMap(repeat yaml.Repeat) bool {
	return repeat.Again.Key() == "data" && repeat.First.At(0).Key() == "first"
}

func isRedeclared(class *schema.Type, property string) bool {
	steps := scene.ParsePath(property)
	field := typeAt(class, steps[:len(steps)-1]).Field(steps[len(steps)-1].Key)
	return field != nil && field.Redeclared
}

// typeAt returns the type that Unity loads the value at a path into, or for an array its items, or nil.
func typeAt(t *schema.Type, steps []scene.Step) *schema.Type {
	for _, step := range steps {
		if step.Kind == scene.Item {
			continue
		}
		field := t.Loads(step.Key)
		if field == nil {
			return nil
		}
		t = itemType(field.Type)
	}
	return t
}

func itemType(t *schema.Type) *schema.Type {
	if t.Kind == schema.List {
		return t.Elem
	}
	return t
}
