package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// ProjectDir is the folder in a workspace that holds cc4u's own files.
const ProjectDir = ".cc4u"

// TasksDir is the folder of a workspace's task board.
func TasksDir(root string) string { return filepath.Join(root, ProjectDir, "tasks") }

// Load merges the user's settings file and the project's. The warning tells what was left out for lack of trust.
func Load(dirs Dirs, root string) (settings Settings, warning string, err error) {
	user, err := readSettings(dirs.SettingsPath())
	if err != nil {
		return Settings{}, "", err
	}
	project, err := readSettings(filepath.Join(root, ProjectDir, "settings.json"))
	if err != nil {
		return Settings{}, "", err
	}
	settings = dirs.withLogin(user).over(defaults())
	if !dirs.Trusts(root) {
		var ignored []string
		project, ignored = project.harmless(settings)
		if isModelFile(project.Model) { // llama-server would parse a stranger's file, and run its chat template
			project.Model, ignored = "", append(ignored, "model")
		}
		if len(ignored) > 0 {
			warning = fmt.Sprintf("ignoring %s in %s/settings.json, because this folder is not trusted; read the file, then pass --trust once",
				strings.Join(ignored, ", "), ProjectDir)
		}
	}
	return project.over(settings), warning, nil
}

// With lays what a resumed session used, then the environment, then the flags over the files' settings.
func (s Settings) With(resumed, flags Settings) (Settings, error) {
	env := Settings{
		Provider: os.Getenv("CC4U_PROVIDER"), Model: os.Getenv("CC4U_MODEL"), Effort: os.Getenv("CC4U_EFFORT"),
		UnityEditor: os.Getenv("CC4U_UNITY_EDITOR"),
	}
	if err := env.Validate(); err != nil {
		return Settings{}, fmt.Errorf("CC4U_EFFORT: %w", err)
	}
	s = env.over(resumed.over(s))
	if s.Provider == anthropic && env.Model == "" {
		s = Settings{Model: variable("ANTHROPIC_MODEL")}.over(s)
	}
	return flags.over(s), nil
}
