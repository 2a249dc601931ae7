package tool

import (
	"slices"
	"strings"

	"cc4u/internal/nearest"
)

// synonym is one of our names, and what other agents call the same thing. Models are trained on those, Claude Code's above all.
type synonym struct{ ours, theirs string }

var toolSynonyms = []synonym{
	{"bash", "shell run_command run_shell_command"},
	{"read", "read_file"},
	{"write", "write_file"},
	{"edit", "edit_file str_replace"},
	{"todo", "todo_write"},
}

// parameterSynonyms count only for a tool that has our name and lacks theirs.
var parameterSynonyms = []synonym{
	{"path", "file_path file filename file_name directory dir"},
	{"old", "old_string old_str old_text"},
	{"new", "new_string new_str new_text"},
	{"all", "replace_all"},
	{"content", "contents text file_text"},
	{"command", "cmd"},
	{"background", "run_in_background"},
	{"ignore_case", "-i case_insensitive"},
	{"context", "-C"},
	{"glob", "include"},
	{"from", "source src"},
	{"to", "destination dest"},
	{"items", "todos"},
	{"type", "subagent_type"},
	{"name", "skill"},
	{"ops", "operations"},
	{"op", "operation action"},
	{"object", "game_object"},
}

// choices are values of other agents' parameters that stand for a switch of ours.
var choices = []struct{ theirs, value, ours, setting string }{
	{"output_mode", `"files_with_matches"`, "files_only", "true"},
	{"output_mode", `"content"`, "files_only", "false"},
}

// remarks are parameters of other agents' tools that change nothing here.
var remarks = []string{"description", "explanation", "-n", "prompt"}

// envelopes are names under which a model may wrap all of its parameters.
var envelopes = []string{"arguments", "parameters", "input"}

// pathParameters hold a path wherever they occur.
var pathParameters = []string{"path", "from", "to", "in", "prefab"}

// meant returns the one of our names that a model's name stands for.
func meant(name string, ours []string, synonyms []synonym) (string, bool) {
	if same := nearest.Same(name, ours); len(same) == 1 {
		return same[0], true
	}
	for _, s := range synonyms {
		if slices.Contains(ours, s.ours) && len(nearest.Same(name, strings.Fields(s.theirs))) > 0 {
			return s.ours, true
		}
	}
	return name, false
}
