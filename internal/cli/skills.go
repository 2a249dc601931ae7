package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"cc4u/internal/config"
	"cc4u/internal/skill"
	"cc4u/internal/ui/termtext"
	"cc4u/internal/unity/project"
	"cc4u/internal/workspace"
)

func newSkillsCommand(dir *string) *cobra.Command {
	var asJSON bool
	list := action(func(context.Context, []string) error { return listSkills(*dir, asJSON) })
	command := &cobra.Command{Use: "skills", Short: "List the skills that the agent can load", Args: cobra.NoArgs, RunE: list}
	command.PersistentFlags().BoolVar(&asJSON, "json", false, "print JSON, with whole descriptions and paths")
	command.AddCommand(&cobra.Command{Use: "list", Short: "List the skills (the default)", Args: cobra.NoArgs, RunE: list})
	return command
}

func listSkills(dir string, asJSON bool) error {
	dirs, err := config.UserDirs()
	if err != nil {
		return err
	}
	work, err := workspace.Open(dir)
	if err != nil {
		return err
	}
	_, err = project.Find(work.Root())
	set, found := skill.Discover(skill.PlacesOf(dirs, work.Root(), err == nil))
	for _, warning := range found.Warnings() {
		printNotice(warning)
	}

	skills := set.All()
	if asJSON {
		return printJSON(struct {
			Skills []skill.Skill `json:"skills"`
		}{skills})
	}
	if len(skills) == 0 {
		return printLine(skill.None)
	}
	const descriptionLength = 60
	rows := [][]string{{"NAME", "DESCRIPTION", "FILE"}}
	for _, s := range skills {
		rows = append(rows, []string{s.Name, termtext.Line(s.Description, descriptionLength), work.Rel(s.Path)})
	}
	return printTable(os.Stdout, rows)
}
