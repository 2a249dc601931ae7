package permission

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cc4u/internal/permission/pathname"
	"cc4u/internal/tool"
)

// The first rows are as Claude Code 2.1.358 answered.
func TestClaudePaths(t *testing.T) {
	tests := []struct{ deny, allow, covered, spared string }{
		{deny: "Read(./.env)", covered: ".env sub/.env", spared: ".env.example ../.env"},
		{deny: "Read(*.key)", covered: "a.key sub/a.key"},
		{deny: "Read(secrets/**)", covered: "secrets/x sub/secrets/x", spared: "../secrets/x"},
		{deny: "Read(./e/**)", covered: "e/x sub/e/x"},
		{deny: "Read(/top/**)", covered: "top/x", spared: "sub/top/x"},
		{deny: "Read(deep/er/**)", covered: "deep/er/x", spared: "sub/deep/er/x"},
		{deny: "Read(d/)", covered: "d/x sub/d/x"},
		{deny: "Read(*.pem) Read(!ok.pem)", covered: "n.pem", spared: "ok.pem"},
		{deny: "Read(case.txt)", covered: "Case.txt"},
		{deny: "Read(s/*)", covered: "s/one s/t/two"},
		{allow: "Edit(a/**)", covered: "a/n", spared: "sub/a/n"},
		{allow: "Edit(./n.txt)", covered: "n.txt sub/n.txt"},
		{allow: "Edit(/b/**)", covered: "b/n", spared: "sub/b/n"},
		{allow: "Edit(*.md)", covered: "c.md sub/c.md", spared: "../c.md"},

		{deny: "Read(!ok.pem) Read(*.pem)", covered: "ok.pem"},
		{deny: "Read(keys/**) Read(!keys/ok)", covered: "keys/ok"},
		{deny: "Read(~/.ssh/**)", covered: "../.ssh/id", spared: ".ssh/id"},
		{deny: "Read(//**/.env)", covered: ".env ../../.env"},
		{deny: `Read(.\Keys\**)`, covered: "Keys/a"},
		{deny: `Read(\[old\]/**) Read(a\(1\).txt)`, covered: "[old]/a a(1).txt", spared: "o/a"},
		{deny: "Read(../beside/**)", covered: "../beside/a", spared: "beside/a"},
		{deny: "Read(bad Read(x)", covered: "x"},
	}
	config := project(t, Ask)
	for _, test := range tests {
		config.Claude = []ClaudeRules{{Deny: strings.Fields(test.deny), Allow: strings.Fields(test.allow)}}
		p := mustNew(t, config)
		for name := range strings.FieldsSeq(test.covered + " " + test.spared) {
			path := filepath.Join(config.Root, name)
			got := p.Hides(path)
			if test.allow != "" {
				got = p.Decide("write", tool.Action{Effect: tool.Write, Paths: []string{path}}).Verdict == Allowed
			}
			if want := slices.Contains(strings.Fields(test.covered), name); got != want {
				t.Errorf("%s%s covers %s: %v", test.deny, test.allow, name, got)
			}
		}
	}
}

func TestLeadingSlashesOnWindows(t *testing.T) {
	p, err := newPolicy(Config{
		Root: `C:\Game`, Home: `C:\Users\me`, Deny: []string{"read(/Own/**)"},
		Claude: []ClaudeRules{{Base: `C:\Users\me\.claude`, Deny: []string{"Read(/keys/**)", "Read(//d/Vault/**)", "Read(//**/.env)"}}},
	}, pathname.System{Windows: true, FoldCase: true})
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]bool{
		`C:\Game\own\a`: true, `C:\Users\me\.claude\keys\a`: true, `C:\Game\keys\a`: false, `D:\vault\a`: true, `E:\x\.env`: true,
	} {
		if p.Hides(path) != want {
			t.Errorf("Hides(%s) is not %v", path, want)
		}
	}
}

func TestAskRulesAndClaudeNames(t *testing.T) {
	config := project(t, Bypass)
	config.Claude = []ClaudeRules{{
		Allow: []string{"Bash"},
		Ask:   []string{"Bash(git commit:*)", "Read(notes.txt)", "MultiEdit(/ProjectSettings/**)", "mcp__unity"},
		Deny:  []string{"Bash(git push *)", "Task(Explore)", "Skill(deploy*)", "TodoWrite", `Bash(echo \(a)`},
	}}
	p := mustNew(t, config)
	command := func(text string) tool.Action { return tool.Action{Effect: tool.Execute, Command: text} }
	file := func(effect tool.Effect, name string) tool.Action {
		return tool.Action{Effect: effect, Paths: []string{filepath.Join(config.Root, name)}}
	}
	for _, test := range []struct {
		tool   string
		action tool.Action
		want   Verdict
	}{
		{"bash", command("make"), Allowed},
		{"bash", command("make && git commit -m x"), NeedsApproval},
		{"bash", command("git commit -m x && git push"), Denied},
		{"bash", command("echo (a"), Denied},
		{"bash", command("echo > ProjectSettings/a"), NeedsApproval},
		{"read", file(tool.Read, "notes.txt"), NeedsApproval},
		{"unity_edit", file(tool.Write, "ProjectSettings/a"), NeedsApproval},
		{"mcp", tool.Action{Effect: tool.Execute, Remote: "mcp__unity__play"}, NeedsApproval},
		{"agent", tool.Action{Subject: "explore"}, Denied},
		{"agent", tool.Action{Subject: "plan"}, Allowed},
		{"skill", tool.Action{Subject: "deploy-ios"}, Denied},
		{"todo", tool.Action{}, Denied},
		{"task", tool.Action{}, Allowed},
	} {
		if got := p.Decide(test.tool, test.action); got.Verdict != test.want || len(got.Rules) > 0 {
			t.Errorf("%s %+v: %+v", test.tool, test.action, got)
		}
	}
}
