package unity

import (
	"context"
	_ "embed"
	"math"
	"sync"

	"cc4u/internal/tool"
	"cc4u/internal/unity/merge"
	"cc4u/internal/unity/model"
)

//go:embed merge.md
var mergeDescription string

const mergeSchema = `{"type": "object", "properties": {"picks": {"type": "array", "items": {"type": "string"}}}}`

const howToPick = `Call again with a pick for each of a file's conflicts, as "ID=ours", "ID=theirs", "ID=both" or "ID=VALUE". ` +
	`A pick with no ID ("ours", "theirs", "suggested") settles all the others. Where the user hasn't said whose work should win, ask.`

type mergeInput struct {
	Picks []string `json:"picks"`
}

func (c Config) mergeTool() tool.Tool {
	return tool.New("unity_merge", mergeDescription, mergeSchema, c.prepareMerge)
}

// prepareMerge merges in memory, since only that tells which files the call changes.
func (c Config) prepareMerge(_ tool.Call, in mergeInput) (tool.Action, error) {
	choices, err := choicesOf(in.Picks)
	if err != nil {
		return tool.Action{}, err
	}
	ctx := context.Background()
	resolution, err := merge.Unmerged(ctx, merge.Request{Dir: c.Project.Root, Hides: c.Hides, Project: sync.OnceValue(func() *model.Snapshot {
		snapshot, _ := model.Scan(ctx, c.Project) // without it, scripts and assets go by their GUIDs
		return snapshot
	})})
	if err == nil {
		err = resolution.Choose(ctx, choices)
	}
	if err != nil {
		return tool.Action{}, err
	}
	report, paths := resolution.Report(), resolution.Paths()
	result := tool.Result{Text: report.Text(maxDiffBytes, howToPick)}
	if len(paths) == 0 {
		return tool.Action{Effect: tool.Read, Paths: []string{c.Project.Root}, Run: func(context.Context) (tool.Result, error) { return result, nil }}, nil
	}
	for i, path := range paths {
		if paths[i], err = c.Workspace.ResolveWrite(path); err != nil {
			return tool.Action{}, err
		}
		result.Files = append(result.Files, tool.File{Path: paths[i], Changed: true})
	}
	return tool.Action{
		Title: c.titleOf(paths), Effect: tool.Write, Paths: paths,
		Preview: func(context.Context) (string, error) { return report.Text(math.MaxInt, ""), nil }, // each pick may drop a teammate's work
		Run: func(ctx context.Context) (tool.Result, error) {
			unlock, err := c.Workspace.Lock(ctx)
			if err != nil {
				return tool.Result{}, err
			}
			defer unlock()
			if err := resolution.Save(ctx, c.Workspace); err != nil {
				return tool.Result{}, err
			}
			result.Text = resolution.Report().Text(maxDiffBytes, howToPick)
			return result, nil
		},
	}, nil
}

func choicesOf(picks []string) (choices merge.Choices, err error) {
	for _, pick := range picks {
		switch kind := merge.ParseChoice(pick).Kind; kind {
		case merge.UseSuggested:
			choices.Suggested = true
		case merge.UseOurs, merge.UseTheirs:
			choices.Rest = kind
		default:
			if err := choices.Add(pick); err != nil {
				return choices, err
			}
		}
	}
	return choices, nil
}
