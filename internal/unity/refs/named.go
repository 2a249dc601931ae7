package refs

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// namedTarget understands a tag, a layer, or a part of a file. It is false for any other text.
func (s *search) namedTarget(text string) (t target, isNamed bool, err error) {
	if kind, name, ok := model.CutLabel(text); ok {
		return s.labelTarget(kind, name), true, nil
	}
	file, part, ok := model.CutPart(text)
	if !ok {
		return t, false, nil
	}
	entry, found, err := s.findEntry(file)
	switch {
	case err != nil:
	case !found:
		err = s.unknown(file)
	case project.KindOf(entry.Path) == project.Controller:
		t, err = s.parameterTarget(entry.Path, part)
	default:
		t, err = s.objectTarget(entry.Path, part)
	}
	return t, true, err
}

// labelTarget takes a tag that is not defined too, if anything still has it.
func (s *search) labelTarget(kind model.NameKind, typed string) target {
	name, label, undefined := s.snapshot.TagManager().FindLabel(kind, typed)
	return target{name: "the " + label.Noun() + " " + name, find: func(ctx context.Context) (err error) {
		if label.Value != "" {
			s.skipped, err = s.snapshot.SearchTexts(ctx, s.snapshot.NewReader(model.ManyPrefabs).Visiting(func(file *model.File) { s.addLabelUses(file, label) }))
		}
		lines, searchErr := s.snapshot.LabelInCode(ctx, kind, name)
		if s.addLines(lines); undefined != nil && len(s.found) == 0 {
			return undefined
		} else if undefined != nil {
			s.note("The project defines no such %s.", label.Noun())
		}
		return cmp.Or(err, searchErr)
	}}
}

func (s *search) addLabelUses(file *model.File, label model.Label) {
	var found []Reference
	err := file.LabelUses(label, func(use model.Use) {
		detail := map[model.UseKind]string{model.Override: "override", model.Namesake: perhaps}[use.Kind]
		if use.Kind == model.Namesake && label.Kind == model.LayerName {
			detail = "a layer mask singles it out"
		}
		found = append(found, referenceAt(file.Path, use.Line, use.Element, use.Property, detail))
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.found = append(s.found, found...); err != nil {
		s.unparsed = append(s.unparsed, err.Error())
	}
}

// referenceAt copies the texts, each of which would keep its whole file in memory. The element may be nil.
func referenceAt(path string, line int, e *scene.Element, property, detail string) Reference {
	r := Reference{File: path, Line: line, Property: strings.Clone(property), Detail: detail}
	if e != nil {
		object, component := e.Place()
		r.Object, r.Component, r.ID = strings.Clone(object), strings.Clone(component), e.ID
	}
	return r
}

const perhaps = "perhaps: the text matches"

func (s *search) addLines(lines []model.CodeUse) {
	for _, l := range lines {
		detail := perhaps
		if l.Member != "" {
			detail = fmt.Sprintf("%s(%q)", l.Member, l.Text)
		}
		if l.Property {
			detail = fmt.Sprintf("%s, with %q", l.Member, l.Text)
		}
		if !l.Sure && l.Member != "" {
			detail = "perhaps: " + detail
		}
		s.found = append(s.found, Reference{File: l.File, Line: l.Line, Detail: detail})
	}
}

func (s *search) addNode(asset *scene.Asset, n yaml.Node, detail string) {
	e, property := asset.Site(n.Span().Start)
	s.found = append(s.found, referenceAt(asset.Path, n.Line(), e, property, detail))
}

func (s *search) parameterTarget(path, typed string) (target, error) {
	c, err := animation.LoadController(s.snapshot, path)
	if err != nil {
		return target{}, err
	}
	p, err := c.FindParameter(typed)
	if err != nil {
		return target{}, err
	}
	details := map[animation.UseKind]string{animation.Dormant: "switched off", animation.ByCurve: "a curve drives it", animation.Namesake: perhaps}
	return target{name: path + " > " + p.Name, find: func(ctx context.Context) error {
		library := animation.NewLibrary(s.snapshot)
		uses, err := library.ParameterUses(ctx, c, p.Name)
		for _, use := range uses {
			s.addNode(use.Asset, use.Node, details[use.Kind])
			if t := c.Transition(use.Node.Document().ID); t != nil && use.Kind == animation.InGraph {
				s.found[len(s.found)-1].Object = t.Address()
			}
		}
		lines, searchErr := library.ParameterInCode(ctx, c, p.Name)
		s.addLines(lines)
		return cmp.Or(err, searchErr)
	}}, nil
}

// findNamed keeps what is in scope, each place once.
func (s *search) findNamed(ctx context.Context, t target) error {
	err := t.find(ctx)
	seen := map[Reference]bool{}
	s.found = slices.DeleteFunc(s.found, func(r Reference) bool {
		repeated := seen[r]
		seen[r] = true
		return repeated || !s.inScope(r.File)
	})
	return err
}
