package doctor

import (
	"fmt"

	"cc4u/internal/config"
	"cc4u/internal/permission"
	"cc4u/internal/sandbox"
)

// checkSandbox warns only a user who counts on one.
func checkSandbox(o Options, settings config.Settings) Check {
	box := sandbox.New(sandbox.Config{Dirs: []string{o.Root}, Private: []string{o.Dirs.Config, o.Dirs.State}})
	defer box.Close()
	if err := box.CheckWritable(); err != nil {
		status := Info
		if settings.PermissionMode == string(permission.Auto) {
			status = Warn
		}
		return failed("sandbox", status, fmt.Errorf("none, so auto mode asks before commands: %w", err), "use another mode")
	}
	network := "off"
	if settings.AllowsNetwork() {
		network = "on"
	}
	return Check{"sandbox", OK, fmt.Sprintf("auto mode runs commands under %s, with the network %s", box.Program(), network), ""}
}
