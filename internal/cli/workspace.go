package cli

import (
	"fmt"
	"os"

	"cc4u/internal/app"
	"cc4u/internal/ui/termtext"
	"cc4u/internal/workspace"
)

// openWorkspace is for the commands that change files without a session.
func openWorkspace(root string) (*workspace.Workspace, error) {
	return app.OpenWorkspace(root, nil, printNotice)
}

func printNotice(text string) { fmt.Fprintln(os.Stderr, "cc4u:", termtext.Escape(text)) }
