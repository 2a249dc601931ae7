package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"cc4u/internal/ui/termtext"
	"cc4u/internal/unity/project"
)

// scanProject indexes the Unity project that dir belongs to.
func scanProject(ctx context.Context, dir string) (*project.Project, *project.Snapshot, error) {
	found, err := project.Find(dir)
	if err != nil {
		return nil, nil, err
	}
	snapshot, err := found.Scan(ctx)
	return found, snapshot, err
}

// printText writes a report of many lines to standard output.
func printText(text string) error {
	_, err := fmt.Fprintln(os.Stdout, termtext.Escape(strings.TrimRight(text, "\n")))
	return err
}
