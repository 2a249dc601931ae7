package files

import (
	_ "embed" // for the description
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"cc4u/internal/textfile"
	"cc4u/internal/tool"
)

//go:embed write.md
var writeDescription string

const writeSchema = `{"type": "object", "required": ["path", "content"], "properties": {
	"path":     {"type": "string"},
	"content":  {"type": "string"},
	"encoding": {"type": "string"}}}`

type writeInput struct {
	Path     string `json:"path"`
	Content  string `json:"content"`
	Encoding string `json:"encoding"`
}

func (c Config) prepareWrite(_ tool.Call, in writeInput) (tool.Action, error) {
	if strings.HasSuffix(filepath.ToSlash(in.Path), "/") {
		return tool.Action{}, fmt.Errorf("%s names a folder; name a file in it, and the folder is made too", in.Path)
	}
	return c.prepareChange(in.Path, in.Encoding, func(abs string, hints textfile.Hints) (change textfile.Change, summary string, err error) {
		name := c.Workspace.Rel(abs)
		doc, seen, err := c.load(abs, hints)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			change, err = textfile.Create(in.Content, hints.Named)
			return change, "Created " + name, err
		case err != nil:
			return change, "", err
		case !seen:
			return change, "", fmt.Errorf("%s exists; read it before you replace it, or use edit", name)
		}
		change, err = doc.Rewrite(in.Content)
		return change, withNotes("Replaced "+name, doc.Caution()), err
	})
}
