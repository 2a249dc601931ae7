// Package prompt words what the model is told before the user speaks.
//
// The system prompt hardly varies between sessions, so that it stays cached.
// Whatever can change, such as the date or the mode, is a note in the conversation.
package prompt

import (
	_ "embed"
	"fmt"
	"runtime"
	"strings"
	"time"

	"cc4u/internal/permission"
)

//go:embed system.md
var system string

//go:embed unity.md
var unity string

// System returns the system prompt.
func System(inUnityProject bool) string {
	if inUnityProject {
		return system + "\n" + strings.TrimSpace(unity)
	}
	return strings.TrimSpace(system)
}

// Environment describes where the agent is. The first of dirs is the workspace's root.
func Environment(dirs []string, shell string, now time.Time) string {
	text := fmt.Sprintf("Workspace: %s\nSystem: %s\nShell of the bash tool: %s\nDate: %s", dirs[0], runtime.GOOS, shell, now.Format(time.DateOnly))
	return text + furtherFolders(dirs)
}

func furtherFolders(dirs []string) string {
	if len(dirs) < 2 {
		return ""
	}
	return "\nFurther folders: " + strings.Join(dirs[1:], ", ")
}

// NoBuild spares the model a call that can only answer "unknown".
const NoBuild = "Unity has not compiled the project on this machine, so unity_compile can't check scripts yet: say that yours were not compiled."

// Unattended follows Mode where a call that needs approval is denied.
const Unattended = " Nobody can give approval in this run."

// Sandbox takes the place of Mode for auto mode with a sandbox.
// It explains the parameter outside, which the schema of an older session lacks.
func Sandbox(hasNetwork bool) string {
	network := "no network"
	if hasNetwork {
		network = "the network"
	}
	return "Permission mode: auto. You may change files and run commands. Commands run in a sandbox, with " + network + ". " +
		"They can change only the workspace and $TMPDIR (not /tmp), and there not Git's hooks and config, .mcp.json, .cc4u or .claude, " +
		`which may show as empty folders. If the sandbox blocks a command that the task needs, call bash again with "outside": true, which asks the user.`
}

// ReadOnlySandbox tells a read-only sub-agent what it may do in auto mode.
const ReadOnlySandbox = "You may run any command. Commands run in a sandbox with no network, and can change only $TMPDIR."

// Mode says what the permission mode means for the model.
func Mode(mode permission.Mode) string {
	switch mode {
	case permission.Plan:
		return "Permission mode: plan. Change nothing: investigate with read-only calls, then answer with a plan."
	case permission.Ask:
		return "Permission mode: ask. Changes to files, and commands that are not read-only, need the user's approval."
	case permission.AcceptEdits:
		return "Permission mode: accept-edits. You may change files; commands that are not read-only need the user's approval."
	case permission.Auto:
		return "Permission mode: auto, with no sandbox on this machine. You may change files; commands that are not read-only need the user's approval."
	default:
		return fmt.Sprintf("Permission mode: %s. You may change files and run commands.", mode)
	}
}
