package refs

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"sync"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// target is what a query's text was understood as: a set of GUIDs, or a member of a class.
type target struct {
	model.Target
	name     string
	path     string // empty unless it is an asset or folder
	isFolder bool
	member   string                      // as typed; a field's may go on, as in stats.health
	class    class                       // the member's
	find     func(context.Context) error // the search of a tag, a layer, a parameter or an object
	isGuess  bool                        // nothing in the project has its name, so finding no use means a mistake
}

func (s *search) resolve(text string) (target, error) {
	text = strings.Trim(text, " \t\r\n\"'")
	if text == "" {
		return target{}, errors.New("the target is empty; give a path, a GUID, a class, Class.field, Class.Method, tag:Name, layer:Name or FILE > an object or parameter")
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
		if unitys := s.snapshot.Types().OfUnity(text); len(unitys) > 0 && unitys[0].Kind == schema.Object && !project.IsScript(entry.Path) {
			s.note("For Unity's class of that name, ask for %s.", unitys[0].FullName())
		}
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
	members := []project.Entry{e}
	if e.IsDir {
		members = append(members, s.snapshot.Below(e.Path).OwnEntries()...)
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
	t := target{name: e.Path, path: e.Path, isFolder: e.IsDir, Target: s.anyOf(members)}
	if project.IsScript(e.Path) && !e.IsDir {
		s.noteDerived(s.snapshot.Types().File(e.Path))
	}
	return t
}

// anyOf is the target of the entries' GUIDs, and of the classes that they declare.
func (s *search) anyOf(entries []project.Entry) model.Target {
	var guids []string
	for _, e := range entries {
		if e.GUID != "" {
			guids = append(guids, e.GUID)
		}
	}
	t := model.Assets(guids...)
	t.Classes = s.classesIn(entries)
	return t
}
