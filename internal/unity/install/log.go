package install

import (
	"os"
	"path/filepath"
	"runtime"
)

// ProjectLog is where the Editor logs from Unity 6000.5 on.
func ProjectLog(projectRoot string) string { return filepath.Join(projectRoot, "Logs", "Editor.log") }

// SharedLog is where earlier Editors log, whichever project they have open.
func SharedLog() string {
	home, _ := os.UserHomeDir()
	switch runtime.GOOS {
	case "windows":
		return filepath.Join(os.Getenv("LOCALAPPDATA"), "Unity", "Editor", "Editor.log")
	case "darwin":
		return filepath.Join(home, "Library", "Logs", "Unity", "Editor.log")
	}
	config, _ := os.UserConfigDir()
	return filepath.Join(config, "unity3d", "Editor.log")
}
