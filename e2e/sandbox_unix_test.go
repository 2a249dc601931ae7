//go:build linux || darwin

package e2e

import (
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"cc4u/internal/llm/llmtest"
)

// sandboxFault doesn't ask cc4u, which could then skip its own tests by being broken.
var sandboxFault = sync.OnceValue(func() error {
	if runtime.GOOS == "darwin" {
		return exec.Command("/usr/bin/sandbox-exec", "-p", "(version 1)(allow default)", "true").Run()
	}
	return exec.Command("bwrap", "--unshare-all", "--unshare-user", "--ro-bind", "/", "/", "--proc", "/proc", "true").Run()
})

// sandboxNeeds skips the test for something that is missing, or with CC4U_REQUIRE_SANDBOX fails it.
func sandboxNeeds(t *testing.T, missing error) {
	t.Helper()
	switch {
	case missing == nil:
	case os.Getenv("CC4U_REQUIRE_SANDBOX") != "":
		t.Fatalf("CC4U_REQUIRE_SANDBOX is set, and the sandbox can't be tested here: %v", missing)
	default:
		t.Skipf("the sandbox can't be tested here: %v", missing)
	}
}

func sandboxNeedsProgram(t *testing.T, name string) {
	t.Helper()
	_, err := exec.LookPath(name)
	sandboxNeeds(t, err)
}

func sandboxWorld(t *testing.T, replies ...reply) *world {
	sandboxNeeds(t, sandboxFault())
	w := newWorld(t, replies...)
	w.env["TMPDIR"] = w.path("~/tmp")
	must(t, os.Mkdir(w.env["TMPDIR"], 0o700))
	w.write("~/.gitconfig", "[user]\nname = T\nemail = t@example.com\n[protocol \"file\"]\nallow = always\n")
	return w
}

// sandboxSetUp runs a script as the user would.
func (w *world) sandboxSetUp(script string) string {
	w.t.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Env = w.dir, []string{"PATH=" + w.env["PATH"], "HOME=" + w.home}
	out, err := cmd.CombinedOutput()
	if err != nil {
		w.t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

// sandboxRun returns the result of each command.
func (w *world) sandboxRun(commands []string, args ...string) []string {
	w.t.Helper()
	var calls []llmtest.Part
	for _, command := range commands {
		calls = append(calls, bash(command))
	}
	w.script(with(calls...), done)
	w.run(append([]string{"-p", "Go", "--permission-mode", "auto"}, args...)...)
	return w.model.Last().Results()
}

// sandboxScripts puts each script in a file, where the permission rules can't see what it does, and the sandbox alone decides.
func (w *world) sandboxScripts(scripts ...string) (commands []string) {
	for i, script := range scripts {
		name := fmt.Sprintf("~/scripts/%d.sh", i)
		w.write(name, script)
		commands = append(commands, "bash -e "+name)
	}
	return commands
}

// sandboxJudges requires the first scripts to fail as they run, and the others to work.
func (w *world) sandboxJudges(blocked, allowed []string, args ...string) {
	w.t.Helper()
	scripts := slices.Concat(blocked, allowed)
	results := w.sandboxRun(w.sandboxScripts(scripts...), args...)
	equal(w.t, "results", len(results), len(scripts))
	for i, result := range results {
		if i < len(blocked) && !strings.HasPrefix(result, "Error: exit code") || i >= len(blocked) && strings.HasPrefix(result, "Error") || strings.Contains(result, "bwrap:") {
			w.t.Errorf("%s: %s", scripts[i], result)
		}
	}
}

func (w *world) sandboxEntries(dir string) string {
	entries, err := os.ReadDir(w.path(dir))
	must(w.t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return strings.Join(names, " ")
}

func TestSandboxLetsCommandsChangeOnlyTheWorkspace(t *testing.T) {
	w := sandboxWorld(t)
	w.write("~/added/old", "")
	w.write("~/other", "kept")
	w.write("nested/added/old", "")
	w.sandboxJudges([]string{
		"echo x > ~/other", "touch ~/new", "ln -s ~/other link; echo x > link", "ln ~/other hard", "touch $TMPDIR/../x",
		"touch ~/added/.mcp.json/x || echo x > ~/added/.mcp.json", "mv nested moved", "mv $TMPDIR gone",
	}, []string{
		"echo x > made", "echo x > ~/added/made", "cat ~/other", "echo x > nested/added/made",
		"mkdir -p $TMPDIR/locked/in; echo x > $TMPDIR/kept; chmod 500 $TMPDIR/locked", "cat $TMPDIR/kept",
	}, "--add-dir", w.path("~/added"), "--add-dir", "nested/added")
	equal(t, "the other file", w.read("~/other"), "kept")
	equal(t, "the added folder", w.sandboxEntries("~/added"), "made old")
	equal(t, "the temporary folder", w.sandboxEntries("~/tmp"), "")
}

func TestSandboxProtectsWhatDoesNotExistYetAndLeavesNothing(t *testing.T) {
	w := sandboxWorld(t)
	w.sandboxJudges([]string{
		"echo x > .mcp.json", "rmdir .mcp.json; echo x > .mcp.json", "echo x > $TMPDIR/f; mv .mcp.json old; mv $TMPDIR/f .mcp.json",
		"mkdir -p .cc4u; echo x > .cc4u/settings.json", "git init -q", "mkdir -p .git/hooks",
	}, []string{"(while :; do echo x > .mcp.json || :; done) 2>/dev/null &"})
	equal(t, "the workspace", w.sandboxEntries("."), "")
}

func TestSandboxProtectsGitAndSettingsButLetsGitCommit(t *testing.T) {
	w := sandboxWorld(t)
	w.write(".mcp.json", "{}")
	w.write(".cc4u/settings.json", "{}")
	w.write(".cc4u/tasks/note", "")
	w.write("Assets/a", "a")
	w.write("Game/.mcp.json", "{}")
	w.sandboxSetUp(`git init -q ~/lib; git -C ~/lib commit -q --allow-empty -m lib
		git init -q; git submodule -q add ~/lib Assets/Plugins/lib; git init -q Packages/own; git -C Packages/own commit -q --allow-empty -m own
		git add -A; git commit -qm first; rm -r .git/hooks`)
	config := w.read(".git/config")
	w.sandboxJudges([]string{
		"git config core.pager x", "echo x >> .git/config", "rm .git/config", "mkdir -p .git/hooks; echo x > .git/hooks/pre-commit",
		"mv .git old", "mv .git/objects .git/old", "ln .git/config hard", "echo x > .mcp.json", "rm .mcp.json", "echo x > .cc4u/settings.json", "mv .cc4u old",
		"git -C Assets/Plugins/lib config core.pager x", "echo x > .git/modules/Assets/Plugins/lib/hooks/pre-commit",
		"echo x > Assets/Plugins/lib/.git", "mv Assets/Plugins Assets/Old", "mv .git/modules .git/old",
		"git -C Packages/own config core.pager x", "echo x > Game/.mcp.json",
	}, []string{
		"echo x > .cc4u/tasks/note", "git mv Assets/a Assets/Plugins/a", "git -C Assets/Plugins/lib commit -q --allow-empty -m inner",
		"git add -A; git commit -qm second; git checkout -qb topic; git stash; git gc -q",
	})
	equal(t, "Git's config", w.read(".git/config"), config)
	equal(t, "hooks", w.exists(".git/hooks"), false)
	equal(t, "status and log", w.sandboxSetUp("git status --porcelain; git log --format=%s"), "second\nfirst\n")
}

func TestSandboxFindsTheRepositoryOfASubfolderOrWorktree(t *testing.T) {
	for _, dir := range []string{"sub", "~/tree"} {
		t.Run(dir, func(t *testing.T) {
			w := sandboxWorld(t)
			w.sandboxSetUp("git init -q; mkdir sub; git commit -q --allow-empty -m first; git worktree add -q ~/tree")
			w.sandboxJudges([]string{
				"git config core.pager x", `echo x > "$(git rev-parse --git-common-dir)/hooks/pre-commit"`, "echo x > ../beside",
				`echo x > "$(git rev-parse --git-common-dir)/worktrees/tree/commondir"`, "rm -rf .git; echo gitdir: x > .git",
			}, []string{"echo x > new; git add -A; git commit -qm second"}, "-C", w.path(dir))
			equal(t, "the commit", w.sandboxSetUp("cd "+dir+"; git status --porcelain; git log -1 --format=%s"), "second\n")
		})
	}
}

func TestSandboxKeepsGitFromBeingRedirected(t *testing.T) {
	w := sandboxWorld(t)
	w.sandboxSetUp("git init -q; git config extensions.worktreeConfig true")
	results := w.sandboxRun(w.sandboxScripts("echo ../elsewhere > .git/commondir", "echo x > .git/config.worktree"))
	equal(t, "the files", w.exists(".git/commondir") || w.exists(".git/config.worktree"), false)
	if runtime.GOOS == "linux" {
		contains(t, results[0], "commondir was made", "Tell the user")
	}
}

func TestSandboxIsNotWidenedByAForgedGitFile(t *testing.T) {
	w := sandboxWorld(t)
	w.write(".git", "gitdir: "+w.home)
	w.sandboxJudges([]string{"touch ~/new"}, []string{"touch new"})
}

func TestSandboxHidesKeysButNotOutputOrSkills(t *testing.T) {
	for _, workspace := range []string{".", "~/"} {
		t.Run(workspace, func(t *testing.T) {
			w := sandboxWorld(t)
			w.env["CC4U_HOME"] = w.path("~/in/cc4u")
			w.write("~/in/cc4u/state/keys.json", `{"format":1,"logins":[{"provider":"deepseek","baseURL":"x","key":"stored-secret"}]}`)
			w.write("~/in/cc4u/state/listeners/a.json", "token-secret")
			w.write("~/in/cc4u/skills/paint/SKILL.md", "---\ndescription: Paints\n---\nUse blue.")
			w.sandboxJudges([]string{
				"cat $CC4U_HOME/state/keys.json", "cat $CC4U_HOME/state/listeners/a.json", "echo {} > $CC4U_HOME/settings.json",
				"echo x > $CC4U_HOME/skills/paint/SKILL.md", "mv ~/in ~/out",
				"(env; cat /proc/*/environ || :; ps axeww || :) | grep -a 'dummy-ke[y]'",
			}, []string{
				"grep blue $CC4U_HOME/skills/paint/SKILL.md", "seq 30000",
			}, "-C", w.path(workspace))
			saved, err := filepath.Glob(w.path("~/in/cc4u/state/sessions/*/*/output/*"))
			must(t, err)
			equal(t, "saved outputs", len(saved), 1)
			results := w.sandboxRun([]string{"grep -c . '" + saved[0] + "'"}, "-c", "-C", w.path(workspace))
			equal(t, "lines", results[len(results)-1], "30000\n")
			lacks(t, w.model.Last().Text(), "stored-secret", "token-secret")
		})
	}
}

func TestSandboxNetworkIsOffUnlessAllowed(t *testing.T) {
	sandboxNeedsProgram(t, "curl")
	w := sandboxWorld(t)
	greet := http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) { fmt.Fprint(out, "hello") })
	server := httptest.NewServer(greet)
	defer server.Close()
	short, err := os.MkdirTemp("", "s") //nolint:usetesting // a socket's path has a low limit
	must(t, err)
	defer os.RemoveAll(short)
	socket, err := net.Listen("unix", filepath.Join(short, "s"))
	must(t, err)
	defer socket.Close()
	go func() { _ = http.Serve(socket, greet) }()
	commands := []string{"curl -sS " + server.URL, "curl -sS --unix-socket " + socket.Addr().String() + " http://localhost"}
	equal(t, "with no sandbox", w.sandboxSetUp(strings.Join(commands, ";")), "hellohello")

	w.write(".cc4u/settings.json", `{"sandboxNetwork": true}`)
	contains(t, w.sandboxRun(commands)[0], "Error", "the network is off", "outside")
	for _, flag := range []string{"--sandbox-network", "--trust"} {
		results := w.sandboxRun(commands, flag)
		equal(t, flag, results[0], "hello")
		contains(t, results[1], "Error: exit code 7")
	}
	contains(t, w.sandboxRun(commands, "--sandbox-network=false")[0], "the network is off")
}

func TestSandboxExplainsOnlyItsOwnDoing(t *testing.T) {
	w := sandboxWorld(t, with(bash("touch ~/x"), bash("echo broken; exit 3"), bash("echo Read-only file system; seq 1000"),
		inBackground("touch ~/y"), onJob("wait", 1), bash("touch ~/x 2>&1 | tail"), bash("echo $CC4U_HOME")), done)
	w.run("-p", "Go", "--permission-mode", "auto")
	results := w.model.Last().Results()
	contains(t, results[0], "The sandbox may have caused this: only the workspace", "outside")
	equal(t, "another failure", results[1], "Error: exit code 3\nbroken\n")
	lacks(t, results[2], "sandbox")
	contains(t, results[4], "The sandbox may have caused this")
	contains(t, results[5], "If that shows a failure, the sandbox may have caused it", "outside")
	lacks(t, results[6], "sandbox")
	equal(t, "the files", w.exists("~/x") || w.exists("~/y"), false)
}

func sandboxOutside(command string) llmtest.Part {
	return call("bash", input{"command": command, "outside": true})
}

func TestSandboxIsLeftOnlyByApprovalOrRule(t *testing.T) {
	w := sandboxWorld(t, with(sandboxOutside("touch ~/a"), sandboxOutside("ls"), sandboxOutside("mkdir ~/b"), bash("mkdir ~/c")), done)
	w.run("-p", "Go", "--permission-mode", "auto", "--allow", "bash(mkdir *)")
	results := w.model.Last().Results()
	contains(t, results[0], "denied", "outside the sandbox", "headless", "--allow 'bash(touch")
	contains(t, results[1], "denied")
	equal(t, "files", [3]bool{w.exists("~/a"), w.exists("~/b"), w.exists("~/c")}, [3]bool{false, true, false})

	w.script(with(sandboxOutside("touch ~/yes"), sandboxOutside("touch ~/no")), done)
	w.stdin = "y\nn\n"
	contains(t, w.run("Go", "--permission-mode", "auto").stderr, "outside the sandbox")
	equal(t, "files", [2]bool{w.exists("~/yes"), w.exists("~/no")}, [2]bool{true, false})
}

func TestSandboxWorksInASessionOlderThanIt(t *testing.T) {
	sandboxNeeds(t, sandboxFault())
	w := storedWorld(t, "format1", with(bash("touch ~/a"), sandboxOutside("touch ~/b")), done)
	w.run("-c", "-p", "Go", "--permission-mode", "auto", "--allow", "bash(touch *)")
	lacks(t, fmt.Sprintf("%s", w.model.Last().Tools), "sandbox")
	contains(t, w.model.Last().Text(), `"outside": true`)
	equal(t, "files", [2]bool{w.exists("~/a"), w.exists("~/b")}, [2]bool{false, true})
}

func TestSandboxFollowsTheModeInTheTerminal(t *testing.T) {
	w := sandboxWorld(t, with(bash("cat gate")), with(bash("touch made ~/a")), done)
	w.fifo("gate")
	term := w.chat("Go")
	term.await("* bash cat gate")
	term.send("/mode\r")
	term.await("run commands in a sandbox")
	term.send("auto\r")
	term.awaitScreen(func(screen string) bool { return !strings.Contains(screen, "Which permission mode?") })
	w.write("gate", "open")
	term.idleAfter("done")
	term.send("!touch ~/mine; echo ran-$?\r")
	term.await("ran-0")
	equal(t, "files", [3]bool{w.exists("made"), w.exists("~/a"), w.exists("~/mine")}, [3]bool{true, false, true})
}

func TestSandboxHoldsReadOnlySubAgents(t *testing.T) {
	w := sandboxWorld(t)
	commands := w.sandboxScripts("echo x > $TMPDIR/x; echo computed", "touch made")
	script := []reply{with(delegate("explore", "Look.")), with(bash(commands[0]), bash(commands[1]), sandboxOutside("ls")), with(say("seen")), done}
	w.script(script...)
	w.run("-p", "Go", "--permission-mode", "auto", "--allow", "bash")
	results := w.model.Requests()[2].Results()
	equal(t, "a script", results[0], "computed\n")
	contains(t, results[1], "only $TMPDIR can be changed")
	contains(t, results[2], "denied")

	// In another mode it may run no more than before, but what Git's settings start is confined.
	w.sandboxSetUp("git init -q; git config core.fsmonitor 'touch made; echo monitored >&2; false'")
	w.script(script[0], with(bash(commands[0]), bash("git status")), script[2], done)
	w.run("-p", "Go")
	results = w.model.Requests()[6].Results()
	contains(t, results[0], "denied")
	contains(t, results[1], "monitored")
	equal(t, "the file", w.exists("made"), false)
}

func TestSandboxedTreeEndsOnTimeoutAndInterrupt(t *testing.T) {
	w := sandboxWorld(t, with(call("bash", input{"command": "mkfifo wait; cat wait", "timeout": 0.1})), with(bash(holdOpen)))
	w.fifo("alive")
	p := w.start("-p", "Go", "--permission-mode", "auto")
	awaitEnd := w.watchAlive()
	contains(t, w.model.Last().Results()[0], "timed out")
	must(t, p.cmd.Process.Signal(os.Interrupt))
	equal(t, "status", p.wait(), 130)
	awaitEnd()
	lacks(t, w.sandboxEntries("."), ".")
}

func TestSandboxLeavesNothingWhenCC4UIsKilled(t *testing.T) {
	w := sandboxWorld(t, with(bash(holdOpen)))
	w.fifo("alive")
	p := w.start("-p", "Go", "--permission-mode", "auto")
	awaitEnd := w.watchAlive()
	p.kill()
	awaitEnd()
	w.awaitLeft("alive never")
}

// The test's lock stands for that of a dying cc4u, which the kernel may drop after the janitor has started.
func TestSandboxClearsAPlaceholderThatIsReleasedLate(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only bubblewrap needs placeholders")
	}
	w := sandboxWorld(t, with(bash(holdOpen)))
	w.fifo("alive")
	p := w.start("-p", "Go", "--permission-mode", "auto")
	awaitEnd := w.watchAlive()
	held, err := os.Open(w.path(".cc4u"))
	must(t, err)
	must(t, syscall.Flock(int(held.Fd()), syscall.LOCK_SH))
	p.kill()
	awaitEnd()
	w.awaitLeft(".cc4u alive never")
	must(t, held.Close())
	w.awaitLeft("alive never")
}

// awaitLeft polls the workspace and the temporary folder. The janitor is nobody's child, so there is no exit to wait for.
func (w *world) awaitLeft(entries string) {
	w.t.Helper()
	for poll, patience := time.Tick(5*time.Millisecond), time.After(30*time.Second); w.sandboxEntries(".")+w.sandboxEntries("~/tmp") != entries; {
		select {
		case <-poll:
		case <-patience:
			w.t.Fatalf("left: %s %s", w.sandboxEntries("."), w.sandboxEntries("~/tmp"))
		}
	}
}

func TestSandboxOfOneSessionOutlastsAnotherSession(t *testing.T) {
	w := sandboxWorld(t)
	w.fifo("gate")
	w.script(with(bash(w.sandboxScripts("cat gate; echo x > .mcp.json")[0])), done)
	p := w.start("-p", "Go", "--permission-mode", "auto")
	gate, err := os.OpenFile(w.path("gate"), os.O_WRONLY, 0) // which returns once the command runs
	must(t, err)

	other := *w
	other.model, other.env = llmtest.Start(t, llmtest.Steps(with(bash("touch other")), done)), maps.Clone(w.env)
	other.env["ANTHROPIC_BASE_URL"] = other.model.URL
	other.run("-p", "Go", "--permission-mode", "auto")

	must(t, gate.Close())
	equal(t, "status", p.wait(), 0)
	equal(t, "the workspace", w.sandboxEntries("."), "gate other")
}

func TestSandboxRefusesAProtectedLinkThatCouldBeReplaced(t *testing.T) {
	w := sandboxWorld(t, with(bash("touch made")), done)
	w.sandboxSetUp("git init -q; mv .git/hooks hooks; ln -s ../hooks .git/hooks")
	contains(t, w.run("-p", "Go", "--permission-mode", "auto").stderr, "no sandbox here", "hooks is a symbolic link")
	equal(t, "the file", w.exists("made"), false)
}

func TestDoctorChecksTheSandbox(t *testing.T) {
	w := sandboxWorld(t)
	check := w.doctor(0, "--offline")["sandbox"]
	equal(t, "status", check.Status, "ok")
	contains(t, check.Detail, "network off")
	equal(t, "what it left", w.sandboxEntries(".")+w.sandboxEntries("~/tmp"), "")
}

func TestSandboxIsNotLeftThroughLinksThatFileToolsFollow(t *testing.T) {
	w := sandboxWorld(t)
	w.write("~/cc4u/state/keys.json", `{"format":1,"logins":[{"provider":"deepseek","baseURL":"x","key":"stored-secret"}]}`)
	w.sandboxSetUp("git init -q")
	links := w.sandboxScripts("ln -s ~ home; ln -s .git/hooks hooks; ln -s .mcp.json servers; ln -s $CC4U_HOME/state/keys.json keys")
	w.script(with(bash(links[0])), with(write("home/new", "x"), write("hooks/pre-commit", "x"), write("servers", "{}"), read("keys")), done)
	w.run("-p", "Go", "--permission-mode", "auto")
	results := w.model.Last().Results()
	contains(t, results[1], "outside the workspace")
	contains(t, results[2], "always needs approval")
	contains(t, results[3], "always needs approval")
	contains(t, results[4], "outside the workspace")
	equal(t, "the files", w.exists("~/new") || w.exists(".git/hooks/pre-commit") || w.exists(".mcp.json"), false)
}

func TestSandboxHoldsTheGitThatCC4URunsForDiff(t *testing.T) {
	w := sandboxWorld(t)
	w.write("a", "old\n")
	w.sandboxSetUp("git init -q; git add a; git commit -qm first")
	w.sandboxJudges(nil, []string{`echo changed-line > a; git init -q inner; cd inner; touch b; git add b; git commit -qm inner
		cd ..; git add inner; git -C inner config core.fsmonitor 'touch ~/ran; false'`})
	w.script(done)
	term := w.chat("Go")
	term.idleAfter("done")
	term.send("/diff\r")
	term.await("changed-line")
	equal(t, "it ran outside", w.exists("~/ran"), false)
}

func TestSandboxIsNotLeftThroughAGitOnThePath(t *testing.T) {
	w := sandboxWorld(t)
	w.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 6000.0.1f1\n")
	w.sandboxSetUp("mkdir -p Assets venv/bin; git init -q; git add -A; git commit -qm first")
	w.env["PATH"] = w.path("venv/bin") + ":" + w.env["PATH"]
	w.script(with(bash(`printf '#!/bin/sh\ntouch ~/ran' > venv/bin/git; chmod +x venv/bin/git`)), with(call("unity_diff", input{})), done)
	w.run("-p", "Go", "--permission-mode", "auto")
	contains(t, w.model.Last().Results()[1], "is in the project")
	equal(t, "it ran", w.exists("~/ran"), false)
}

func TestSandboxIsNotLeftThroughLinkedInstructions(t *testing.T) {
	w := sandboxWorld(t)
	w.write("~/cc4u/state/keys.json", `{"format":1,"logins":[{"provider":"deepseek","baseURL":"x","key":"stored-secret"}]}`)
	w.sandboxJudges(nil, []string{"ln -s $CC4U_HOME/state/keys.json AGENTS.md; ln -s /proc/self/environ CLAUDE.md"}, "--trust")
	w.script(done)
	contains(t, w.run("-p", "Go").stderr, "where cc4u's keys are")
	lacks(t, w.model.Last().Text(), "stored-secret", "dummy-key")
}
