package cli

import "cc4u/internal/workspace"

// openWorkspace is for the commands that change files without a session.
func openWorkspace(root string) (*workspace.Workspace, error) { return workspace.Open(root) }
