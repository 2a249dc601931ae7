package config

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"cc4u/internal/atomicfile"
)

// Dirs are the user's own folders.
type Dirs struct {
	Home   string
	Config string // settings and instructions
	State  string // sessions and trust; private
}

// UserDirs follows each system's convention, unless CC4U_HOME names one folder for everything.
func UserDirs() (Dirs, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return Dirs{}, fmt.Errorf("finding the home folder: %w", err)
	}
	if root := os.Getenv("CC4U_HOME"); root != "" {
		root, err = filepath.Abs(root)
		return Dirs{Home: home, Config: root, State: filepath.Join(root, "state")}, err
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return Dirs{}, fmt.Errorf("finding the folder for settings: %w", err)
	}
	dirs := Dirs{Home: home, Config: filepath.Join(config, "cc4u")}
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

// Models is the folder of downloaded models.
func (d Dirs) Models() string { return filepath.Join(d.State, "models") }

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
