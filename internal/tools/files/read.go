package files

import (
	"bytes"
	"context"
	_ "embed" // for the description
	"errors"
	"fmt"
	"io"

	"cc4u/internal/textfile"
	"cc4u/internal/tool"
)

//go:embed read.md
var readDescription string

const readSchema = `{"type": "object", "required": ["path"], "properties": {
	"path":     {"type": "string"},
	"offset":   {"type": "integer"},
	"limit":    {"type": "integer"},
	"column":   {"type": "integer"},
	"encoding": {"type": "string"}}}`

// hintedLines is the first page of a file that another tool shows better.
const hintedLines = 60

type readInput struct {
	Path     string `json:"path"`
	Offset   int    `json:"offset"`
	Limit    int    `json:"limit"`
	Column   int    `json:"column"`
	Encoding string `json:"encoding"`
}

func (c Config) prepareRead(call tool.Call, in readInput) (tool.Action, error) {
	if min(in.Offset, in.Limit, in.Column) < 0 {
		return tool.Action{}, errors.New("offset, limit and column can't be negative; count from 1")
	}
	hints, err := c.hints(in.Encoding)
	if err != nil {
		return tool.Action{}, err
	}
	abs, err := c.Workspace.ResolveRead(in.Path)
	if err != nil {
		return tool.Action{}, err
	}
	return tool.Action{
		Title: c.Workspace.Rel(abs), Effect: tool.Read, Paths: []string{abs}, Concurrent: true,
		Run: func(ctx context.Context) (tool.Result, error) {
			return c.read(ctx, abs, newWindow(in.Offset, in.Limit, in.Column, call.Room), hints)
		},
	}, nil
}

func (c Config) read(ctx context.Context, abs string, w window, hints textfile.Hints) (tool.Result, error) {
	src, err := c.open(abs)
	if err != nil {
		return tool.Result{}, err
	}
	defer src.Close()

	hint := ""
	if c.Hint != nil && w.line == 1 && w.height == maxPageLines {
		if hint = c.Hint(src.head); hint != "" {
			w.height = hintedLines
		}
	}
	var result tool.Result
	seen := everything
	if isImage(src.head) {
		result, err = c.readImage(ctx, src)
	} else {
		result.Text, seen, err = readText(ctx, src, w, hints)
	}
	if err != nil {
		return tool.Result{}, fmt.Errorf("%s: %w", src.name, err)
	}
	result.Text = withNotes(result.Text, hint)
	result.Files = c.Versions.record(abs, src.head, seen, false)
	return result, nil
}

func readText(ctx context.Context, src source, w window, hints textfile.Hints) (string, coverage, error) {
	format, err := textfile.FormatOf(src.sample(), hints)
	if err != nil {
		return "", nil, err
	}
	var content io.Reader = bytes.NewReader(src.head[format.BOMSize():])
	if !src.whole {
		content = io.MultiReader(content, src)
	}
	p, err := readPage(ctx, format.NewReader(content), w, src.whole)
	return withNotes(p.text, p.position, format.Note(src.sample())), p.shown, err
}
