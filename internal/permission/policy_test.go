package permission

import (
	"path/filepath"
	"strings"
	"testing"

	"cc4u/internal/tool"
)

func TestTools(t *testing.T) {
	const yes, ask, no = Allowed, NeedsApproval, Denied
	tests := []struct {
		tool        string
		effect      tool.Effect
		paths       string
		allow, deny string
		want        [4]Verdict // in each of modes
	}{
		{"todo", tool.Internal, "", "", "", [4]Verdict{yes, yes, yes, yes}},
		{"todo", tool.Internal, "", "todo", "TODO", [4]Verdict{no, no, no, no}},
		{"read", tool.Read, ".git/config", "", "", [4]Verdict{yes, yes, yes, yes}},
		{"grep", tool.Read, "a/b/.env", "read", "read(.env)", [4]Verdict{no, no, no, no}},
		{"grep", tool.Read, "a", "", "read", [4]Verdict{no, no, no, no}},
		{"read", tool.Read, "a/b", "", "grep(a/**)", [4]Verdict{yes, yes, yes, yes}},
		{"write", tool.Write, "a.cs", "", "", [4]Verdict{no, ask, yes, yes}},
		{"write", tool.Write, "a.cs", "edit", "", [4]Verdict{no, yes, yes, yes}},
		{"write", tool.Write, "a/b.cs", "write(*.cs)", "", [4]Verdict{no, yes, yes, yes}},
		{"delete", tool.Write, "a/b.cs", "write", "", [4]Verdict{no, ask, yes, yes}},
		{"write", tool.Write, "Assets/a/b.cs", "Edit(Assets/**)", "", [4]Verdict{no, yes, yes, yes}},
		{"write", tool.Write, "Assets2/b.cs", "edit(Assets/**)", "", [4]Verdict{no, ask, yes, yes}},
		{"write", tool.Write, "Assets/a/b.cs", "edit(Assets/*.cs)", "", [4]Verdict{no, ask, yes, yes}},
		{"move", tool.Write, "Assets/a b", "edit(Assets/**)", "", [4]Verdict{no, ask, yes, yes}},
		{"move", tool.Write, ".env b", "", "read(.env)", [4]Verdict{no, no, no, no}},
		{"delete", tool.Write, "Assets", "", "edit(Assets/Plugins/**)", [4]Verdict{no, no, no, no}},
		{"write", tool.Write, ".cc4u/tasks/1.md", "", "", [4]Verdict{no, ask, yes, yes}},
		{"write", tool.Write, ".cc4u/settings.json", "edit", "", [4]Verdict{no, ask, ask, ask}},
		{"delete", tool.Write, ".cc4u", "edit", "", [4]Verdict{no, ask, ask, ask}},
		{"write", tool.Write, ".mcp.json", "edit", "", [4]Verdict{no, ask, ask, ask}},
		{"write", tool.Write, "Packages/x/.git/hooks/a", "edit", "", [4]Verdict{no, ask, ask, ask}},
		{"write", tool.Write, "../.config/cc4u/a", "edit(~/**)", "", [4]Verdict{no, ask, ask, ask}},
		{"edit", tool.Write, "a/b", "", "write(a/**)", [4]Verdict{no, no, no, no}},
		{"edit", tool.Write, "a/b", "", "write", [4]Verdict{no, ask, yes, yes}},
		{"deploy", tool.Execute, "", "bash", "", [4]Verdict{no, ask, ask, yes}},
		{"deploy", tool.Execute, "", "deploy", "", [4]Verdict{no, yes, yes, yes}},
	}
	config := project(t, Ask)
	for _, test := range tests {
		action := tool.Action{Effect: test.effect}
		for name := range strings.FieldsSeq(test.paths) {
			action.Paths = append(action.Paths, filepath.Join(config.Root, name))
		}
		for i, mode := range modes {
			config.Mode, config.Allow, config.Deny = mode, strings.Fields(test.allow), strings.Fields(test.deny)
			p := mustNew(t, config)
			if got := p.Decide(test.tool, action); got.Verdict != test.want[i] {
				t.Errorf("%+v in %s mode: %v", test, mode, got)
			}
			if got := p.ReadOnly().Decide(test.tool, action); got.Verdict != test.want[0] {
				t.Errorf("%+v in the read-only view of %s mode: %v", test, mode, got)
			}
		}
	}
}

func TestHides(t *testing.T) {
	config := project(t, Ask)
	config.Deny = []string{"read(*.pem)", "read(Secrets/)", "read(./top.txt)", "read(~/.ssh/**)", "edit(README.md)"}
	p := mustNew(t, config)
	for name, want := range map[string]bool{
		"a/b.pem": true, "../shared/b.pem": true, "a/Secrets/b/c": true, "top.txt": true, "../.ssh/key": true,
		"a/top.txt": false, "Secrets.cs": false, "README.md": false,
	} {
		if got := p.Hides(filepath.Join(config.Root, name)); got != want {
			t.Errorf("%s: %v, want %v", name, got, want)
		}
	}
}

func TestReasons(t *testing.T) {
	config := project(t, Plan)
	config.Deny = []string{"Bash(git push:*)"}
	p := mustNew(t, config)
	for command, want := range map[string]string{
		"ls; make":        "`make` is not a plainly read-only command; plan mode allows only reading the workspace.",
		"ls; git push -f": "The deny rule Bash(git push:*) forbids `git push -f`.",
		"ls; reboot":      "`reboot` stops or restarts the machine, which is refused in every mode.",
	} {
		if got := p.Decide("bash", run(command)).Reason; got != want {
			t.Errorf("%q:\n got %s\nwant %s", command, got, want)
		}
	}
}

func TestBadConfiguration(t *testing.T) {
	root := t.TempDir()
	for want, config := range map[string]Config{
		`no permission mode "yolo"`:               {Root: root, Mode: "yolo"},
		"not an absolute path":                    {Root: "game"},
		`"git status" is malformed: it must be a`: {Root: root, Allow: []string{"git status"}},
		`"" is malformed`:                         {Root: root, Allow: []string{""}},
		`"bash(ls" is malformed: it must end`:     {Root: root, Deny: []string{"bash(ls"}},
		`"bash()" is malformed: its pattern`:      {Root: root, Deny: []string{"bash()"}},
		`"edit([a)" is malformed: its path`:       {Root: root, Deny: []string{"edit([a)"}},
		"more than one rule":                      {Root: root, Deny: []string{"bash(rm *),bash(echo *)"}},
		"needs the home folder":                   {Root: root, Deny: []string{"read(~/x)"}},
	} {
		if _, err := New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want one with %q", err, want)
		}
	}
}

func TestToolOfARule(t *testing.T) {
	for rule, want := range map[string]string{" Write(a/**)": "write", "todo": "todo", `bash(node -e "f(a),g(b)")`: "bash", "read(a) edit(b)": ""} {
		if r, _ := parseRule(rule); r.tool != want {
			t.Errorf("%q: %q, want %q", rule, r.tool, want)
		}
	}
}
