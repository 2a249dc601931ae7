// Package skill finds SKILL.md folders: instructions that the model loads when a task calls for them.
package skill

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"cc4u/internal/nearest"
)

// None is what a list for people says when it is empty.
const None = "There are no skills. Add one as .cc4u/skills/NAME/SKILL.md."

// Skill is what is known of a skill before it is loaded.
type Skill struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Path        string `json:"path"`             // of its SKILL.md, or "built-in"
	Manual      bool   `json:"manual,omitempty"` // not offered to the model: the user has to name it

	shelf  fs.FS  // not narrowed with fs.Sub, whose Stat opens the file and so waits on a pipe
	folder string // on the shelf
	file   string // on the shelf
	dir    string // where the folder really is; "" if it is not on disk
}

// Prompt is the message for a user who calls the skill by name.
func (s Skill) Prompt(argument string) string {
	return strings.TrimSpace(fmt.Sprintf("Load the skill %s and follow it. %s", s.Name, argument))
}

// Set is the skills of one launch. It never changes, and so is safe for concurrent use.
type Set struct{ skills []Skill }

// All returns the skills in order of precedence.
func (s *Set) All() []Skill { return append([]Skill{}, s.skills...) }

// Dirs returns the skills' folders, with links resolved.
func (s *Set) Dirs() []string {
	var dirs []string
	for _, skill := range s.skills {
		if skill.dir != "" {
			dirs = append(dirs, skill.dir)
		}
	}
	return dirs
}

// Find takes a skill's name or its folder's, in any letter case.
func (s *Set) Find(name string) (Skill, error) {
	name = strings.TrimPrefix(strings.TrimSpace(name), "/") // as a slash command is typed
	i := slices.IndexFunc(s.skills, func(skill Skill) bool { return strings.EqualFold(skill.Name, name) })
	if i < 0 {
		i = slices.IndexFunc(s.skills, func(skill Skill) bool { return strings.EqualFold(skill.folder, name) })
	}
	if i >= 0 {
		return s.skills[i], nil
	}
	var names []string
	for _, skill := range s.offered() {
		names = append(names, skill.Name)
	}
	if len(names) > 0 {
		return Skill{}, fmt.Errorf("there is no skill %.100q%s", name, nearest.Suggest(name, names))
	}
	return Skill{}, fmt.Errorf("there is no skill %.100q, and no other to choose; go on without one", name)
}

func (s *Set) offered() []Skill {
	return slices.DeleteFunc(s.All(), func(skill Skill) bool { return skill.Manual })
}
