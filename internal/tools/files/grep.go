package files

import (
	"cmp"
	"context"
	_ "embed" // for the description
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"cc4u/internal/search"
	"cc4u/internal/tool"
)

//go:embed grep.md
var grepDescription string

const grepSchema = `{"type": "object", "required": ["pattern"], "properties": {
	"pattern":     {"type": "string"},
	"path":        {"type": "string"},
	"glob":        {"type": "string"},
	"ignore_case": {"type": "boolean"},
	"context":     {"type": "integer"},
	"files_only":  {"type": "boolean"},
	"encoding":    {"type": "string"}}}`

type grepInput struct {
	Pattern    string `json:"pattern"`
	Path       string `json:"path"`
	Glob       string `json:"glob"`
	IgnoreCase bool   `json:"ignore_case"`
	Context    int    `json:"context"`
	FilesOnly  bool   `json:"files_only"`
	Encoding   string `json:"encoding"`
}

const (
	maxGrepLines   = 300
	maxGrepContext = 50
)

func (c Config) prepareGrep(_ tool.Call, in grepInput) (tool.Action, error) {
	query, err := c.query(in)
	if err != nil {
		return tool.Action{}, err
	}
	var glob *search.Glob
	if in.Glob != "" {
		parsed, err := search.ParseGlob(filepath.ToSlash(in.Glob))
		if err != nil {
			return tool.Action{}, err
		}
		glob = &parsed
	}
	abs, err := c.Workspace.ResolveRead(in.Path)
	if err != nil {
		return tool.Action{}, err
	}
	return tool.Action{
		Title: searchTitle(in.Pattern, in.Path), Effect: tool.Read, Paths: []string{abs}, Concurrent: true,
		Run: func(ctx context.Context) (tool.Result, error) {
			paths, err := c.list(ctx, abs, glob)
			if err != nil {
				return tool.Result{}, err
			}
			found, err := search.Grep(ctx, paths, query)
			if err != nil {
				return tool.Result{}, err
			}
			text, cut := c.formatMatches(found, query)
			if text == "" {
				text, cut = "No matches in "+plural(len(paths), "file")+".", skippedNote
			}
			return tool.Result{Text: withNotes(text, append(c.blindSpots(found), cut)...)}, nil
		},
	}, nil
}

func (c Config) query(in grepInput) (search.Query, error) {
	if in.Context < 0 || in.Context > maxGrepContext {
		return search.Query{}, fmt.Errorf("context must be from 0 to %d lines; use read for more", maxGrepContext)
	}
	if in.FilesOnly {
		in.Context = 0
	}
	hints, err := c.hints(in.Encoding)
	if err != nil {
		return search.Query{}, err
	}
	pattern, err := search.Compile(in.Pattern, in.IgnoreCase)
	return search.Query{
		Pattern: pattern, Context: in.Context, FirstOnly: in.FilesOnly, Limit: maxGrepLines,
		Encoding:  cmp.Or(hints.Named, hints.Fallback),
		CheckUTF8: utf8.RuneCountInString(in.Pattern) < len(in.Pattern), // ASCII is found in any encoding
	}, err
}

// formatMatches names each file once, above its lines: Unity's paths are longer than most matches.
func (c Config) formatMatches(found []search.File, query search.Query) (text, cut string) {
	var out strings.Builder
	shown := 0
	for _, file := range found {
		for i, line := range file.Lines {
			var entry string
			if i == 0 {
				entry = c.Workspace.Rel(file.Path) + "\n"
			}
			if !query.FirstOnly {
				entry += formatLine(line)
			}
			if shown == query.Limit || out.Len()+len(entry) > maxResultChars {
				return out.String(), fmt.Sprintf("cut after %d lines; the rest starts at %s:%d; narrow pattern, path or glob", shown, c.Workspace.Rel(file.Path), line.Number)
			}
			out.WriteString(entry)
			shown++
		}
	}
	return out.String(), ""
}

func formatLine(line search.Line) string {
	mark := '-'
	if line.Match {
		mark = ':'
	}
	return fmt.Sprintf("%d%c%s\n", line.Number, mark, line.Text)
}

// blindSpots names the files in which a match could have been missed.
func (c Config) blindSpots(found []search.File) (notes []string) {
	var unreadable, undecoded []string
	for _, file := range found {
		if file.Err != nil {
			unreadable = append(unreadable, file.Path)
		} else if file.Undecoded {
			undecoded = append(undecoded, file.Path)
		}
	}
	if n := len(unreadable); n > 0 {
		notes = append(notes, fmt.Sprintf("%s could not be read, such as %s", plural(n, "file"), c.Workspace.Rel(unreadable[0])))
	}
	if n := len(undecoded); n > 0 {
		notes = append(notes, fmt.Sprintf("%s could not be decoded, such as %s; pass encoding to find non-ASCII text there", plural(n, "file"), c.Workspace.Rel(undecoded[0])))
	}
	return notes
}
