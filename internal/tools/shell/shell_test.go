package shell

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"cc4u/internal/output"
	"cc4u/internal/proc"
	"cc4u/internal/tool"
)

func testConfig(t testing.TB) Config {
	t.Helper()
	shell, err := proc.FindShell("")
	if err != nil || shell.PowerShell {
		t.Skip("no POSIX shell is installed")
	}
	return Config{
		Shell:   shell,
		Dir:     t.TempDir(),
		Env:     []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()},
		Outputs: output.NewStore(t.TempDir()),
	}
}

func prepare(c Config, in input) (tool.Action, error) {
	raw, err := json.Marshal(in)
	if err != nil {
		return tool.Action{}, err
	}
	return Tool(c).Prepare(tool.Call{Name: "bash", Input: raw})
}

func call(ctx context.Context, c Config, in input) (tool.Result, error) {
	action, err := prepare(c, in)
	if err != nil {
		return tool.Result{}, err
	}
	return action.Run(ctx)
}

func mustRun(t testing.TB, c Config, command string) tool.Result {
	t.Helper()
	result, err := call(t.Context(), c, input{Command: command})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestResults(t *testing.T) {
	for _, c := range []struct {
		command, want string
		isError       bool
	}{
		{"echo 坦克", "坦克\n", false},
		{"true", "(no output)", false},
		{"echo out; echo err >&2; exit 3", "exit code 3\nout\nerr\n", true},
		{"false", "exit code 1\n(no output)", true},
		{`printf 'a\377b'`, "a\uFFFDb", false},
	} {
		if got := mustRun(t, testConfig(t), c.command); got.Text != c.want || got.IsError != c.isError {
			t.Errorf("%s: got %+v, want %q", c.command, got, c.want)
		}
	}
}

func TestEveryCommandStartsInDir(t *testing.T) {
	c := testConfig(t)
	mustRun(t, c, "mkdir Assets && cd Assets")
	if got := mustRun(t, c, "ls").Text; got != "Assets\n" {
		t.Errorf("got %q", got)
	}
}

func TestEnvironment(t *testing.T) {
	c := testConfig(t)
	c.Env = append(c.Env, "MODEL_KEY=dummy", "MODEL_KEY_HINT=kept", "PAGER=less", "FORCE_COLOR=1")
	c.Secrets = []string{"MODEL_KEY"}
	got := mustRun(t, c, `echo "$MODEL_KEY,$MODEL_KEY_HINT,$PAGER,$FORCE_COLOR,$NO_COLOR"`).Text
	if want := ",kept,cat,,1\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLongOutputFitsAResultAndIsSaved(t *testing.T) {
	c := testConfig(t)
	dir := t.TempDir()
	c.Outputs = output.NewStore(dir)
	got := mustRun(t, c, "seq 100000; exit 1").Text

	if n := utf8.RuneCountInString("Error: " + got); n > output.MaxResult {
		t.Errorf("the result has %d characters", n)
	}
	path := filepath.Join(dir, "1.txt")
	if !strings.HasPrefix(got, "exit code 1\n1\n2\n") || !strings.HasSuffix(got, "\n100000\n") || !strings.Contains(got, path) {
		t.Errorf("the result lacks its head, its tail or %s", path)
	}
	if saved, err := os.ReadFile(path); strings.Count(string(saved), "\n") != 100000 {
		t.Errorf("the file is incomplete: %v", err)
	}
}

func TestBadCalls(t *testing.T) {
	for want, in := range map[string]input{
		"empty":      {Command: " \n"},
		"NUL":        {Command: "echo \x00"},
		"in seconds": {Command: "true", Timeout: 120000},
		"range":      {Command: "true", Timeout: -1},
	} {
		if _, err := prepare(testConfig(t), in); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", in, err, want)
		}
	}
}

func TestAMissingFolderIsNamed(t *testing.T) {
	c := testConfig(t)
	c.Dir = filepath.Join(c.Dir, "gone")
	if _, err := call(t.Context(), c, input{Command: "true"}); err == nil || !strings.Contains(err.Error(), c.Dir) {
		t.Errorf("got %v", err)
	}
}

func TestOnlyReadOnlyCommandsAreConcurrent(t *testing.T) {
	c := testConfig(t)
	c.IsReadOnly = func(command string) bool { return command == "ls" }
	for command, want := range map[string]bool{"ls": true, "make": false} {
		got, err := prepare(c, input{Command: command})
		if err != nil || got.Concurrent != want || got.Effect != tool.Execute || got.Command != command {
			t.Errorf("%s: got %+v, %v", command, got, err)
		}
	}
}

func TestTheSpecIsSmallAndNamesTheShell(t *testing.T) {
	spec, err := json.Marshal(Tool(Config{Shell: proc.Shell{Name: "PowerShell"}}).Spec)
	if err != nil || len(spec) >= 520 || !strings.Contains(string(spec), "PowerShell") {
		t.Errorf("got %d bytes, %v: %s", len(spec), err, spec)
	}
}

func BenchmarkTrivialCommand(b *testing.B) {
	c := testConfig(b)
	for b.Loop() {
		mustRun(b, c, "true")
	}
}
