package config

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"cc4u/internal/atomicfile"
	"cc4u/internal/inventory"
)

// Dirs are the user's own folders.
type Dirs struct {
	Home   string
	Config string // settings and instructions
	Claude string // Claude Code's settings, instructions and commands
	State  string // sessions and trust; private
}

// UserDirs follows each system's convention, unless CC4U_HOME names one folder for everything.
func UserDirs() (Dirs, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return Dirs{}, fmt.Errorf("finding the home folder: %w", err)
	}
	claude, err := filepath.Abs(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ClaudeDir)))
	if err != nil {
		return Dirs{}, err
	}
	if root := os.Getenv("CC4U_HOME"); root != "" {
		root, err = filepath.Abs(root)
		return Dirs{Home: home, Claude: claude, Config: root, State: filepath.Join(root, "state")}, err
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return Dirs{}, fmt.Errorf("finding the folder for settings: %w", err)
	}
	dirs := Dirs{Home: home, Claude: claude, Config: filepath.Join(config, "cc4u")}
	switch runtime.GOOS {
	case "windows": // not the roaming profile, which is copied to a server
		dirs.State = filepath.Join(cmp.Or(os.Getenv("LOCALAPPDATA"), filepath.Join(home, "AppData", "Local")), "cc4u")
	case "darwin":
		dirs.State = filepath.Join(dirs.Config, "state")
	default:
		dirs.State = filepath.Join(cmp.Or(os.Getenv("XDG_STATE_HOME"), filepath.Join(home, ".local", "state")), "cc4u")
	}
	return dirs, nil
}

// SettingsPath is the user's settings file.
func (d Dirs) SettingsPath() string { return filepath.Join(d.Config, "settings.json") }

// Sessions is the folder of the session store.
func (d Dirs) Sessions() string { return filepath.Join(d.State, "sessions") }

// CrashLog collects the reports of crashes.
func (d Dirs) CrashLog() string { return filepath.Join(d.State, "crash.log") }

// Models is the folder of downloaded models.
func (d Dirs) Models() string { return filepath.Join(d.State, "models") }

// Places names the files of a workspace and of the user for people.
func (d Dirs) Places(root string) inventory.Places { return inventory.Places{Root: root, Home: d.Home} }

// Repository returns the top of the repository that a folder is in, or else the folder.
func Repository(folder string) string {
	for dir := folder; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return folder
		}
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func sameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// writePrivate stores value as JSON that only the user can read.
func writePrivate(path string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, data, 0o600)
}
