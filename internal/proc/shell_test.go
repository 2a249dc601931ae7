package proc

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

func run(t *testing.T, shell Shell, script string) (Exit, string) {
	t.Helper()
	env := []string{"HOME=" + t.TempDir(), "TERM=dumb", "NO_COLOR=1", "POWERSHELL_TELEMETRY_OPTOUT=1"}
	for _, name := range []string{"PATH", "PATHEXT", "DOTNET_ROOT"} {
		env = append(env, name+"="+os.Getenv(name))
	}
	var out bytes.Buffer
	exit := must(must(Start(shell.Command(script, t.TempDir(), env), &out)).Wait(t.Context()))
	return exit, strings.ReplaceAll(out.String(), "\r\n", "\n")
}

type scriptCase struct {
	name, script string
	code         int
	prints       string
}

func runCases(t *testing.T, shell Shell, cases []scriptCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if exit, out := run(t, shell, c.script); exit.Code != c.code || !strings.Contains(out, c.prints) {
				t.Errorf("got %v and %q, want %d and %q", exit, out, c.code, c.prints)
			}
		})
	}
}

func TestPOSIXShells(t *testing.T) {
	shell := must(FindShell(""))
	if shell.PowerShell {
		t.Skip("Git Bash is not installed")
	}
	cases := []scriptCase{
		{"quoting", `printf '%s\n' 'a  "b" \\c\ $d * 坦克'`, 0, `a  "b" \\c\ $d * 坦克` + "\n"},
		{"lines", "cat <<'END'\none\ntwo\nEND\n# a comment", 0, "one\ntwo\n"},
		{"exit code", "(exit 7)", 7, ""},
		{"order", "echo 1; echo 2 >&2; echo 3", 0, "1\n2\n3\n"},
		{"no input", "cat; echo done", 0, "done\n"},
		{"a leading dash is no option", "--version", 127, "not found"},
		{"the script leaves the environment", `echo "[$CC4U_SCRIPT]"`, 0, "[]\n"},
	}
	t.Run("directly", func(t *testing.T) { runCases(t, shell, cases) })
	t.Run("as Git Bash", func(t *testing.T) { runCases(t, Shell{Name: gitBashName, Path: shell.Path}, cases) })
}

func TestPowerShell(t *testing.T) {
	path, ok := firstProgram("pwsh", "powershell")
	if !ok {
		t.Skip("PowerShell is not installed")
	}
	const failingProgram = "git --no-such-option"
	runCases(t, must(FindShell(path)), []scriptCase{
		{"quoting", `'a  "b" \\c\ $d 坦克' # a comment`, 0, `a  "b" \\c\ $d 坦克` + "\n"},
		{"exit", "'bye'; exit 7", 7, "bye\n"},
		{"a program's exit code", failingProgram, 129, "--no-such-option"},
		{"the last statement decides", failingProgram + "\n'fine'", 0, "fine\n"},
		{"a failing cmdlet", "Get-Item no-such-file", 1, "no-such-file"},
		{"an unknown command", "no-such-command", 1, "no-such-command"},
		{"throw", "throw 'broken'", 1, "broken"},
		{"a syntax error", "if (", 1, "if ("},
		{"a UTF-8 source", "[IO.File]::WriteAllText(\"$PWD/a.cs\", '// 坦克'); Get-Content a.cs | Set-Content b.cs; Select-String 坦克 b.cs", 0, "1:// 坦克"},
		{"a table", "[pscustomobject]@{Name = 'tank'}", 0, "tank\n"},
		{"the script leaves the environment", `"[$env:CC4U_SCRIPT]"`, 0, "[]\n"},
	})
}

func TestThePowerShellLauncherNeedsNoEscaping(t *testing.T) {
	if launcher := oneLine(powerShellLauncher); strings.ContainsAny(launcher, "\"\\#\r\n") {
		t.Errorf("got %q", launcher)
	}
}
