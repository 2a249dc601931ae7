// Package files gives the model the tools read, write, edit, grep, glob, move and delete.
package files

import (
	"context"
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
	Hides     func(abs string) bool // files that no search or error names; may be nil
	Images    bool                  // the model can see images
	// Hint names a better way than read to look at a file that starts so, or returns "". It may be nil.
	Hint func(head []byte) string
}

// Tools returns read, write, edit, grep, glob, move and delete.
func Tools(c Config) []tool.Tool {
	return []tool.Tool{
		tool.New("read", readDescription, readSchema, offeringNearest(c, c.prepareRead, func(in readInput) string { return in.Path })),
		tool.New("write", writeDescription, writeSchema, offeringNearest(c, c.prepareWrite, func(in writeInput) string { return in.Path })),
		tool.New("edit", editDescription, editSchema, offeringNearest(c, c.prepareEdit, func(in editInput) string { return in.Path })),
		tool.New("grep", grepDescription, grepSchema, offeringNearest(c, c.prepareGrep, func(in grepInput) string { return in.Path })),
		tool.New("glob", globDescription, globSchema, offeringNearest(c, c.prepareGlob, globFolder)),
		tool.New("move", moveDescription, moveSchema, offeringNearest(c, c.prepareMove, func(in moveInput) string { return in.From })),
		tool.New("delete", deleteDescription, deleteSchema, offeringNearest(c, c.prepareDelete, func(in deleteInput) string { return in.Path })),
	}
}

type prepareFunc[In any] = func(tool.Call, In) (tool.Action, error)

// offeringNearest makes a tool name the paths like a wrong one, at whichever stage it finds that out.
func offeringNearest[In any](c Config, prepare prepareFunc[In], pathOf func(In) string) prepareFunc[In] {
	return func(call tool.Call, in In) (tool.Action, error) {
		offer := func(ctx context.Context, err error) error {
			return c.Workspace.OfferNearest(ctx, err, pathOf(in), c.Hides)
		}
		action, err := prepare(call, in)
		if err != nil {
			return action, offer(context.Background(), err)
		}
		run, preview := action.Run, action.Preview
		action.Run = func(ctx context.Context) (tool.Result, error) {
			result, err := run(ctx)
			return result, offer(ctx, err)
		}
		if preview != nil {
			action.Preview = func(ctx context.Context) (string, error) {
				diff, err := preview(ctx)
				return diff, offer(ctx, err)
			}
		}
		return action, nil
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
