// Package files gives the model the tools read, write, edit, grep, glob, move and delete.
package files

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/textfile"
	"cc4u/internal/tool"
	"cc4u/internal/workspace"
)

// maxResultChars bounds the text of one result, less room for its footer.
const maxResultChars = 50_000 - 500

// Config is what the tools of one agent share.
type Config struct {
	Workspace *workspace.Workspace
	Versions  *Versions
	Encoding  string                // of files that have no BOM and are not valid UTF-8
	Hides     func(abs string) bool // files that grep and glob leave out; may be nil
	Images    bool                  // the model can see images
	// Hint names a better way than read to look at a file that starts so, or returns "". It may be nil.
	Hint func(head []byte) string
}

// Tools returns read, write, edit, grep, glob, move and delete.
func Tools(c Config) []tool.Tool {
	return []tool.Tool{
		tool.New("read", readDescription, readSchema, c.prepareRead),
		tool.New("write", writeDescription, writeSchema, c.prepareWrite),
		tool.New("edit", editDescription, editSchema, c.prepareEdit),
		tool.New("grep", grepDescription, grepSchema, c.prepareGrep),
		tool.New("glob", globDescription, globSchema, c.prepareGlob),
		tool.New("move", moveDescription, moveSchema, c.prepareMove),
		tool.New("delete", deleteDescription, deleteSchema, c.prepareDelete),
	}
}

// hints joins the encoding that a call names with the setting.
func (c Config) hints(encoding string) (h textfile.Hints, err error) {
	if h.Fallback, err = textfile.Lookup(c.Encoding); err != nil {
		return h, fmt.Errorf("ask the user to fix the setting \"encoding\": %w", err)
	}
	h.Named, err = textfile.Lookup(encoding)
	return h, err
}

// withNotes puts the notes that aren't empty on one line below text.
func withNotes(text string, notes ...string) string {
	notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" })
	if len(notes) == 0 {
		return text
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text + "[" + strings.Join(notes, ". ") + "]"
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
