package check

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

var labels = &Analyzer{
	Name: "labels",
	Doc:  "a tag, layer or sorting layer that objects have or scripts name, and that the project doesn't define",
	Run: func(p *Pass) {
		if p.Now.TagManager().Complete {
			p.EachAsset(checkLabels)
			p.EachLiteral(p.checkLabelLiteral)
		}
	},
	Affects: func(p *Pass, changed []string) []string {
		if !slices.Contains(changed, project.TagSettings) || p.Now.TagManager().Includes(p.Before.TagManager()) {
			return nil
		}
		files := p.scriptsWith(p.Now.NamesLabel, model.LabelKinds...)
		for _, entry := range p.Now.OwnEntries() {
			if !entry.IsDir && hasObjects(entry.Path) {
				files = append(files, entry.Path)
			}
		}
		return files
	},
}

var labelRules = map[model.NameKind]Rule{model.TagName: UndefinedTag, model.LayerName: UndefinedLayer, model.SortingLayerName: UndefinedLayer}

func hasObjects(path string) bool { return project.IsScene(path) || project.IsPrefab(path) }

// scriptsWith returns the scripts that have a literal which passes a test.
func (p *Pass) scriptsWith(test func(model.Literal) bool, kinds ...model.NameKind) (scripts []string) {
	literals, _ := p.Now.Literals(p.ctx, kinds...) // the pass returns the context's error
	for _, l := range literals {
		if test(l) {
			scripts = append(scripts, l.File)
		}
	}
	return slices.Compact(scripts)
}

// checkLabels reports each label once for the file, at the first object that has it.
func checkLabels(a *Asset) {
	if !hasObjects(a.Name) {
		return
	}
	defined := a.pass.Now.TagManager()
	undefined := map[model.Label][]yaml.Node{}
	for doc := range a.suspects() {
		for label, node := range model.LabelsIn(doc) {
			if !defined.Defines(label) {
				undefined[label] = append(undefined[label], node)
			}
		}
	}
	for label, nodes := range undefined {
		f := Finding{Rule: labelRules[label.Kind], Severity: Warning, File: a.Name, subject: label.Noun() + " " + label.Value}
		// An object on a layer with no name still collides and is drawn by its number, and imported art is full of them.
		if f.onlyIfNew = label.Kind == model.LayerName; f.onlyIfNew && a.pass.hidesUnlessNew {
			continue
		}
		if !a.pass.onlyIdentify {
			asset, _ := a.source.Asset()
			place := describe(asset, nodes[0].Document(), nodes[0].Span().Start)
			if len(nodes) > 1 {
				place += fmt.Sprintf(" and %d more", len(nodes)-1)
			}
			f.Line, f.Message = nodes[0].Line(), place+": "+whyUndefined(label, defined)
		}
		a.pass.Report(f)
	}
}

func whyUndefined(label model.Label, defined *model.TagManager) string {
	switch label.Kind {
	case model.TagName:
		return fmt.Sprintf("the tag %q is not defined; define it with add_tag, or set another%s", label.Value, offerNear(label.Value, defined.Tags))
	case model.LayerName:
		return fmt.Sprintf("layer %s has no name; name it with add_layer, or set another", label.Value)
	default:
		return fmt.Sprintf("no sorting layer has the ID %s; restore it, or set another", label.Value)
	}
}

// offerNear is empty unless a name is like the wanted one.
func offerNear(want string, have []string) string { return nearest.Offer(nearest.Names(want, have)) }

func (p *Pass) checkLabelLiteral(l model.Literal) {
	tags := p.Now.TagManager()
	label, defined := tags.Label(l.Kind, l.Text)
	if defined || !p.Now.NamesLabel(l) {
		return
	}
	p.Report(Finding{
		Rule: labelRules[l.Kind], Severity: Warning, File: l.File, Line: l.Line, subject: label.Noun() + " " + l.Text,
		Message: fmt.Sprintf("%s names the %s %q, which is not defined; change the name here, or define it with add_%s%s",
			l.Member, label.Noun(), l.Text, strings.ReplaceAll(label.Noun(), " ", "_"), offerNear(l.Text, tags.Names(l.Kind))),
	})
}
