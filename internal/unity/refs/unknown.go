package refs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

func (s *search) unknown(text string) error {
	classes, assets := s.nearestClasses(text), s.snapshot.Nearest(text)
	if len(assets) > 0 && project.Ext(text) != "" && project.Ext(assets[0]) == project.Ext(text) {
		classes = nil // the text was a file's name, not Class.field
	}
	hint := "; give a path, a file name, a GUID, a class, Class.field or Class.Method"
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

// checkMember keeps a mistyped member from passing for an unused one. If part of the class is not at hand, it only adds a note.
func (s *search) checkMember(t target) error {
	if len(t.class.types) == 0 {
		s.note("The class can't be read, so it may have no %s at all. Letter case matters.", t.member)
		return nil
	}
	var holder *schema.Type
	var typed string
	for _, class := range t.class.types {
		if holder, typed = lacking(class, scene.ParsePath(t.member)); holder == nil {
			return nil
		}
	}
	offer := ""
	if entry, _ := s.snapshot.Entry(holder.File); holder.File == "" || s.snapshot.MayOffer(entry) {
		own, unitys := memberNames(holder)
		offer = cmp.Or(nearest.Offer(nearest.Names(typed, slices.Concat(own, unitys))), nearest.Suggest(typed, own))
	}
	if holder.Complete() {
		return fmt.Errorf("%s has no field or method %s, and no asset uses that name%s", holder.Name, typed, offer)
	}
	s.note("%s declares no field or method %s, unless a base class that is not at hand does%s", holder.Name, typed, offer)
	return nil
}

// lacking returns the first name of a path that its class doesn't have, and that class. It is nil if there is none.
func lacking(class *schema.Type, steps []scene.Step) (holder *schema.Type, name string) {
	for _, step := range steps {
		own, unitys := memberNames(class)
		switch field := cmp.Or(fieldNamed(class, step.Key), class.Loads(step.Key)); {
		case step.Kind != scene.Field:
		case field != nil:
			class = cmp.Or(field.Type.Elem, field.Type)
		case slices.Contains(slices.Concat(own, unitys), step.Key) || class.MayHaveUnlisted(step.Key) ||
			slices.ContainsFunc(class.Unserialized(), func(f schema.Field) bool { return f.Name == step.Key }):
			return nil, ""
		default:
			return class, step.Key
		}
	}
	return nil, ""
}

// memberNames returns the saved fields and the methods: those of scripts, and those of Unity's classes.
func memberNames(class *schema.Type) (own, unitys []string) {
	names := map[bool][]string{}
	for _, field := range class.Fields() {
		names[field.File != ""] = append(names[field.File != ""], schema.NameInCode(field.Name))
	}
	for _, method := range class.Methods() {
		names[method.File != ""] = append(names[method.File != ""], strings.TrimPrefix(method.Name, "set_"))
	}
	return names[true], names[false]
}
