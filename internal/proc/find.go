package proc

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// FindShell returns the shell that override names, by path or by name, or else the system's best.
// It starts no process.
func FindShell(override string) (Shell, error) {
	switch {
	case override != "":
		return namedShell(override)
	case runtime.GOOS == "windows":
		return windowsShell()
	default:
		return unixShell()
	}
}

// unixShell ignores $SHELL: models write bash, whatever the user types in.
func unixShell() (Shell, error) {
	if path, ok := firstProgram("bash", "/bin/bash"); ok {
		return Shell{Name: "bash", Path: path}, nil
	}
	if path, ok := firstProgram("sh", "/bin/sh"); ok {
		return Shell{Name: "sh", Path: path}, nil
	}
	return Shell{}, errors.New("found neither bash nor sh; put one on the PATH")
}

// windowsShell never looks for bash on the PATH: that one is WSL's, and runs in another system.
func windowsShell() (Shell, error) {
	if path, ok := firstProgram(gitBashPaths()...); ok {
		return Shell{Name: gitBashName, Path: path}, nil
	}
	builtIn := under("SystemRoot", "System32/WindowsPowerShell/v1.0/powershell.exe")
	if path, ok := firstProgram("pwsh.exe", "powershell.exe", builtIn); ok {
		return powerShell(path), nil
	}
	return Shell{}, errors.New("found neither Git Bash nor PowerShell; install Git for Windows")
}

// gitBashPaths names bin\bash.exe rather than usr\bin\bash.exe, since only it puts the Unix tools on the PATH.
func gitBashPaths() []string {
	var paths []string
	if git, ok := firstProgram("git.exe"); ok {
		dir := filepath.Dir(git) // Git\cmd, Git\bin or Git\mingw64\bin
		paths = append(paths, filepath.Join(dir, "../bin/bash.exe"), filepath.Join(dir, "../../bin/bash.exe"))
	}
	return append(paths,
		under("ProgramFiles", "Git/bin/bash.exe"),
		under("ProgramFiles(x86)", "Git/bin/bash.exe"),
		under("LocalAppData", "Programs/Git/bin/bash.exe"),
		under("UserProfile", "scoop/apps/git/current/bin/bash.exe"),
	)
}

// namedShell refuses shells of other syntaxes, whose commands the permission rules would misread.
func namedShell(name string) (Shell, error) {
	path, ok := firstProgram(name)
	if !ok {
		return Shell{}, fmt.Errorf("the shell %s was not found; give its full path", name)
	}
	switch base := programName(path); base {
	case "pwsh", "powershell":
		return powerShell(path), nil
	case "bash", "sh", "dash", "ash", "ksh", "zsh":
		if runtime.GOOS != "windows" {
			return Shell{Name: base, Path: path}, nil
		}
		if isWSL(path) {
			return Shell{}, fmt.Errorf(`the shell %s is WSL's; give the full path of Git's bin\bash.exe`, path)
		}
		return Shell{Name: gitBashName, Path: path}, nil
	default:
		return Shell{}, fmt.Errorf("the shell %s is not supported; use bash, sh, zsh or PowerShell", name)
	}
}

// powerShell needs no process to tell the version: the program was renamed after 5.1, the last that Windows ships.
func powerShell(path string) Shell {
	if programName(path) == "powershell" && strings.EqualFold(filepath.Ext(path), ".exe") {
		return Shell{Name: windowsPowerShellName, Path: path, PowerShell: true}
	}
	return Shell{Name: powerShellName, Path: path, PowerShell: true}
}

func programName(path string) string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
}

func isWSL(path string) bool {
	folder := filepath.Base(filepath.Dir(path))
	return strings.EqualFold(folder, "System32") || strings.EqualFold(folder, "WindowsApps")
}

// under returns a path in the folder that a variable names, or "" if it isn't set.
func under(variable, path string) string {
	if dir := os.Getenv(variable); dir != "" {
		return filepath.Join(dir, path)
	}
	return ""
}

// firstProgram returns an absolute path, since commands run in another folder than ours.
func firstProgram(candidates ...string) (string, bool) {
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			path, err = filepath.Abs(path)
			return path, err == nil
		}
	}
	return "", false
}
