package refs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/project"
)

func (s *search) unknown(text string) error {
	classes, assets := s.nearestClasses(text), s.snapshot.Nearest(text)
	if len(assets) > 0 && project.Ext(text) != "" && project.Ext(assets[0]) == project.Ext(text) {
		classes = nil // the text was a file's name, not Class.field
	}
	hint := "; give a path, a file name, a GUID, a class, Class.field (Unity's own as saved: Rigidbody.m_Mass) or Class.Method"
	return fmt.Errorf("the project has no asset or script for %q, and nothing uses that name%s", text, cmp.Or(nearest.Offer(append(classes, assets...)), hint))
}

// nearestClasses returns the text again with each class that is like its first part.
func (s *search) nearestClasses(text string) (targets []string) {
	if !codeName().MatchString(text) {
		return nil
	}
	var names []string
	for name, scripts := range s.snapshot.Types().Declaring() {
		if s.snapshot.MayOffer(project.Entry{Path: scripts[0]}) {
			names = append(names, name)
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
	var names []string
	for _, e := range t.scripts {
		script := s.snapshot.Types().File(e.Path)
		if script == nil || !s.snapshot.MayOffer(e) || !strings.HasPrefix(t.name, script.Name+".") {
			continue
		}
		for _, field := range script.Fields() {
			if field.File != "" {
				names = append(names, strings.TrimSuffix(strings.TrimPrefix(field.Name, "<"), ">k__BackingField"))
			}
		}
		for _, method := range script.Methods() {
			if method.File != "" {
				names = append(names, strings.TrimPrefix(method.Name, "set_"))
			}
		}
	}
	if typed, _, _ := strings.Cut(t.member, "."); len(names) > 0 && !slices.Contains(names, typed) {
		s.note("The script declares no saved field or instance method %s%s", typed, nearest.Suggest(typed, names))
	}
}
