package proc

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// install makes a system that has only the given programs.
func install(t *testing.T, onPath, elsewhere []string) (root string) {
	t.Helper()
	root = t.TempDir()
	var folders []string
	for i, program := range slices.Concat(onPath, elsewhere) {
		path := filepath.Join(root, program)
		if i < len(onPath) {
			folders = append(folders, filepath.Dir(path))
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", strings.Join(folders, string(os.PathListSeparator)))
	for _, name := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData", "UserProfile", "SystemRoot"} {
		t.Setenv(name, filepath.Join(root, name))
	}
	return root
}

func TestWindowsShell(t *testing.T) {
	const (
		wsl     = "SystemRoot/System32/bash.exe"
		builtIn = "SystemRoot/System32/WindowsPowerShell/v1.0/powershell.exe"
	)
	for _, c := range []struct {
		name            string
		onPath          []string
		want, wantShell string
	}{
		{"beside git", []string{wsl, "工具/Git/cmd/git.exe", "7/pwsh.exe"}, "工具/Git/bin/bash.exe", "Git Bash"},
		{"from inside Git Bash", []string{"Git/mingw64/bin/git.exe"}, "Git/bin/bash.exe", "Git Bash"},
		{"not on the PATH", []string{wsl}, "ProgramFiles/Git/bin/bash.exe", "Git Bash"},
		{"pwsh before powershell", []string{wsl, builtIn, "7/pwsh.exe"}, "7/pwsh.exe", "PowerShell 7"},
		{"git without bash", []string{wsl, "MinGit/cmd/git.exe"}, builtIn, "Windows PowerShell 5.1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			root := install(t, c.onPath, []string{c.want})
			want := Shell{Name: c.wantShell, Path: filepath.Join(root, c.want), PowerShell: c.wantShell != "Git Bash"}
			if got, err := windowsShell(); got != want || err != nil {
				t.Errorf("got %+v, %v; want %+v", got, err, want)
			}
		})
	}
	t.Run("only WSL", func(t *testing.T) {
		install(t, []string{wsl}, nil)
		if got, err := windowsShell(); err == nil {
			t.Errorf("got %+v", got)
		}
	})
}

func TestOverride(t *testing.T) {
	root := install(t, []string{"bin/pwsh.exe", "bin/cmd.exe"}, nil)
	want := Shell{Name: "PowerShell 7", Path: filepath.Join(root, "bin/pwsh.exe"), PowerShell: true}
	if got, err := FindShell("pwsh.exe"); got != want || err != nil {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	for name, want := range map[string]string{"cmd.exe": "not supported", "zsh": "not found"} {
		if _, err := FindShell(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}
