package sandbox

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
)

// environment gives build tools caches in the temporary folder, since they fail on a read-only home.
// The user's own caches can't be made writable: what a command put there would later run outside the sandbox.
func environment(temp string) ([]string, error) {
	dotnetHome := filepath.Join(temp, "dotnet-home")
	env := []string{
		"TMPDIR=" + temp, "TMP=" + temp, "TEMP=" + temp,
		"GOCACHE=" + filepath.Join(temp, "go-build"),
		"npm_config_cache=" + filepath.Join(temp, "npm-cache"),
		"DOTNET_CLI_HOME=" + dotnetHome,
		"DOTNET_NOLOGO=true", "DOTNET_GENERATE_ASPNET_CERTIFICATE=false", // each session looks like its first run
		"UseSharedCompilation=false", // or dotnet build waits 20 s for its compiler server's Unix socket
		"DOTNET_PROCESSOR_COUNT=1",   // or a build of several projects fails, with no error, for want of sockets to its workers
	}
	if runtime.GOOS == "darwin" {
		path, err := installMktemp(temp)
		if err != nil {
			return nil, err
		}
		env = append(env, path)
	}

	// NuGet follows DOTNET_CLI_HOME, and must still find the user's packages and feeds.
	nuget := filepath.Join(cmp.Or(os.Getenv("DOTNET_CLI_HOME"), os.Getenv("HOME")), ".nuget")
	if packages := filepath.Join(nuget, "packages"); exists(packages) {
		env = append(env, "NUGET_FALLBACK_PACKAGES="+cmp.Or(os.Getenv("NUGET_FALLBACK_PACKAGES"), packages))
	}
	feeds := filepath.Join(nuget, "NuGet")
	if !exists(feeds) {
		return env, nil
	}
	if err := os.MkdirAll(filepath.Join(dotnetHome, ".nuget"), 0o700); err != nil {
		return nil, err
	}
	return env, os.Symlink(feeds, filepath.Join(dotnetHome, ".nuget", "NuGet"))
}
