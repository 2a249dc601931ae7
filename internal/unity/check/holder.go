package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// holder is a class whose objects assets save: a script's, by its GUID, or that of [SerializeReference] objects, by its name.
type holder struct {
	guid string
	name schema.SavedName
}

// class returns what Unity now loads the objects into, or nil.
func (h holder) class(p *Pass) *schema.Type {
	if h.guid == "" {
		return p.Now.Types().Instance(h.name)
	}
	_, class := p.script(h.guid)
	return class
}

// changedHolders returns those whose saved form may have changed, each with its earlier class.
func (p *Pass) changedHolders() map[holder]*schema.Type {
	holders := map[holder]*schema.Type{}
	for _, c := range p.changedClasses() {
		holders[holder{guid: c.guid}] = c.was
	}
	scripts := p.Now.ChangedScripts(p.Before)
	if len(scripts) == 0 {
		return holders
	}
	named := p.index(p.Now).NamedClasses()
	if len(named) == 0 {
		return holders
	}
	for _, path := range p.Before.Types().Dependents(scripts) {
		for _, t := range p.Before.Types().Declared(path) {
			former, _ := t.MovedFrom()
			for _, name := range []schema.SavedName{t.SavedName(), former} {
				if named[name.Simple()] && t.Kind != schema.Object && t.Kind != schema.Enum {
					holders[holder{name: name}] = t
				}
			}
		}
	}
	return holders
}

// fieldPaths are the properties that a field is, by each holder that inherits or contains it. They have no indexes.
type fieldPaths map[holder][]string

// byProperty returns the holders of each property that keep is true of, given the field that it loads into now or nil.
func (paths fieldPaths) byProperty(p *Pass, keep func(now *schema.Field) bool) map[string][]holder {
	holders := map[string][]holder{}
	for h, properties := range paths {
		class := h.class(p)
		for _, property := range properties {
			if class != nil && keep(fieldAt(class, property)) {
				holders[property] = append(holders[property], h)
			}
		}
	}
	return holders
}

func fieldAt(class *schema.Type, property string) *schema.Field {
	steps := scene.ParsePath(property)
	return typeAt(class, steps[:len(steps)-1]).Loads(steps[len(steps)-1].Key)
}

// savedValues returns the target of a property of the holders, and the files that may have it.
func (p *Pass) savedValues(property string, holders []holder) (model.Target, []string) {
	index := p.index(p.Now)
	files := index.NamingClass(func(class string) bool {
		return slices.ContainsFunc(holders, func(h holder) bool { return h.name.Simple() == class })
	})
	var guids []string
	for _, file := range files {
		if guid, ok := p.Now.GUIDOf(file); ok && project.IsPrefab(file) { // its instances may override the objects' fields
			guids = append(guids, guid)
		}
	}
	for _, h := range holders {
		if h.guid != "" {
			guids = append(guids, h.guid)
		}
	}
	return model.Members([]string{property}, nil, func(c model.Class) bool {
		return slices.Contains(holders, holder{c.Script.GUID, c.Saved})
	}), append(files, index.Reach(guids, project.Prefab)...)
}

// isSaved is true of the uses that hold a field's value.
func isSaved(use model.Use) bool {
	return use.Kind == model.Value || use.Kind == model.Override || use.Kind == model.Preset
}

// heldBy ends the message of a loss with the files and the first values.
func heldBy(values []foundUse) string {
	const most = 3
	slices.SortFunc(values, compareUses)
	var texts []string
	for _, v := range values {
		texts = append(texts, fmt.Sprintf("%s = %s", cmp.Or(v.object, project.Stem(v.file)), v.value))
	}
	return fmt.Sprintf("Held by %s (%s)", prose.Few(filesOf(values), maxNames), strings.Join(prose.Abridge(texts, most), "; "))
}
