package check

import (
	"context"
	"slices"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/yaml"
)

// Alone returns the errors that a text asset shows by itself, with no project around it, and a controller's missing parameters.
func Alone(ctx context.Context, file *yaml.File) []Finding {
	// Naming a fault builds the hierarchy, and with no project every reference to another file would be one.
	if len(alone(ctx, file, true)) == 0 {
		return nil
	}
	return alone(ctx, file, false)
}

func alone(ctx context.Context, file *yaml.File, onlyIdentify bool) []Finding {
	path := "Assets/Alone.asset"
	if slices.ContainsFunc(file.Docs, func(doc yaml.Document) bool { return doc.Class == animation.ClassController }) {
		path = "Assets/Alone.controller"
	}
	renamed := *file
	renamed.Name = path
	p := newPass(ctx, model.None().WithParsed(&renamed), nil, []string{path})
	p.onlyIdentify = onlyIdentify
	for _, analyzer := range []*Analyzer{fileIDs, references, hierarchy, repeatedKeys, parameters} {
		analyzer.Run(p)
	}
	opened, _ := p.reader.Open(path) // it is parsed already
	p.visit(opened)
	return slices.DeleteFunc(p.findings, func(f Finding) bool {
		return f.Severity != Error && f.Rule != MissingParameter || slices.Contains([]Rule{MissingScript, MissingPrefab, MissingReference}, f.Rule)
	})
}
