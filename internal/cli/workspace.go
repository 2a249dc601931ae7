package cli

import (
	"context"
	"fmt"

	"cc4u/internal/app"
	"cc4u/internal/config"
	"cc4u/internal/unity/editor"
	"cc4u/internal/unity/install"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/workspace"
)

// openWorkspace is for the commands that change files without a session.
func openWorkspace(root string) (*workspace.Workspace, error) {
	return app.OpenWorkspace(root, nil, printNotice)
}

// lockWorkspace opens the workspace, and keeps other writers out until unlock is called.
func lockWorkspace(ctx context.Context, root string) (w *workspace.Workspace, unlock func(), err error) {
	if w, err = openWorkspace(root); err != nil {
		return nil, nil, err
	}
	unlock, err = w.Lock(ctx)
	return w, unlock, err
}

// locate finds the user's folders, and the workspace by the name that trust is recorded under.
func locate(dir string) (dirs config.Dirs, root string, err error) {
	folder, err := workspace.Open(dir)
	if err != nil {
		return dirs, "", err
	}
	dirs, err = config.UserDirs()
	return dirs, folder.Root(), err
}

// loadSettings returns the settings that a new session would have.
func loadSettings(dirs config.Dirs, root string, flags config.Settings) (config.Settings, error) {
	files, _, err := config.Load(dirs, root)
	if err != nil {
		return files, err
	}
	return files.With(config.Settings{}, flags)
}

// scanProject indexes the Unity project that dir belongs to.
func scanProject(ctx context.Context, dir string) (*project.Project, *model.Snapshot, error) {
	found, err := project.Find(dir)
	if err != nil {
		return nil, nil, err
	}
	snapshot, err := model.Scan(ctx, found)
	return found, snapshot, err
}

func unityHost(dir string) (install.Host, error) {
	host, warning, err := app.UnityHost(dir)
	if warning != "" {
		printWarning(warning)
	}
	return host, err
}

// requireEditorClosed refuses to touch a scene at or below the absolute paths while the project at root is open.
func requireEditorClosed(root string, force bool, paths ...string) error {
	if scene, found := editor.SceneAtRisk(root, paths...); found && !force {
		return fmt.Errorf("the Unity Editor has this project open, and may hold unsaved work in %s; close it, or save there and add --force", scene)
	}
	return nil
}
