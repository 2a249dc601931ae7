package proc

import (
	_ "embed"
	"io"
	"os/exec"
	"runtime"
	"strings"
)

// Shell is a program that runs commands.
type Shell struct {
	Name       string // for the model: "bash", "sh", "Git Bash", "PowerShell"
	Path       string
	PowerShell bool // otherwise its syntax is POSIX
}

const (
	gitBashName    = "Git Bash"
	powerShellName = "PowerShell"
)

// scriptVariable carries the script to the Windows shells. Each splits its command line by rules
// of its own, which eat quotes and backslashes; the environment arrives as it was sent.
const scriptVariable = "CC4U_SCRIPT"

const gitBashLauncher = `eval "unset ` + scriptVariable + `; $` + scriptVariable + `"`

//go:embed launcher.ps1
var powerShellLauncher string

// Command returns a command that runs script in dir, with env as its whole environment.
// The shell reads no profile.
func (s Shell) Command(script, dir string, env []string) *exec.Cmd {
	cmd := exec.Command(s.Path)
	cmd.Dir = dir
	cmd.Env = append([]string{}, env...) // never nil, which would mean our own environment
	switch {
	case s.PowerShell:
		cmd.Args = append(cmd.Args, "-NoProfile", "-NonInteractive", "-Command", oneLine(powerShellLauncher))
		cmd.Env = append(cmd.Env, scriptVariable+"="+script)
	case s.Name == gitBashName:
		cmd.Args = append(cmd.Args, "-c", gitBashLauncher)
		cmd.Env = append(cmd.Env, scriptVariable+"="+script)
	default:
		cmd.Args = append(cmd.Args, "-c", "--", script)
	}
	return cmd
}

// awaitWatchdog holds a script back until its process is watched. If cc4u is killed first, the input ends with no line.
const awaitWatchdog = "read -r _ || exit; exec </dev/null; "

// Start is Command and Start, with no instant at which a kill of cc4u would leave the script running.
func (s Shell) Start(script, dir string, env []string, out io.Writer) (*Tree, error) {
	if s.PowerShell || runtime.GOOS == "windows" {
		return Start(s.Command(script, dir, env), out)
	}
	cmd := s.Command(awaitWatchdog+script, dir, env)
	gate, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	defer gate.Close()
	tree, err := Start(cmd, out)
	_, _ = io.WriteString(gate, "\n") // fails only if there is no shell, or no more
	return tree, err
}

// oneLine joins a script of one statement a line, without its comments.
func oneLine(script string) string {
	var statements []string
	for line := range strings.Lines(script) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
			statements = append(statements, line)
		}
	}
	return strings.Join(statements, "; ")
}
