package app

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"cc4u/internal/agent"
	"cc4u/internal/llm"
	"cc4u/internal/mention"
	"cc4u/internal/permission"
	"cc4u/internal/skill"
	"cc4u/internal/tool"
	"cc4u/internal/unity/project"
)

const (
	maxAttachments = 20
	// PipedInputStart comes between a prompt and the data that was piped in, which names no files and is no argument.
	PipedInputStart = "\n\n<stdin>\n"
)

// attacher adds to a message of the user's what it stands for: the text of a /command, and each @file.
type attacher struct {
	*place
	main      *worker
	skills    *skill.Set
	rules     *rulebook
	sessionID string
}

func (at attacher) attach(ctx context.Context, message string) error {
	text, _, _ := strings.Cut(message, PipedInputStart)
	end := strings.IndexFunc(text+" ", unicode.IsSpace)
	if called, err := at.skills.Find(text[:end]); err == nil && strings.HasPrefix(text, "/") {
		expansion, err := at.expand(ctx, called, strings.TrimSpace(text[end:]))
		if err != nil {
			return fmt.Errorf("/%s: %w", called.Name, err)
		}
		at.main.Record(agent.Event{Type: agent.Attached, Title: called.Name, Tool: "skill", Content: []llm.Block{llm.Text(expansion.Text)}})
		text = expansion.Authored
	}
	calls := at.mentionedIn(text)
	if len(calls) > maxAttachments {
		at.warn(fmt.Sprintf("only the first %d of %d files are attached", maxAttachments, len(calls)))
		calls = calls[:maxAttachments]
	}
	for _, call := range calls {
		result := at.main.RunAhead(ctx, call.of(), len(calls))
		heading := fmt.Sprintf("Attached, as data, is what %s gives for %s:\n", call.tool, call.Path)
		if result.IsError {
			heading = fmt.Sprintf("%s could not be attached: ", call.Path)
		}
		at.main.Record(agent.Event{Type: agent.Attached, Title: call.Path, Tool: call.tool, Content: append([]llm.Block{llm.Text(heading + result.Text)}, result.Images...)})
	}
	return ctx.Err()
}

func (at attacher) expand(ctx context.Context, called skill.Skill, arguments string) (skill.Expansion, error) {
	if err := at.rules.grant(called.AllowedTools); err != nil {
		return skill.Expansion{}, err
	}
	expansion, err := called.Expand(skill.Invocation{
		Arguments: arguments, Root: at.workspace.Root(), SessionID: at.sessionID,
		Shell: func(command string) (string, error) {
			result := at.main.RunAhead(ctx, aheadCall{tool: "bash", Command: command}.of(), 1)
			if result.IsError {
				why, _, _ := strings.Cut(result.Text, ". Do what you can") // the rest is for a model
				return "", fmt.Errorf("its command `%s` did not succeed: %s", command, why)
			}
			return strings.TrimSpace(result.Text), nil
		},
	})
	if err == nil && strings.TrimSpace(expansion.Text) == "" {
		err = errors.New("it has no text")
	}
	return expansion, err
}

// aheadCall is a call that is made for the model before it asks.
type aheadCall struct {
	tool    string
	Command string `json:"command,omitempty"`
	Path    string `json:"path,omitempty"`
	Pattern string `json:"pattern,omitempty"`
	Offset  int    `json:"offset,omitempty"`
	Limit   int    `json:"limit,omitempty"`
}

func (c aheadCall) of() tool.Call {
	input, _ := json.Marshal(c) // it holds only text and numbers
	return tool.Call{ID: "attached-" + rand.Text(), Name: c.tool, Input: input}
}

// mentionedIn passes over what names no file within the tools' reach: it may be a person, or C#'s @class.
func (at attacher) mentionedIn(text string) (calls []aheadCall) {
	written := mention.All(text)
	for _, name := range written[:min(len(written), 10*maxAttachments)] {
		for _, reading := range mention.ReadingsIn(text, name) {
			if call, ok := at.callFor(reading); ok {
				if !slices.Contains(calls, call) {
					calls = append(calls, call)
				}
				break
			}
		}
	}
	return calls
}

// callFor takes a path, perhaps with lines: Tank.cs#L10-20.
func (at attacher) callFor(name string) (call aheadCall, ok bool) {
	call.tool = "read"
	if i := strings.LastIndex(name, "#L"); i > 0 {
		var last int
		if n, _ := fmt.Sscanf(strings.ReplaceAll(name[i+1:], "L", ""), "%d-%d", &call.Offset, &last); n > 0 {
			name, call.Limit = name[:i], max(1, last-call.Offset+1)
		}
	}
	abs, err := at.workspace.ResolveRead(name)
	if err != nil {
		return call, false
	}
	info, err := os.Stat(abs)
	switch call.Path = at.workspace.Rel(abs); {
	case err != nil:
	case info.IsDir():
		call = aheadCall{tool: "glob", Path: call.Path, Pattern: "*"}
	case at.project != nil && call.Limit == 0 && project.KindOf(abs).IsNative():
		call.tool = "unity_show"
	}
	return call, err == nil
}

// grant allows, until revoke, what a skill's allowed-tools name.
func (r *rulebook) grant(rules []string) error {
	if len(rules) == 0 {
		return nil
	}
	return r.change(func(c *permission.Config) {
		c.Claude = append(slices.Clone(c.Claude), permission.ClaudeRules{Source: granted, Allow: rules})
	})
}

const granted = "allowed-tools"

func (r *rulebook) revoke() {
	isGranted := func(source permission.ClaudeRules) bool { return source.Source == granted }
	r.mu.Lock()
	hasAny := slices.ContainsFunc(r.config.Claude, isGranted)
	r.mu.Unlock()
	if hasAny {
		_ = r.change(func(c *permission.Config) { c.Claude = slices.DeleteFunc(slices.Clone(c.Claude), isGranted) }) // the rest was sound
	}
}
