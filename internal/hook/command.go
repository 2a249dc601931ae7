package hook

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"cc4u/internal/proc"
	"cc4u/internal/textfile"
)

const (
	projectVariable = "CLAUDE_PROJECT_DIR"
	maxOutputBytes  = 16 << 20    // an updatedInput may hold a whole file
	pipeGrace       = time.Second // for standard output, which what a hook leaves running may hold open
)

// execute runs a hook outside the sandbox. What it leaves running goes on, such as a sound that it plays.
func (r *Runner) execute(ctx context.Context, h Hook, in Input) printed {
	ctx, cancel := context.WithTimeoutCause(ctx, h.timeout(), fmt.Errorf("it was killed after %v", h.timeout()))
	defer cancel()
	cmd, err := r.command(h)
	if err != nil {
		return printed{err: err}
	}
	input := encode(in)
	if runtime.GOOS == "windows" {
		input = inASCII(input)
	}
	var stdout, stderr capped
	cmd.Stdin, cmd.Stdout, cmd.WaitDelay = bytes.NewReader(input), &stdout, pipeGrace
	tree, err := proc.Start(cmd, &stderr)
	if err != nil {
		return printed{err: err}
	}
	exit, err := tree.WaitAndRelease(ctx)
	if err != nil {
		return printed{err: err}
	}
	return printed{stdout: stdout.text(), stderr: stderr.text(), code: exit.Code}
}

func (r *Runner) command(h Hook) (*exec.Cmd, error) {
	root := filepath.ToSlash(r.Root) // Git Bash would take a backslash for an escape
	env := slices.Concat(r.Env, []string{projectVariable + "=" + root, "PYTHONIOENCODING=utf-8"})
	if h.Event == SessionStart && r.EnvFile != "" {
		env = append(env, "CLAUDE_ENV_FILE="+filepath.ToSlash(r.EnvFile))
	}
	if h.Args != nil {
		words := append([]string{h.Command}, h.Args...)
		for i, word := range words {
			words[i] = strings.ReplaceAll(word, "${"+projectVariable+"}", root)
		}
		cmd, err := proc.Program(words[0], words[1:], r.Root)
		if err == nil {
			cmd.Env = env
		}
		return cmd, err
	}
	shell, err := findShell(h.Shell)
	script := h.Command
	if shell.PowerShell {
		own := "${env:" + projectVariable + "}"
		script = strings.NewReplacer("${"+projectVariable+"}", own, "$"+projectVariable, own).Replace(script)
	}
	return shell.Command(script, r.Root, env), err
}

// findShell passes over the shell of the user's settings: a project's hooks are written for all who work on it.
func findShell(wanted string) (proc.Shell, error) {
	if wanted != "powershell" {
		return proc.FindShell("")
	}
	if shell, err := proc.FindShell("pwsh"); err == nil || runtime.GOOS != "windows" {
		return shell, err
	}
	return proc.FindShell("powershell")
}

// capped keeps the start of what is written to it.
type capped struct{ kept []byte }

func (c *capped) Write(p []byte) (int, error) {
	c.kept = append(c.kept, p[:min(len(p), maxOutputBytes-len(c.kept))]...)
	return len(p), nil
}

// text knows the code pages, byte order marks and line endings that Windows programs print.
func (c *capped) text() string {
	text := textfile.String(c.kept)
	if !utf8.Valid(c.kept) && !bytes.HasPrefix(c.kept, []byte("\xff\xfe")) {
		text = strings.ToValidUTF8(string(proc.InUTF8(c.kept)), "\uFFFD")
	}
	return strings.TrimSpace(text)
}
