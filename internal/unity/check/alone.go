package check

import (
	"context"
	"slices"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/yaml"
)

// Alone returns the errors that a text asset shows by itself, with no project around it.
func Alone(ctx context.Context, file *yaml.File) []Finding {
	const path = "Assets/Alone.asset"
	renamed := *file
	renamed.Name = path
	p := newPass(ctx, model.None().WithParsed(&renamed), nil, []string{path})
	for _, analyzer := range []*Analyzer{fileIDs, references, hierarchy, repeatedKeys} {
		analyzer.Run(p)
	}
	opened, _ := p.reader.Open(path) // it is parsed already
	p.visit(opened)
	return slices.DeleteFunc(p.findings, func(f Finding) bool {
		return f.Severity != Error || slices.Contains([]Rule{MissingScript, MissingPrefab, MissingReference}, f.Rule)
	})
}
