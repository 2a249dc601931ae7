package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"cc4u/internal/textfile"
	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/edit"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

type editFlags struct{ dryRun, force, asJSON bool }

func newEditCommand(dir *string) *cobra.Command {
	var f editFlags
	command := &cobra.Command{
		Use:     "edit FILE < ops.json",
		Short:   "Change a scene, prefab or other asset, all or nothing",
		Example: `  echo '[{"op": "set", "object": "Tank", "component": "BoxCollider", "property": "m_Size.x", "value": 2}]' | cc4u edit Assets/Prefabs/Tank.prefab`,
		Args:    cobra.ExactArgs(1),
		RunE:    action(func(ctx context.Context, args []string) error { return f.run(ctx, *dir, args[0]) }),
	}
	command.Flags().BoolVar(&f.dryRun, "dry-run", false, "show what would change, and write nothing")
	command.Flags().BoolVar(&f.force, "force", false, "change a scene although the Editor has the project open")
	command.Flags().BoolVar(&f.asJSON, "json", false, "print the changes as JSON")
	return command
}

func (f *editFlags) run(ctx context.Context, dir, file string) error {
	if isTerminal(os.Stdin) {
		return usageError{errors.New("pipe the operations in as JSON; docs/edit.md lists them")}
	}
	data, err := readStdin(ctx, edit.MaxOpsBytes)
	if err != nil {
		return err
	}
	ops, err := edit.ParseOps(textfile.String(data))
	if err != nil {
		return err
	}
	edited, err := f.apply(ctx, dir, file, ops)
	if err != nil {
		return err
	}
	for _, warning := range edited.Warnings {
		printWarning(warning)
	}
	if f.asJSON {
		return printJSON(struct {
			Changes  []diff.Change `json:"changes"`
			Warnings []string      `json:"warnings,omitempty"`
		}{append([]diff.Change{}, edited.Changes...), edited.Warnings})
	}
	text, _ := diff.Text(edited.Changes, 0)
	if f.dryRun {
		text += "Dry run: nothing was written."
	}
	return printText(text)
}

func (f *editFlags) apply(ctx context.Context, dir, file string, ops []edit.Op) (edit.Result, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return edit.Result{}, err
	}
	found, err := projectOf(dir, file)
	if err != nil {
		return edit.Result{}, err
	}
	files, err := openWorkspace(found.Root) // before the scan, since it may undo a change that was cut short
	if err != nil {
		return edit.Result{}, err
	}
	if !f.dryRun {
		unlock, err := files.Lock(ctx)
		if err != nil {
			return edit.Result{}, err
		}
		defer unlock()
	}
	snapshot, err := model.Scan(ctx, found)
	if err != nil {
		return edit.Result{}, err
	}
	path, err := snapshot.Locate(dir, file)
	if err != nil {
		return edit.Result{}, err
	}
	edited, err := edit.Apply(ctx, snapshot, path, ops, edit.Options{})
	if err != nil || f.dryRun {
		return edited, err
	}
	abs, err := files.ResolveWrite(snapshot.Abs(path))
	if err == nil {
		err = requireEditorClosed(found.Root, f.force, abs)
	}
	if err != nil {
		return edit.Result{}, err
	}
	return edited, edited.Save(func(data []byte) error { return files.WriteFile(abs, data) })
}

// projectOf returns the project that a file lies in, or else dir's, which may know it by a short name or as a package's.
func projectOf(dir, file string) (*project.Project, error) {
	if !filepath.IsAbs(file) {
		file = filepath.Join(dir, file)
	}
	if _, err := os.Stat(file); err == nil {
		if found, err := project.Find(filepath.Dir(file)); err == nil {
			return found, nil
		}
	}
	return project.Find(dir)
}
