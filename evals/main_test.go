package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	_ "cc4u/internal/cli" // so that a change to the product voids cached results
	"cc4u/internal/llm/llmtest"
)

var binary string

// asCommand makes the test binary act as the evals command, so that each run can have an environment of its own.
const asCommand = "CC4U_EVALS_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
		return
	}
	code := 1
	err := withTemporaryHome(func(h home) (err error) {
		if binary, err = h.binary(context.Background(), os.Getenv("CC4U_BINARY")); err == nil {
			code = m.Run()
		}
		return err
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(code)
}

// bench is a user, a model and an output folder, with nothing of this machine but its PATH.
type bench struct {
	t         *testing.T
	model     *llmtest.Server
	home, out string
	env       []string
	stdin     string
}

func newBench(t *testing.T, script llmtest.Script) *bench {
	b := &bench{t: t, model: llmtest.Start(t, script), home: t.TempDir(), out: filepath.Join(t.TempDir(), "my 结果")}
	b.env = []string{
		asCommand + "=1", "GORACE=atexit_sleep_ms=0", "HOME=" + b.home, "USERPROFILE=" + b.home,
		"ANTHROPIC_BASE_URL=" + b.model.URL, "ANTHROPIC_API_KEY=dummy-key",
	}
	for _, name := range []string{"PATH", "SystemRoot", "PATHEXT", "ProgramFiles", "TEMP"} {
		b.env = append(b.env, name+"="+os.Getenv(name))
	}
	return b
}

func (b *bench) command(args ...string) (*exec.Cmd, *bytes.Buffer) {
	self, err := os.Executable()
	must(b.t, err)
	var out bytes.Buffer
	cmd := exec.CommandContext(b.t.Context(), self, append([]string{"--tasks=tasks", "--binary=" + binary}, args...)...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = b.env, strings.NewReader(b.stdin), &out, &out
	return cmd, &out
}

// exits runs the command, requires the status, and returns all that it printed.
func (b *bench) exits(status int, args ...string) string {
	b.t.Helper()
	cmd, out := b.command(args...)
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		b.t.Fatalf("evals %q: %v, want status %d\n%s", args, err, status, out)
	}
	return out.String()
}

func (b *bench) mustRun(args ...string) string {
	b.t.Helper()
	return b.exits(0, append([]string{"--out", b.out}, args...)...)
}

func (b *bench) failsToRun(args ...string) string {
	b.t.Helper()
	return b.exits(1, append([]string{"--out", b.out}, args...)...)
}

func (b *bench) finished() map[string]result {
	b.t.Helper()
	r, err := openResults(b.out)
	must(b.t, err)
	return r.finished
}

func (b *bench) result(name string) result {
	b.t.Helper()
	done, ok := b.finished()[name]
	if !ok {
		b.t.Fatalf("%s has no result", name)
	}
	return done
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
