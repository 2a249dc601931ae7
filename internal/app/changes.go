package app

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"cc4u/internal/tool"
)

// Diff is what has changed since the last commit: assets as their semantic diff, and the rest as git shows it.
func (a *App) Diff(ctx context.Context) (assets, code string, err error) {
	paths := []string{"."}
	if a.project != nil {
		if assets, err = a.peek(ctx, "unity_diff", []byte("{}")); err != nil {
			return "", "", err
		}
		for _, ext := range []string{"unity", "prefab", "asset", "mat", "anim", "controller", "meta"} {
			paths = append(paths, "':!*."+ext+"'")
		}
	}
	const git = "git -c core.quotepath=false " // or a Chinese name comes out in octal
	where := " -- " + strings.Join(paths, " ")
	if _, err = a.peek(ctx, "bash", userShellInput(git+"rev-parse --verify HEAD")); err != nil {
		return "", "", cmp.Or(ctx.Err(), errors.New("/diff needs git, and a commit to compare with"))
	}
	code, err = a.peek(ctx, "bash", userShellInput(git+"diff --no-color --no-ext-diff HEAD"+where+"; "+git+"ls-files --others --exclude-standard -t"+where))
	return strings.TrimPrefix(assets, "No changes.\n"), strings.TrimPrefix(code, "(no output)"), err
}

// peek calls a tool that only reads, for the user's eyes alone.
func (a *App) peek(ctx context.Context, name string, input []byte) (string, error) {
	action, err := a.main.Tools.Prepare(tool.Call{Name: name, Input: input})
	if err != nil {
		return "", err
	}
	a.gate.confineOwn(action)
	result, err := action.Run(ctx)
	if err == nil && result.IsError {
		return "", errors.New(result.Text)
	}
	return result.Text, err
}
