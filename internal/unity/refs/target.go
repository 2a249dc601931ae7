package refs

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// target is what a query's text was understood as: a set of GUIDs, or a member of a class.
type target struct {
	model.Target
	name     string
	path     string // empty unless it is an asset or folder
	isFolder bool
	member   string                      // as typed; a field's may go on, as in stats.health
	scripts  []project.Entry             // that declare the member's class
	find     func(context.Context) error // the search of a tag, a layer, a parameter or an object
	isGuess  bool                        // nothing in the project has its name, so finding no use means a mistake
}

func (s *search) resolve(text string) (target, error) {
	text = strings.Trim(text, " \t\r\n\"'")
	if text == "" {
		return target{}, errors.New("the target is empty; give a path, a GUID, a class, Class.field or Class.Method")
	}
	if id := strings.TrimSpace(strings.TrimPrefix(strings.ToLower(text), "guid:")); yaml.IsGUID(id) {
		return s.guidTarget(id), nil
	}
	if t, isNamed, err := s.namedTarget(text); isNamed {
		return t, err
	}
	entry, found, err := s.findEntry(text)
	switch {
	case err != nil:
		return target{}, err
	case entry.Path == ".":
		return target{}, errors.New("the target is the whole project; name an asset or a folder, such as Assets")
	case found:
		return s.entryTarget(entry), nil
	case !codeName().MatchString(text):
		return target{}, s.unknown(text)
	}
	return s.codeTarget(text)
}

var codeName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\pL_][\pL\pN_]*((\.|::)[\pL\pN_<>\[\]]+)*(\(\))?$`)
})

func (s *search) guidTarget(id string) target {
	t := target{name: id, Target: model.Assets(id)}
	if t.path, _ = s.snapshot.PathOf(id); t.path != "" {
		t.name = t.path
	}
	return t
}

func (s *search) entryTarget(e project.Entry) target {
	var guids []string
	members := []project.Entry{e}
	if e.IsDir {
		members = append(members, s.snapshot.Below(e.Path).OwnEntries()...)
	}
	for _, member := range members {
		if member.GUID != "" {
			guids = append(guids, member.GUID)
		}
	}
	switch owner, _ := s.snapshot.PathOf(e.GUID); {
	case e.IsDir || e.Encoded:
	case !e.HasMeta:
		s.note("%s has no .meta file, so it has no GUID by which anything could refer to it.", e.Path)
	case e.GUID == "":
		s.note("%s has no readable GUID.", e.Meta)
	case owner != "" && owner != e.Path:
		s.note("%s has the same GUID.", owner)
	}
	t := target{name: e.Path, path: e.Path, isFolder: e.IsDir, Target: model.Assets(guids...)}
	if project.IsScript(e.Path) && !e.IsDir {
		s.noteDerived(e.Path)
	}
	return t
}

// codeTarget understands [Namespace.]Class[.member].
func (s *search) codeTarget(text string) (target, error) {
	parts := strings.Split(strings.ReplaceAll(strings.TrimSuffix(text, "()"), "::", "."), ".")
	at := classPosition(parts, func(class string) bool { return len(s.scriptsOf(class)) > 0 })
	class, classes, found := parts[at], s.classesNamed(parts[at]), s.scriptsOf(parts[at])
	if len(classes) > 0 {
		class = classes[0].Name
	}
	switch {
	case at < len(parts)-1:
		if len(found) > 1 {
			s.note("Several scripts declare %s, and all count: %s.", class, prose.List(project.Paths(found), 5))
		}
		if len(found) > 0 && !strings.EqualFold(project.Stem(found[0].Path), class) {
			s.note("%s is declared in %s. If it is no component or asset itself, ask for Holder.field.%s.", class, found[0].Path, parts[at+1])
		}
		member := strings.ReplaceAll(strings.ReplaceAll(strings.Join(parts[at+1:], "."), ".Array.data[", "["), "[", ".Array.data[")
		return target{Target: s.memberTarget(class, classes, member), name: class + "." + member, member: member, scripts: found, isGuess: len(found) == 0}, nil
	case len(found) > 1:
		return target{}, s.snapshot.Ambiguous(text, found)
	case len(found) == 1:
		return s.entryTarget(found[0]), nil
	}
	// A fresh clone has no packages on disk, but their common scripts are known.
	isOfClass := func(g model.GUID) bool {
		return strings.EqualFold(scene.KnownScript(yaml.Ref{ID: scene.ScriptID, GUID: g.String()}), class)
	}
	return target{name: class, isGuess: true, Target: model.Target{GUIDs: isOfClass}}, nil
}

// classPosition tells the class from its namespace and member. A namespace is often named like a class,
// but a field seldom is. With no script, as for Rigidbody, the class is before the field or the last part.
func classPosition(parts []string, hasScript func(string) bool) int {
	last := len(parts) - 1
	for i := last - 1; i >= 0; i-- {
		if hasScript(parts[i]) && (i == 0 || isCapitalized(parts[i])) {
			return i
		}
	}
	if last == 0 || hasScript(parts[last]) && isCapitalized(parts[last]) {
		return last
	}
	if i := slices.IndexFunc(parts, func(part string) bool { return strings.HasPrefix(part, "m_") }); i > 0 {
		return i - 1
	}
	return last - 1
}

func isCapitalized(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return !unicode.IsLower(first)
}
