package proc

import (
	_ "embed"
	"os"
	"os/exec"
	"strings"
)

// Shell is a program that runs commands.
type Shell struct {
	Name       string // for the model: "bash", "sh", "Git Bash", "PowerShell 7", "Windows PowerShell 5.1"
	Path       string
	PowerShell bool // otherwise its syntax is POSIX
}

const (
	gitBashName           = "Git Bash"
	powerShellName        = "PowerShell 7"
	windowsPowerShellName = "Windows PowerShell 5.1"
)

// IsGitBash reports whether the shell is bash on Windows.
func (s Shell) IsGitBash() bool { return s.Name == gitBashName }

// Describe is the name, with what a model that is used to another version gets wrong.
func (s Shell) Describe() string {
	if s.Name == windowsPowerShellName {
		return s.Name + " (no && or ||; > and Set-Content add a BOM, so write files with the file tools)"
	}
	return s.Name
}

// Tmp returns the folder that the shell calls /tmp, or "" if the system calls it that too.
func (s Shell) Tmp() string {
	if s.IsGitBash() {
		return os.TempDir()
	}
	return ""
}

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
	case s.IsGitBash():
		cmd.Args = append(cmd.Args, "-c", gitBashLauncher)
		cmd.Env = append(cmd.Env, scriptVariable+"="+script)
	default:
		cmd.Args = append(cmd.Args, "-c", "--", script)
	}
	return cmd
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
