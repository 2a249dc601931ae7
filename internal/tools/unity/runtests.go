package unity

import (
	"context"
	_ "embed" // for the description
	"errors"
	"fmt"
	"time"

	"cc4u/internal/proc"
	"cc4u/internal/tool"
	"cc4u/internal/unity/compile"
	"cc4u/internal/unity/testrun"
)

//go:embed runtests.md
var testDescription string

const testSchema = `{"type": "object", "properties": {
	"mode":       {"type": "string", "enum": ["edit", "play"]},
	"filter":     {"type": "string"},
	"background": {"type": "boolean"}}}`

type testInput struct {
	testrun.Request
	Background bool `json:"background"`
}

// testTimeout leaves time for a first import, and still ends an Editor that hangs.
const testTimeout = time.Hour

func (c Config) testTool() tool.Tool {
	return tool.New("unity_test", testDescription, testSchema, c.prepareTest)
}

func (c Config) prepareTest(_ tool.Call, in testInput) (tool.Action, error) {
	if !c.Build.MayTest {
		return tool.Action{}, errors.New(`this starts the Unity Editor, which only the user can turn on; ask them to run cc4u test, or to set "unityTests": true in their settings`)
	}
	run := func(ctx context.Context) (tool.Result, error) { return c.runTests(ctx, in) }
	return tool.Action{Title: in.String(), Effect: tool.Execute, Run: run}, in.Check()
}

func (c Config) runTests(ctx context.Context, in testInput) (tool.Result, error) {
	run, err := testrun.Prepare(c.Project, c.Build.Host, in.Request)
	if err != nil {
		return tool.Result{}, err
	}
	var report *testrun.Report // set before the job ends
	started, err := c.Build.Jobs.StartJudged(in.String(), testTimeout, run.Start, func(exit proc.Exit, err error) string {
		report = run.Judge(exit, err)
		c.withholdHidden(report.Errors)
		return report.Text(maxOutcomeBytes)
	})
	if err != nil {
		return tool.Result{}, err
	}
	if in.Background {
		return tool.Result{Text: fmt.Sprintf("Started job %d.", started.ID)}, nil
	}
	text := started.Finish(ctx)
	return tool.Result{Text: text, IsError: report.Status != compile.Passed}, nil
}
