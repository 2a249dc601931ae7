package refs

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/project"
)

func (s *search) unknown(ctx context.Context, text string) error {
	classes, assets := s.nearestClasses(ctx, text), s.snapshot.Nearest(text)
	if len(assets) > 0 && project.Ext(text) != "" && project.Ext(assets[0]) == project.Ext(text) {
		classes = nil // the text was a file's name, not Class.field
	}
	hint := "; give a path, a file name, a GUID, a class, Class.field (Unity's own as saved: Rigidbody.m_Mass) or Class.Method"
	return fmt.Errorf("the project has no asset or script for %q, and nothing uses that name%s", text, cmp.Or(nearest.Offer(append(classes, assets...)), hint))
}

// nearestClasses returns the text again with each class that is like its first part.
func (s *search) nearestClasses(ctx context.Context, text string) (targets []string) {
	if !codeName().MatchString(text) {
		return nil
	}
	classes, _ := s.scanClasses(ctx) // its only error is the context's
	var names []string
	for class, files := range classes.files {
		if s.snapshot.MayOffer(project.Entry{Path: files[0]}) {
			names = append(names, class)
		}
	}
	slices.Sort(names)
	typed, _, _ := strings.Cut(text, ".")
	for _, class := range nearest.Names(typed, names) {
		if class != typed {
			targets = append(targets, class+text[len(typed):])
		}
	}
	return targets
}

// noteNearestMembers keeps a mistyped member from passing for an unused one.
func (s *search) noteNearestMembers(t target) {
	index := csharp.NewIndex(s.snapshot)
	var names []string
	for _, e := range t.scripts {
		script := index.Script(e.Path)
		if script == nil || !s.snapshot.MayOffer(e) || !strings.HasPrefix(t.name, script.Name+".") {
			continue
		}
		for _, field := range script.Fields {
			names = append(names, strings.TrimSuffix(strings.TrimPrefix(field.Name, "<"), ">k__BackingField"))
		}
		for _, method := range script.Methods {
			names = append(names, strings.TrimPrefix(method.Name, "set_"))
		}
	}
	if typed, _, _ := strings.Cut(t.member.name, "."); len(names) > 0 && !slices.Contains(names, typed) {
		s.note("The script declares no saved field or instance method %s%s", typed, nearest.Suggest(typed, names))
	}
}
