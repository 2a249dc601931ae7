//go:build linux || darwin

package sandbox

import (
	"os"
	"os/exec"
)

// dotnetLocks is where .NET keeps named mutexes, whatever TMPDIR says. NuGet takes one in every build.
const dotnetLocks = "/tmp/.dotnet"

// hasDotnetLocks makes the folder, or one in it, as dotnet would have. They are gone after each boot,
// and dotnet makes them by way of another folder in /tmp, which the sandbox forbids.
func hasDotnetLocks(dir string) bool {
	if !exists(dir) {
		if _, err := exec.LookPath("dotnet"); err == nil && os.Mkdir(dir, 0o777) == nil {
			_ = os.Chmod(dir, os.ModeSticky|0o777) // for the other users
		}
	}
	return isFolder(dir)
}
