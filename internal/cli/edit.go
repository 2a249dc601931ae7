package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cc4u/internal/textfile"
	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/edit"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/workspace"
)

type editFlags struct{ dryRun, force, asJSON bool }

func newEditCommand(dir *string) *cobra.Command {
	var f editFlags
	command := &cobra.Command{
		Use:     "edit [FILE] < ops.json",
		Short:   "Make or change scenes, prefabs and other assets, all or nothing",
		Example: `  echo '[{"op": "set", "object": "Tank", "component": "BoxCollider", "property": "m_Size.x", "value": 2}]' | cc4u edit Assets/Prefabs/Tank.prefab`,
		Args:    cobra.MaximumNArgs(1),
		RunE:    action(func(ctx context.Context, args []string) error { return f.run(ctx, *dir, strings.Join(args, "")) }),
	}
	f.addTo(command, "change a scene although the Editor has the project open")
	return command
}

func (f *editFlags) addTo(command *cobra.Command, forceUsage string) {
	command.Flags().BoolVar(&f.dryRun, "dry-run", false, "show what would change, and write nothing")
	command.Flags().BoolVar(&f.force, "force", false, forceUsage)
	command.Flags().BoolVar(&f.asJSON, "json", false, "print the changes as JSON")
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
	if file == "" && !slices.ContainsFunc(ops, func(op edit.Op) bool { return op.File != "" || op.Where != "" || op.NeedsNoFile() }) {
		return usageError{errors.New(`give the FILE, or a "file" or "where" in the operations`)}
	}
	return f.perform(ctx, dir, file, ops)
}

// perform does the operations and prints the result.
func (f *editFlags) perform(ctx context.Context, dir, file string, ops []edit.Op) error {
	edited, err := f.apply(ctx, dir, file, ops)
	if err != nil {
		return err
	}
	for _, warning := range edited.Warnings {
		printWarning(warning)
	}
	if f.asJSON {
		return printJSON(struct {
			Changes   []diff.Change   `json:"changes"`
			Warnings  []string        `json:"warnings,omitempty"`
			Lines     []edit.CodeLine `json:"lines,omitempty"`
			Summaries []string        `json:"summaries,omitempty"`
		}{append([]diff.Change{}, edited.Changes...), edited.Warnings, edited.Lines, edited.Summaries})
	}
	text := edited.Text(0)
	if text += edited.LinesText(len(edited.Lines)); f.dryRun {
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
	options := edit.Options{Dir: dir, CheckNewName: func(abs string) error { return files.CheckNewName(abs, "") }}
	edited, err := edit.Apply(ctx, snapshot, file, ops, options)
	if err != nil || f.dryRun {
		return edited, err
	}
	return edited, edited.Save(files, func(changes []workspace.Change) error {
		for _, change := range changes {
			if err := requireEditorClosed(found.Root, f.force, change.Path); err != nil {
				return err
			}
		}
		return files.Apply(changes...)
	})
}

// projectOf returns the project that a file lies in, or else dir's, which may know it by a short name or as a package's.
func projectOf(dir, file string) (*project.Project, error) {
	if file == "" {
		return project.Find(dir)
	}
	if !filepath.IsAbs(file) {
		file = filepath.Join(dir, file)
	}
	if _, err := os.Stat(filepath.Dir(file)); err == nil {
		if found, err := project.Find(filepath.Dir(file)); err == nil {
			return found, nil
		}
	}
	return project.Find(dir)
}
