package cli

import (
	"context"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cc4u/internal/unity/find"
)

const (
	findCommand  = "find"
	maxFindBytes = 30_000
)

func newFindCommand(dir *string) *cobra.Command {
	var all, asJSON bool
	command := &cobra.Command{
		Use:   findCommand + " QUERY",
		Short: "Search every scene, prefab, asset and importer",
		Long: `Terms that stand together must all hold; - negates one, or joins two, and parentheses group them.

  t:TYPE  name:NAME  tag:TAG  layer:LAYER  in:PATH  ref:ASSET  text:TEXT
  is:STATE    ` + strings.Join(find.States(), ", ") + `
  PROPERTY=VALUE, with = != < <= > >= or : (contains); show:PROPERTY only prints it

Put a query with <, >, * or parentheses in quotes, or the shell takes those for its own.`,
		Example: `  cc4u find "t:Rigidbody mass>10"
  cc4u find layer:UI -is:active
  cc4u find is:null in:Assets/Prefabs
  cc4u find t:TextureImporter show:maxTextureSize`,
		Args: cobra.MinimumNArgs(1),
		RunE: action(func(ctx context.Context, args []string) error {
			_, snapshot, err := scanProject(ctx, *dir)
			if err != nil {
				return err
			}
			var options find.Options
			if options.Dir, err = filepath.Abs(*dir); err != nil {
				return err
			}
			result, err := find.Find(ctx, snapshot, find.Join(args), options)
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(result)
			case all:
				return printText(result.Text(math.MaxInt, ""))
			}
			return printText(result.Text(maxFindBytes, "Add --all, or a term such as in:FOLDER."))
		}),
	}
	command.Flags().BoolVar(&all, "all", false, "list every match, however many there are")
	command.Flags().BoolVar(&asJSON, "json", false, "print every match as JSON")
	return command
}

// allowNegatedTerms keeps find's -is:active from being read as flags, by putting a space before it.
func allowNegatedTerms(root *cobra.Command, args []string) []string {
	start := slices.Index(args, findCommand)
	if start < 0 {
		return args
	}
	if command, _, err := root.Find(args[:start+1]); err != nil || command.Name() != findCommand {
		return args
	}
	args = slices.Clone(args)
	for i := start + 1; i < len(args); i++ {
		term, isDashed := strings.CutPrefix(args[i], "-")
		isDirectory := strings.HasPrefix(term, "C") && !strings.ContainsAny(strings.TrimPrefix(term, "C="), "=<>")
		if isDashed && !strings.HasPrefix(term, "-") && term != "h" && !isDirectory {
			args[i] = " " + args[i]
		}
	}
	return args
}
