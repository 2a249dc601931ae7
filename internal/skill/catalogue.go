package skill

import (
	"fmt"
	"sort"
	"strings"
)

const catalogueHeading = "Skills hold instructions for particular tasks. Before a task that one of these fits, load it with the skill tool:\n"

// The lengths that a description may be cut to, in bytes. A shorter one says no more than the name.
const (
	shortestDescription = 48
	longestDescription  = 3072 // agentskills.io allows 1,024 characters, and a Chinese one takes three bytes
)

// Catalogue tells the model which skills there are. To fit the budget it shortens the longest
// descriptions, then gives names only, then counts the rest. It is "" if there is nothing to say or no room.
func (s *Set) Catalogue(budgetBytes int) string {
	skills, room := s.offered(), budgetBytes-len(catalogueHeading)
	if len(skills) == 0 {
		return ""
	}
	cut := sort.Search(longestDescription, func(cut int) bool { return len(describe(skills, longestDescription-cut, room)) <= room })
	if length := longestDescription - cut; length >= shortestDescription {
		return catalogueHeading + describe(skills, length, room)
	}
	if list := names(skills, room); len(list) <= room {
		return catalogueHeading + list
	}
	return ""
}

// describe gives up once it has overrun room, so that a large collection costs no more than a small one.
func describe(skills []Skill, descriptionBytes, room int) string {
	var list strings.Builder
	for i, skill := range skills {
		if list.Len() > room {
			break
		}
		if i > 0 {
			list.WriteByte('\n')
		}
		fmt.Fprintf(&list, "- %s: %s", skill.Name, shorten(skill.Description, descriptionBytes))
	}
	return list.String()
}

func shorten(text string, bytes int) string {
	const ellipsis = "…"
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:max(bytes-len(ellipsis), 0)], "") + ellipsis
}

// names lists as many as fit in room, and counts the rest.
func names(skills []Skill, room int) string {
	all := make([]string, len(skills))
	for i, skill := range skills {
		all[i] = skill.Name
	}
	if list := strings.Join(all, ", "); len(list) <= room {
		return list
	}
	first := func(n int) string {
		return strings.TrimSpace(fmt.Sprintf("%s (%d more are not listed)", strings.Join(all[:n], ", "), len(all)-n))
	}
	return first(sort.Search(len(all)-1, func(n int) bool { return len(first(n+1)) > room }))
}
