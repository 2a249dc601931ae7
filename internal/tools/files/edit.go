package files

import (
	_ "embed" // for the description

	"cc4u/internal/textfile"
	"cc4u/internal/tool"
)

//go:embed edit.md
var editDescription string

const editSchema = `{"type": "object", "required": ["path", "old", "new"], "properties": {
	"path":     {"type": "string"},
	"old":      {"type": "string"},
	"new":      {"type": "string"},
	"all":      {"type": "boolean"},
	"encoding": {"type": "string"}}}`

type editInput struct {
	Path     string `json:"path"`
	Old      string `json:"old"`
	New      string `json:"new"`
	All      bool   `json:"all"`
	Encoding string `json:"encoding"`
}

func (c Config) prepareEdit(_ tool.Call, in editInput) (tool.Action, error) {
	return c.prepareChange(in.Path, in.Encoding, func(abs string, hints textfile.Hints) (draft, error) {
		doc, seen, err := c.load(abs, hints)
		if err != nil {
			return draft{}, err
		}
		change, err := doc.Replace(in.Old, in.New, in.All)
		name := c.Workspace.Rel(abs)
		if err == nil {
			err = checkPlaceholders(name, in.Old, in.New, "Put only the lines that change in old and new. If they are meant to go, leave out that comment")
		}
		summary := "Edited " + name
		if in.All {
			summary += " in " + plural(change.Places, "place")
		}
		if !seen.complete() {
			seen = nil // the lines have moved
		}
		return draft{Change: change, summary: withNotes(summary, doc.Caution()), seen: seen}, err
	})
}
