package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cc4u/internal/unity/check"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/revision"
)

func newCheckCommand(dir *string) *cobra.Command {
	var request check.Request
	var format string
	var asJSON bool
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Find missing scripts, broken references and .meta problems",
		Long:  "Check a Unity project, or some of its files and folders, with the Editor closed.\nThe exit status is 1 if there is a finding of severity error.\n\nIt looks for:" + describeAnalyzers(),
		Example: `  cc4u check
  cc4u check Assets/Scenes --since HEAD
  cc4u check --since origin/main --format sarif > check.sarif`,
	}
	flags := command.Flags()
	flags.StringVar(&request.Since, "since", "", "report only what is new since the git revision `REV`")
	flags.StringVar(&format, "format", "text", "text, json or sarif")
	flags.BoolVar(&asJSON, "json", false, "short for --format json")
	command.MarkFlagsMutuallyExclusive("format", "json")
	command.RunE = action(func(ctx context.Context, args []string) error {
		switch {
		case asJSON:
			format = "json"
		case !slices.Contains([]string{"text", "json", "sarif"}, format):
			return usageError{fmt.Errorf("--format is text, json or sarif, not %q", format)}
		}
		if flags.Changed("since") && request.Since == "" { // as from a variable that CI didn't set
			return usageError{errors.New("--since needs a revision, such as HEAD")}
		}
		found, snapshot, err := scanProject(ctx, *dir)
		if err != nil {
			return err
		}
		request.Paths = args
		if request.Dir, err = filepath.Abs(*dir); err != nil {
			return err
		}
		findings, err := check.Run(ctx, snapshot, request)
		if err != nil {
			return err
		}
		if err := printFindings(ctx, found, findings, format); err != nil {
			return err
		}
		if check.Count(findings, check.Error) > 0 {
			return errors.New("the check found errors")
		}
		return nil
	})
	return command
}

func describeAnalyzers() string {
	var text strings.Builder
	for _, analyzer := range check.Analyzers() {
		text.WriteString("\n  " + analyzer.Name + ": " + analyzer.Doc)
	}
	return text.String()
}

func printFindings(ctx context.Context, p *project.Project, findings []check.Finding, format string) error {
	switch format {
	case "json":
		return printJSON(struct {
			Findings []check.Finding `json:"findings"`
		}{findings})
	case "sarif":
		return printJSON(check.SARIF(findings, revision.Folder(ctx, p)))
	}
	text, _ := check.Text(findings, math.MaxInt)
	return printText(text)
}
