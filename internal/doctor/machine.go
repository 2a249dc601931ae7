package doctor

import (
	"errors"
	"os/exec"
	"runtime"

	"cc4u/internal/config"
	"cc4u/internal/proc"
)

func checkSettings(o Options) (config.Settings, Check) {
	settings, warning, err := config.Load(o.Dirs, o.Root)
	if err == nil {
		settings, err = settings.With(config.Settings{}, o.Flags)
	}
	switch {
	case err != nil:
		return settings, Check{"settings", Fail, err.Error(), "correct that, and run cc4u doctor again to check the provider and shell"}
	case warning != "":
		return settings, failed("settings", Warn, errors.New(warning), "pass --trust once")
	}
	return settings, Check{"settings", OK, "no mistakes; your own go in " + o.Dirs.SettingsPath(), ""}
}

func checkTrust(o Options) Check {
	if o.Dirs.Trusts(o.Root) {
		return Check{"trust", OK, o.Root + " is trusted", ""}
	}
	return Check{"trust", Info, o.Root + " is not trusted, so its own settings cannot widen permissions", ""}
}

func checkShell(settings config.Settings) Check {
	shell, err := proc.FindShell(settings.Shell)
	if err != nil {
		return failed("shell", Fail, err, `give a shell's path as "shell" in the settings`)
	}
	return Check{"shell", OK, shell.Name + " at " + shell.Path, ""}
}

func checkGit() Check {
	path, err := exec.LookPath("git")
	if err == nil {
		return Check{"git", OK, path, ""}
	}
	fix := "install git with your package manager"
	switch runtime.GOOS {
	case "windows":
		fix = "run: winget install Git.Git"
	case "darwin":
		fix = "run: xcode-select --install"
	}
	return Check{"git", Warn, "not on the PATH, so diff and check cannot compare with a revision", fix}
}
