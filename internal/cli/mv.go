package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"cc4u/internal/unity/editor"
)

func newMvCommand(dir *string) *cobra.Command { return &cobra.Command{Use: "mv"} }

// requireEditorClosed refuses to touch a scene at or below the absolute paths while the project at root is open.
func requireEditorClosed(root string, force bool, paths ...string) error {
	if scene, found := editor.SceneAtRisk(root, paths...); found && !force {
		return fmt.Errorf("the Unity Editor has this project open, and may hold unsaved work in %s; close it, or save there and add --force", scene)
	}
	return nil
}
