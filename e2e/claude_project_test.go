package e2e

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

// claudeWorld is a project and a home folder that were set up for Claude Code.
// What the tests of the sample expect is what Claude Code 2.1.358 did with the same files.
func claudeWorld(t testing.TB, replies ...reply) *world {
	w := newWorld(t, replies...)
	must(t, os.CopyFS(w.dir, os.DirFS("testdata/claude-project")))
	must(t, os.CopyFS(w.home, os.DirFS("testdata/claude-home")))
	return w
}

// marks lists the MARK-words of a request, in order.
func marks(r *request) string {
	return strings.ReplaceAll(strings.Join(regexp.MustCompile(`MARK-[\w-]+`).FindAllString(r.Text(), -1), " "), "MARK-", "")
}

func TestSampleInstructions(t *testing.T) {
	w := claudeWorld(t, with(read("Assets/Enemies/Turret.cs")), with(read("Assets/Enemies/Turret.cs")), done)
	out := w.run("-p", "Go", "--trust")
	const standing = "user user-rule root style names dot-claude rule local"
	equal(t, "at first", marks(w.model.Requests()[0]), standing)
	equal(t, "after a read", marks(w.model.Last()), standing+" enemies script-rule")
	contains(t, out.stderr, "ignoring Keys/notes.md, because a permission rule forbids reading it")

	w.script(with(read("Assets/Enemies/Turret.cs")), done)
	w.run("-c", "-p", "Again")
	equal(t, "resumed", marks(w.model.Last()), standing+" enemies script-rule")
}

func TestSampleDenials(t *testing.T) {
	w := claudeWorld(t, with(
		read(".env"), read("Keys/notes.md"), read("store.pem"), read("public.pem"), read("Docs/private.txt"), read("Docs/budget.txt"),
		write("Docs/new.md", "a"), write("Docs/signed.md", "a"), write("new.md", "a"), bash("touch built.txt"), bash("touch other.txt"),
	), done)
	w.run("-p", "Go", "--trust")
	var denied []bool
	for _, result := range w.model.Last().Results() {
		denied = append(denied, strings.HasPrefix(result, "Error: denied"))
	}
	equal(t, "denied", fmt.Sprint(denied), "[true true true false true true false true true false true]")
}

func TestSampleCommands(t *testing.T) {
	for prompt, want := range map[string]string{
		`/bug:fix 12 "no sound"`: "Fix bug 12, \"no sound\", for $5 or $9 (all: 12 \"no sound\").\nThe tree has CLAUDE.md\nTurret.cs in it.\n",
		"/review-last briefly":   "Review the last change.\n\nARGUMENTS: briefly",
		"/balance Tank Turret":   "Tune Tank until it loses to Turret.",
	} {
		t.Run(prompt, func(t *testing.T) {
			w := claudeWorld(t, done)
			w.run("-p", prompt, "--trust")
			contains(t, w.model.Last().LastText(), want)
		})
	}
}

func TestSampleInDoctorAndStatus(t *testing.T) {
	w := claudeWorld(t)
	w.write(".mcp.json", `{"mcpServers": {"x": {"command": "x"}}}`)
	w.userSettings(`{"deny": ["edits(Assets/**)", "todo(x)"]}`)
	for _, text := range []string{w.run("doctor", "--offline").stdout, w.run("-p", "/status").stderr} {
		contains(t, text,
			"settings: ~/.claude/settings.json, .claude/settings.json, .claude/settings.local.json, ~/cc4u/settings.json",
			"instructions: ~/.claude/CLAUDE.md, ~/.claude/rules/mine.md, CLAUDE.md, Docs/style.md", ".claude/rules/ui.md (for *.uxml, *.uss)",
			"commands: /bug:fix, /review-last", "skills: /balance", "ignoring cleanupPeriodDays in .claude/settings.json",
			"ignoring allow in .claude/settings.json, because this folder is not trusted", "ignoring allowed-tools in .claude/commands/bug/fix.md",
			"ignoring the servers in .mcp.json", `ignoring the rule edits(Assets/**), because there is no tool "edits"`, `did you mean "edit"?`,
			"rules about todo take no pattern")
	}
	equal(t, "requests", len(w.model.Requests()), 0)
}

func TestEveryToolCanBeNamedInARule(t *testing.T) {
	w := exampleWorld(t, done, done)
	w.userSettings(`{"unityTests": true}`)
	w.run("-p", "Go")
	args := []string{"-p", "Go"}
	for _, tool := range w.model.Last().Tools {
		args = append(args, "--deny", tool.Name)
	}
	lacks(t, w.run(args...).stderr, "ignoring")
}

func TestImportsOfAnUntrustedFolderStayInside(t *testing.T) {
	w := newWorld(t, done, done)
	w.write("~/secret.md", "MARK-home")
	w.write("规范 a.md", "MARK-spaced @CLAUDE.md")
	w.write("b.md", "\uFEFFMARK-b\r\n")
	w.write("CLAUDE.md", "@~/secret.md @../home/secret.md @"+w.path("~/secret.md")+"\r\n@规范\\ a.md\r\n请看@b.md的规定。\r\n```\r\n@c.md\r\n```")
	w.write("c.md", "MARK-code")
	contains(t, w.run("-p", "Go").stderr, "ignoring @~/secret.md in CLAUDE.md, because it is outside a folder that is not trusted")
	equal(t, "untrusted", marks(w.model.Last()), "spaced b")
	w.run("-p", "Go", "--trust")
	equal(t, "trusted", marks(w.model.Last()), "home spaced b")
}

func TestSubfolderInstructionsReachSubAgentsAndSpareOtherPeoples(t *testing.T) {
	explore := call("agent", input{"type": "explore", "description": "look", "prompt": "Look"})
	w := newWorld(t, with(explore), with(read("a/b/x.cs"), read("c/x.cs"), read("node_modules/p/x.cs")), done, done)
	for name, text := range map[string]string{
		"a/AGENTS.md": "MARK-a", "a/b/claude.md": "MARK-same", "c/CLAUDE.md": "MARK-same", "node_modules/p/CLAUDE.md": "MARK-foreign",
		"a/b/x.cs": "x", "c/x.cs": "x", "node_modules/p/x.cs": "x",
	} {
		w.write(name, text)
	}
	w.work()
	told := marks(w.model.Requests()[2])
	equal(t, "the sub-agent: "+told, told == "a same same" || told == "same a same", true)
	equal(t, "the main agent", marks(w.model.Last()), "")
}

func TestCommandsAllowOnlyWithTrustAndForOneTurn(t *testing.T) {
	w := newWorld(t)
	w.write(".claude/commands/mk.md", "---\nallowed-tools: Bash(touch:*)\n---\nMade !`touch $0`")
	contains(t, w.exits(1, "-p", "/mk a").stderr, "/mk: its command `touch a` did not succeed: denied")
	equal(t, "made without trust", w.exists("a"), false)

	w.script(with(bash("touch b")), done, with(bash("touch c")), done)
	w.stdin = "/mk a\nOnce more\n"
	w.run("--trust")
	equal(t, "made in its turn", w.exists("a") && w.exists("b"), true)
	equal(t, "made in the next", w.exists("c"), false)
}

func TestArgumentsAndPipedInputStayText(t *testing.T) {
	w := newWorld(t, done)
	w.write(".claude/commands/say.md", "Say <$ARGUMENTS>")
	w.write("notes.txt", "MARK-notes")
	w.stdin = "piped @notes.txt"
	w.run("-p", "/say !`touch made` $0", "--permission-mode", "bypass")
	contains(t, w.model.Last().LastText(), "Say <!`touch made` $0>", "piped @notes.txt")
	equal(t, "ran an argument", w.exists("made"), false)
	equal(t, "attached", marks(w.model.Last()), "")
}

func TestMentionsAttach(t *testing.T) {
	w := exampleWorld(t, with(edit("a b.txt", "MARK-spaced", "changed")), done, done)
	w.stdin = `[{"op": "new"}]`
	w.write("a b.txt", "MARK-spaced")
	w.write("lines.txt", "MARK-1\nMARK-2\nMARK-3\nMARK-4\n")
	w.write(".env", "MARK-env")
	w.write("~/out.txt", "MARK-outside")
	w.write("Notes/first.txt", "")
	w.write("Notes old/a.txt", "MARK-unquoted")
	w.run("edit", "Assets/Coin.prefab")
	w.stdin = ""
	w.run("-p", `看@"a b.txt"和 @lines.txt#L2-3, @.env @~/out.txt @nobody me@lines.txt @Notes/ @Notes old/a.txt, and @Assets/Coin.prefab.`,
		"--deny", "read(.env)", "--permission-mode", "acceptEdits")
	first := w.model.Requests()[0]
	equal(t, "attached", marks(first), "spaced 2 3 unquoted")
	contains(t, first.Text(), ".env could not be attached: denied", "Notes/first.txt", "what unity_show gives for Assets/Coin.prefab", "1 object")
	lacks(t, first.Text(), "%YAML")
	equal(t, "edited with no further read", w.read("a b.txt"), "changed")

	w.run("-c", "-p", "More")
	equal(t, "resumed", marks(w.model.Last()), "spaced 2 3 unquoted")
}

func TestClaudeFlags(t *testing.T) {
	w := newWorld(t, with(bash("touch a"), write("b", "b"), read(".env"), read("c.key")), done)
	w.write(".env", "x")
	w.write("c.key", "x")
	w.run("-p", "--verbose", "--permission-mode", "default", "--allowedTools", "Bash(touch *),Read", "Write", "Read the plan",
		"--disallowed-tools", "Read(/.env)", "--settings", `{"permissions": {"deny": ["Read(*.key)"]}}`, "--append-system-prompt", "Be brief.")
	last := w.model.Last()
	equal(t, "allowed", w.exists("a") && w.exists("b"), true)
	contains(t, last.Results()[2], "Read(/.env)")
	contains(t, last.Results()[3], "Read(*.key)")
	contains(t, last.Text(), "Read the plan")
	lacks(t, last.Text(), "Write Read")
	contains(t, fmt.Sprint(last.System), "Be brief.")

	w.script(with(bash("touch d")), done)
	w.run("-c", "-p", "Go", "--dangerously-skip-permissions", "--append-system-prompt", "Use French.")
	equal(t, "bypassed", w.exists("d"), true)
	contains(t, w.model.Last().Text(), "Use French.")
}

func TestMCPFlags(t *testing.T) {
	w := newWorld(t)
	server := func(name string) string { return `{"mcpServers": {"` + name + `": {"command": "no-such-program"}}}` }
	w.write("more.json", server("fromfile"))
	w.userSettings(server("own"))
	status := []string{"-p", "/status", "--mcp-config", "more.json", server("inline")}
	contains(t, w.run(status...).stderr, "MCP servers: fromfile, inline, own\n")
	contains(t, w.run(append(status, "--strict-mcp-config")...).stderr, "MCP servers: fromfile, inline\n")
	contains(t, w.exits(2, "-p", "Go", "--mcp-config", "missing.json").stderr, "takes a file or JSON")

	w.run("mcp", "add", "--transport", "http", "docs", w.model.URL+"/mcp")
	w.run("mcp", "add", "-t", "stdio", "tool", "--", "some-server", "--flag")
	contains(t, w.read(".mcp.json"), `"type": "http"`, `"command": "some-server"`)
	contains(t, w.exits(2, "mcp", "add", "--transport", "sse", "old", w.model.URL).stderr, "only stdio and http")
	contains(t, w.exits(2, "mcp", "add", "--transport", "http", "bad", "some-server").stderr, "http with one URL")

	w.write(".claude/settings.local.json", `{"disabledMcpjsonServers": ["docs"]}`)
	contains(t, w.run("-p", "/status", "--trust").stderr, "MCP servers: own, tool\n")
}
