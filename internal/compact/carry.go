package compact

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/agent"
	"cc4u/internal/llm"
)

// What is carried over may take these shares of the usable room, as divisors.
const (
	firstPromptShare = 4
	promptsShare     = 8
	skillsShare      = 6
	filesShare       = 40
	// A large window is no reason to carry, and pay for, more than a model can make use of.
	maxCarryBase = 200_000
)

// replacement is the message that stands in for the conversation. All but the summary is mechanical.
func (c *Compactor) replacement(summary string, prompts []string) string {
	room := min(c.usable(), maxCarryBase) * llm.BytesPerToken
	sections := slices.Concat(
		[]string{"The conversation so far was replaced by this message to save room. Go on with the work. The full transcript is in " + c.Transcript},
		c.Agent.History.Notes(),
		[]string{
			carryPrompts(prompts, room/firstPromptShare, room/promptsShare),
			"Your summary of the conversation:\n\n" + summary,
			carrySkills(c.Memory.skills, room/skillsShare),
			carryTodos(c.Memory.todos),
			carryFiles(c.Memory.changed, c.Root, room/filesShare),
		},
		c.State(),
	)
	return strings.Join(slices.DeleteFunc(sections, func(s string) bool { return s == "" }), "\n\n")
}

// carryPrompts keeps the first message, and then as many of the latest as there is room for.
func carryPrompts(prompts []string, firstRoom, room int) string {
	if len(prompts) == 0 {
		return ""
	}
	var latest []string
	longest := room / 2 // so that one pasted log doesn't crowd out every instruction before it
	for _, text := range slices.Backward(prompts[1:]) {
		quoted := quote(text, longest)
		if room -= len(quoted); room < 0 {
			latest = append(latest, fmt.Sprintf("[%d messages are left out here]", len(prompts)-1-len(latest)))
			break
		}
		latest = append(latest, quoted)
	}
	slices.Reverse(latest)
	return strings.Join(append([]string{"The user's own messages, oldest first:", quote(prompts[0], firstRoom)}, latest...), "\n")
}

func quote(prompt string, room int) string {
	if len(prompt) > room {
		prompt = head(prompt, room*3/4) + "\n[cut; the transcript has the whole message]\n" + tail(prompt, room/4)
	}
	return "<user>\n" + prompt + "\n</user>"
}

func carrySkills(skills []loadedSkill, room int) string {
	var sections []string
	for _, s := range slices.Backward(skills) {
		if len(s.body) > room {
			sections = append(sections, fmt.Sprintf("You loaded the skill %s. There is no room for it here; load it again if you need it.", s.input))
			continue
		}
		room -= len(s.body)
		sections = append(sections, fmt.Sprintf("You loaded the skill %s:\n\n%s", s.input, s.body))
	}
	return strings.Join(sections, "\n\n")
}

func carryTodos(todos []agent.Todo) string {
	if len(todos) == 0 {
		return ""
	}
	return "Your todo list:\n" + agent.FormatTodos(todos)
}

func carryFiles(paths []string, root string, room int) string {
	if len(paths) == 0 {
		return ""
	}
	lines := []string{"Files changed through the file tools, latest first:"}
	for i, path := range slices.Backward(paths) {
		if rel, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(rel) {
			path = filepath.ToSlash(rel)
		}
		if room -= len(path) + 1; room < 0 {
			lines = append(lines, fmt.Sprintf("and %d more", i+1))
			break
		}
		lines = append(lines, path)
	}
	return strings.Join(lines, "\n")
}
