package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"cc4u/internal/unity/meta"
	"cc4u/internal/unity/project"
	"cc4u/internal/workspace"
)

func newMvCommand(dir *string) *cobra.Command {
	var flags planFlags
	command := &cobra.Command{
		Use:   "mv FROM TO",
		Short: "Move or rename a file or folder with its .meta file",
		Long:  "TO is the new path, or a folder to move FROM into. Nothing is overwritten.",
		Example: `  cc4u mv Assets/Tank.prefab Assets/Prefabs
  cc4u mv Assets/scripts Assets/Scripts`,
		Args: cobra.ExactArgs(2),
		RunE: action(func(ctx context.Context, args []string) error {
			return flags.apply(ctx, *dir, args, func(w *workspace.Workspace, paths []string) (*meta.Plan, error) {
				plan, err := meta.PlanMove(ctx, w, paths[0], paths[1])
				return plan, w.OfferNearest(ctx, err, paths[0], nil)
			})
		}),
	}
	flags.addTo(command)
	return command
}

// planFlags are those of mv, cp and rm.
type planFlags struct{ force, asJSON bool }

func (f *planFlags) addTo(command *cobra.Command) {
	command.Flags().BoolVarP(&f.force, "force", "f", false, "go ahead although references break, or the Editor is open")
	command.Flags().BoolVar(&f.asJSON, "json", false, "print JSON")
}

func (f *planFlags) apply(ctx context.Context, dir string, args []string, makePlan func(*workspace.Workspace, []string) (*meta.Plan, error)) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	root, projectRoot := dir, dir
	if found, err := project.Find(dir); err == nil {
		projectRoot = found.Root
		if _, inside := found.Rel(dir); inside {
			root = projectRoot
		}
	}
	w, err := openWorkspace(root)
	if err != nil {
		return err
	}
	unlock, err := w.Lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	plan, err := makePlan(w, anchor(args, dir, projectRoot))
	if err != nil {
		return err
	}
	if err := requireEditorClosed(projectRoot, f.force, plan.Paths()...); err != nil {
		return err
	}
	return f.print(plan.Apply(ctx, f.force))
}

func (f *planFlags) print(report meta.Report, err error) error {
	inUse := errors.Is(err, meta.ErrInUse)
	if inUse {
		err = fmt.Errorf("%w\nChange those first, or add --force", err)
	}
	switch {
	case f.asJSON && (err == nil || inUse):
		return cmp.Or(printJSON(report), err)
	case err != nil:
		return err
	}
	return printText(report.String())
}

// anchor starts relative paths at dir or, if the first is only found there, at the project, as other commands print them.
func anchor(args []string, dir, projectRoot string) (paths []string) {
	if _, err := os.Lstat(filepath.Join(dir, args[0])); err != nil {
		if _, err := os.Lstat(filepath.Join(projectRoot, args[0])); err == nil {
			dir = projectRoot
		}
	}
	for _, arg := range args {
		if strings.TrimSpace(arg) != "" && !os.IsPathSeparator(arg[0]) && filepath.VolumeName(arg) == "" {
			arg = dir + string(filepath.Separator) + arg // Join would drop a final slash
		}
		paths = append(paths, arg)
	}
	return paths
}
