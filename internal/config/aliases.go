package config

import (
	"cmp"
	"strings"

	"cc4u/internal/llm"
	"cc4u/internal/llm/catalog"
)

// LongSuffix says, after a model's name, that the window is a million tokens, as in Claude Code. The provider never sees it.
const LongSuffix = "[1m]"

const longWindow = 1_000_000

// alias is one of Claude Code's short names for a model.
type alias struct{ name, family, version string }

var aliases = []alias{
	{"haiku", "haiku", "5.5"}, {"sonnet", "sonnet", "5.5"}, {"opus", "opus", "5.5"}, {"fable", "fable", "5.2"},
	{"opusplan", "sonnet", "5.5"}, // cc4u has one model for all modes
	{"best", "opus", "5.5"},       // not every account has Fable
}

// beside names the alias's model in the manner of another Claude model at the same provider.
func (a alias) beside(claude string) string {
	router, version := claude[:strings.LastIndex(claude, "/")+1], a.version
	if !strings.Contains(claude, ".") {
		version = strings.ReplaceAll(version, ".", "-")
	}
	return router + "claude-" + a.family + "-" + version
}

func cutLongSuffix(name string) (string, bool) {
	if at := len(name) - len(LongSuffix); at > 0 && strings.EqualFold(name[at:], LongSuffix) {
		return name[:at], true
	}
	return name, false
}

// named returns the model that the user means. An alias means one of Claude's where the provider's
// usual model is Claude's too, and otherwise the fallback, if there is one.
func (s Settings) named(name string, p preset, usual, fallback string) llm.Model {
	if _, described := s.Models[strings.ToLower(name)]; described { // a gateway may have a model of that very name
		return s.model(name, p, false)
	}
	id, long := cutLongSuffix(name)
	if strings.EqualFold(id, "default") {
		id = cmp.Or(usual, id)
	}
	for _, a := range aliases {
		if !strings.EqualFold(id, a.name) {
			continue
		}
		if catalog.IsClaude(usual) {
			fallback = a.beside(usual)
		}
		id = cmp.Or(s.anthropicVariable("ANTHROPIC_DEFAULT_"+strings.ToUpper(a.family)+"_MODEL"), fallback, id)
		break
	}
	id, alsoLong := cutLongSuffix(id)
	return s.model(id, p, long || alsoLong)
}

// chosenModel is the session's model. One that the user hosts, or reaches by an endpoint of their own, may have any name.
func (s Settings) chosenModel(p preset) llm.Model {
	name := cmp.Or(s.Model, p.Model)
	if p.usualModel == "" || p.free {
		return s.named(name, p, p.Model, "")
	}
	return s.named(name, p, p.usualModel, p.usualModel)
}

// SubAgentModel returns the model that a type of sub-agent names, or main where it names none of this provider's.
func (s Settings) SubAgentModel(name string, main llm.Model) llm.Model {
	name = cmp.Or(name, s.anthropicVariable("CLAUDE_CODE_SUBAGENT_MODEL"))
	// Files written for Claude Code name Claude's models, which another provider doesn't have.
	foreign := strings.HasPrefix(name, "claude-") && !strings.HasPrefix(main.ID, "claude-")
	if name == "" || strings.EqualFold(name, "inherit") || foreign || s.StartsServer() {
		return main
	}
	p, _ := s.provider() // main came from it
	if model := s.named(name, p, main.ID, main.ID); model.ID != main.ID || model.Window > main.Window {
		return model
	}
	return main
}
