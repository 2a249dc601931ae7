// Package local runs a model on the user's own computer: it fetches the weights, and starts and stops llama-server.
package local

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
)

const programName = "llama-server"

// FindProgram returns the full path of llama-server: the configured one, or else the one on the PATH.
func FindProgram(configured string) (string, error) {
	if configured != "" {
		path, err := exec.LookPath(configured)
		if err != nil {
			return "", fmt.Errorf("%s cannot be run (%w); correct providers.local.program in the settings", programName, err)
		}
		return filepath.Abs(path)
	}
	path, err := exec.LookPath(programName)
	if err != nil {
		return "", fmt.Errorf("a local model needs %s, which is not on the PATH; install it with %s", programName, installAdvice(runtime.GOOS))
	}
	return path, nil
}

func installAdvice(system string) string {
	switch system {
	case "windows":
		return "`winget install llama.cpp`, then open a new terminal"
	case "darwin":
		return "`brew install llama.cpp`"
	}
	return "`brew install llama.cpp` or `conda install -c conda-forge llama.cpp`, or from https://github.com/ggml-org/llama.cpp/releases"
}
