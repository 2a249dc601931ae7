package permission

import (
	"path/filepath"
	"strings"
	"testing"

	"cc4u/internal/tool"
)

func TestAutoRunsCommandsOnlyInASandbox(t *testing.T) {
	p := mustNew(t, project(t, Auto))
	const commands = `
		make
		python x.py | tee log
		eval "$x"
		cat ../game-2/notes.txt`
	expect(t, p, NeedsApproval, commands)
	expect(t, p.Sandboxed(), Allowed, commands)
	expect(t, p.ReadOnly(), Denied, commands)
	expect(t, p.ReadOnly().Sandboxed(), Allowed, commands)
	for _, mode := range []Mode{Plan, Ask, AcceptEdits, Bypass} {
		expect(t, mustNew(t, project(t, mode)).ReadOnly().Sandboxed(), Denied, commands)
	}
}

func TestAutoKeepsWhatHoldsInEveryMode(t *testing.T) {
	config := project(t, Auto)
	config.Deny = []string{"bash(git push *)", "read(.env)"}
	p := mustNew(t, config).Sandboxed()
	expect(t, p, Denied, "git push\n cat .env\n rm -rf ~\n sudo ls")
	expect(t, p, NeedsApproval, "echo x > .git/config\n rm .mcp.json\n eval \"$x\"")

	change := func(name string) tool.Action {
		return tool.Action{Effect: tool.Write, Paths: []string{filepath.Join(config.Root, name)}}
	}
	for _, c := range []struct {
		tool   string
		action tool.Action
		want   Verdict
	}{
		{"write", change("Assets/Player.cs"), Allowed},
		{"write", change(".git/hooks/pre-commit"), NeedsApproval},
		{"unity_compile", tool.Action{Effect: tool.Execute}, NeedsApproval},
		{"unity_test", tool.Action{Effect: tool.Execute}, NeedsApproval},
		{"mcp", tool.Action{Effect: tool.Execute, Remote: "mcp__unity__play"}, NeedsApproval},
	} {
		if got := p.Decide(c.tool, c.action); got.Verdict != c.want {
			t.Errorf("%s %v: %v, want %v", c.tool, c.action.Paths, got.Verdict, c.want)
		}
	}
}

func TestLeavingTheSandboxNeedsARuleForEachPart(t *testing.T) {
	config := project(t, Auto)
	config.Allow, config.Deny = []string{"bash(git push *)"}, []string{"bash(git push --force*)"}
	p := mustNew(t, config).Sandboxed()
	for command, want := range map[string]Verdict{
		"git push 2>&1": Allowed, "git push --force": Denied, "sudo ls": Denied,
		"git status": NeedsApproval, "git push; make": NeedsApproval, "git push > log": NeedsApproval, "> log": NeedsApproval,
		"cd Assets && git push": NeedsApproval, "PATH=.; git push": NeedsApproval, "export GIT_SSH=x; git push": NeedsApproval,
	} {
		action := run(command)
		action.Outside = true
		got := p.Decide("bash", action)
		if got.Verdict != want || want == NeedsApproval && !strings.Contains(got.Reason, "outside the sandbox") {
			t.Errorf("%q: %v (%s), want %v", command, got.Verdict, got.Reason, want)
		}
		if got := p.ReadOnly().Decide("bash", action); got.Verdict != Denied {
			t.Errorf("%q by a read-only agent: %v", command, got.Verdict)
		}
	}
}
