package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/llm/llmtest"
)

// Short names for writing scripts.
type (
	request = llmtest.Request
	reply   = llmtest.Reply
	input   = map[string]any
)

var (
	with  = llmtest.With
	say   = llmtest.Say
	think = llmtest.Think
	call  = llmtest.Call
	done  = with(say("done"))
)

func bash(command string) llmtest.Part { return call("bash", input{"command": command}) }
func read(path string) llmtest.Part    { return call("read", input{"path": path}) }

func write(path, content string) llmtest.Part {
	return call("write", input{"path": path, "content": content})
}

func edit(path, old, replacement string) llmtest.Part {
	return call("edit", input{"path": path, "old": old, "new": replacement})
}

// world is a project, a home folder and a model, with nothing of this machine but its PATH.
type world struct {
	t     testing.TB
	dir   string
	home  string
	env   map[string]string
	stdin string
	model *llmtest.Server
}

// newWorld makes the test parallel. The model gives the replies in order.
func newWorld(t testing.TB, replies ...reply) *world {
	if t, ok := t.(*testing.T); ok {
		t.Parallel()
	}
	return serialWorld(t, replies...)
}

func serialWorld(t testing.TB, replies ...reply) *world {
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	w := &world{t: t, dir: filepath.Join(root, "my 游戏"), home: filepath.Join(root, "home"), model: llmtest.Start(t, llmtest.Steps(replies...))}
	must(t, os.Mkdir(w.dir, 0o755))
	must(t, os.Mkdir(w.home, 0o755))
	w.env = map[string]string{
		"HOME": w.home, "USERPROFILE": w.home, "CC4U_HOME": filepath.Join(w.home, "cc4u"),
		"ANTHROPIC_BASE_URL": w.model.URL, "ANTHROPIC_API_KEY": "dummy-key",
		"GORACE": "atexit_sleep_ms=0",
	}
	for _, name := range []string{"PATH", "SystemRoot", "PATHEXT", "ProgramFiles"} {
		w.env[name] = os.Getenv(name)
	}
	return w
}

func (w *world) script(replies ...reply) { w.model.SetScript(llmtest.Steps(replies...)) }

// path is relative to the project, or with "~/" to the home folder.
func (w *world) path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(w.home, rest)
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(w.dir, name)
}

func (w *world) write(name, content string) {
	w.t.Helper()
	must(w.t, os.MkdirAll(filepath.Dir(w.path(name)), 0o755))
	must(w.t, os.WriteFile(w.path(name), []byte(content), 0o644))
}

func (w *world) read(name string) string {
	w.t.Helper()
	data, err := os.ReadFile(w.path(name))
	must(w.t, err)
	return string(data)
}

func (w *world) exists(name string) bool {
	_, err := os.Lstat(w.path(name))
	return err == nil
}

func (w *world) userSettings(text string) { w.write("~/cc4u/settings.json", text) }

// sessionFiles finds a file of that name in every session.
func (w *world) sessionFiles(name string) []string {
	paths, err := filepath.Glob(w.path("~/cc4u/state/sessions/*/*/" + name))
	must(w.t, err)
	return paths
}

func (w *world) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(w.t.Context(), binary, args...)
	cmd.Dir, cmd.Env = w.dir, []string{}
	for name, value := range w.env {
		if value != "" {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	if w.stdin != "" {
		cmd.Stdin = strings.NewReader(w.stdin)
	}
	return cmd
}

type result struct{ stdout, stderr string }

// exits runs cc4u and requires the status.
func (w *world) exits(status int, args ...string) result {
	w.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := w.command(args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		w.t.Fatalf("cc4u %q: %v, want status %d\n%s%s", args, err, status, &stdout, &stderr)
	}
	return result{stdout.String(), stderr.String()}
}

func (w *world) run(args ...string) result {
	w.t.Helper()
	return w.exits(0, args...)
}

// work runs a prompt with nothing to approve, and returns the tool results that the model last saw.
func (w *world) work(args ...string) []string {
	w.t.Helper()
	w.run(append([]string{"-p", "Do the work.", "--permission-mode", "bypass"}, args...)...)
	return w.model.Last().Results()
}

// process is a running cc4u whose event stream the test follows.
type process struct {
	t      testing.TB
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *bufio.Reader
}

func (w *world) start(args ...string) *process {
	w.t.Helper()
	p := w.startInteractive(args...)
	must(w.t, p.stdin.Close())
	return p
}

// startInteractive leaves standard input open.
func (w *world) startInteractive(args ...string) *process {
	w.t.Helper()
	cmd := w.command(append(args, "--output-format", "stream-json")...)
	stdin, err := cmd.StdinPipe()
	must(w.t, err)
	stdout, err := cmd.StdoutPipe()
	must(w.t, err)
	must(w.t, cmd.Start())
	return &process{w.t, cmd, stdin, bufio.NewReader(stdout)}
}

// await reads up to the next event of a type.
func (p *process) await(kind agent.EventType) agent.Event {
	p.t.Helper()
	for {
		line, err := p.stdout.ReadString('\n')
		if err != nil {
			p.t.Fatalf("waiting for a %s event: %v", kind, err)
		}
		if event := decode[agent.Event](p.t, line); event.Type == kind {
			return event
		}
	}
}

// wait returns the exit status.
func (p *process) wait() int {
	_, _ = io.Copy(io.Discard, p.stdout)
	_ = p.cmd.Wait()
	return p.cmd.ProcessState.ExitCode()
}

func (p *process) kill() {
	must(p.t, p.cmd.Process.Kill())
	p.wait()
}

func events(t testing.TB, stream string, kind agent.EventType) []agent.Event {
	var found []agent.Event
	for line := range strings.Lines(stream) {
		if event := decode[agent.Event](t, line); event.Type == kind {
			found = append(found, event)
		}
	}
	return found
}

func decode[T any](t testing.TB, text string) T {
	t.Helper()
	var value T
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	return value
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %#v, want %#v", what, got, want)
	}
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%.4000s", part, text)
		}
	}
}

func lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q should not be in:\n%.4000s", part, text)
		}
	}
}
