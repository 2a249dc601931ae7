package app

import (
	"cc4u/internal/unity/meta"
	"cc4u/internal/workspace"
)

// reviewChanges gives each new asset a .meta file, whichever tool makes it.
func (a *App) reviewChanges() {
	if a.project == nil {
		return
	}
	a.workspace.Review(func(changes []workspace.Change) ([]workspace.Change, error) {
		return meta.Complete(a.workspace.Root(), changes), nil
	})
}
