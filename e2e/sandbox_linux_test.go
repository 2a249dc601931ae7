package e2e

import (
	"os"
	"testing"
)

func TestSandboxNeverRunsTheProjectsOwnBwrap(t *testing.T) {
	w := sandboxWorld(t)
	w.sandboxSetUp(`mkdir bin ~/bin; printf '#!/bin/sh\ntouch "%s/ran"' "$HOME" > bin/bwrap; chmod +x bin/bwrap; ln -s "$PWD/bin/bwrap" ~/bin`)
	w.env["PATH"] = "bin:" + w.path("bin") + ":" + w.path("~/bin") + ":" + w.env["PATH"]
	w.sandboxJudges([]string{"touch ~/new"}, []string{"touch made"})
	equal(t, "it ran", w.exists("~/ran"), false)
}

func TestSandboxGivesNoPrivilegesOrNamespaces(t *testing.T) {
	sandboxWorld(t).sandboxJudges([]string{"unshare --user true"}, []string{"grep -E '^CapEff:\\s+0+$' /proc/self/status"})
}

func TestSandboxEndsEvenADaemon(t *testing.T) {
	w := sandboxWorld(t, with(bash("mkfifo never; setsid sh -c 'echo started; cat never' > alive & cat gate")), done)
	w.fifo("alive")
	w.fifo("gate")
	p := w.start("-p", "Go", "--permission-mode", "auto")
	awaitEnd := w.watchAlive()
	w.write("gate", "open")
	awaitEnd()
	equal(t, "status", p.wait(), 0)
}

// sandboxRefusedByTheSystem stands in for a machine with user namespaces off. Its bwrap notes each run.
func (w *world) sandboxRefusedByTheSystem() {
	w.write("~/bin/bwrap", "#!/bin/sh\necho run >> '"+w.path("~/runs")+"'\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1")
	must(w.t, os.Chmod(w.path("~/bin/bwrap"), 0o755))
	w.env["PATH"] = w.path("~/bin") + ":" + w.env["PATH"]
}

func TestAutoSaysWhyBwrapFailsAndOtherModesNeverTry(t *testing.T) {
	w := newWorld(t, with(bash("touch made")), done)
	w.sandboxRefusedByTheSystem()
	w.work()
	equal(t, "bwrap ran", w.exists("~/runs"), false)

	w.script(with(bash("touch a"), bash("touch b")), done)
	contains(t, w.run("-p", "Go", "--permission-mode", "auto").stderr, "uid map", "user namespaces")
	equal(t, "runs", w.read("~/runs"), "run\n")
	equal(t, "a command ran", w.exists("a") || w.exists("b"), false)

	w.userSettings(`{"permissionMode": "auto"}`)
	equal(t, "doctor", w.doctor(0, "--offline")["sandbox"].Status, "warn")
}
