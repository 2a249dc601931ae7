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
	return c.prepareChange(in.Path, in.Encoding, func(abs string, hints textfile.Hints) (draft, error) {
		name := c.Workspace.Rel(abs)
		if err := c.Workspace.CheckNewName(in.Path, ""); err != nil {
			return draft{}, err
		}
		doc, seen, err := c.load(abs, hints)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			change, err := textfile.Create(in.Content, hints.Named)
			return draft{Change: change, summary: "Created " + name, seen: everything}, err
		case err != nil:
			return draft{}, err
		case !seen.complete():
			return draft{}, unseenError(name, seen.firstUnseen())
		}
		const advice = "Use edit to change a part. If they are meant to go, write the file without that comment"
		if err := checkPlaceholders(name, doc.Text(), in.Content, advice); err != nil {
			return draft{}, err
		}
		change, err := doc.Rewrite(in.Content)
		return draft{change, withNotes("Replaced "+name, doc.Caution()), everything, shrinkWarning(name, doc.Text(), in.Content)}, err
	})
}

func unseenError(name string, from place) error {
	rest := fmt.Sprintf("offset=%d", from.line())
	if from.column() > 1 {
		rest += fmt.Sprintf(" column=%d", from.column())
	}
	return fmt.Errorf("%s exists and you have not seen all of it as it is now; read it before you replace it (from %s), "+
		"or use edit, which needs no read; if none of it is wanted, delete it first", name, rest)
}
