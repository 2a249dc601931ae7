//go:build !linux && !darwin

package sandbox

import (
	"errors"
	"os"
	"os/exec"
)

const probeAdvice = ""

var errUnsupported = errors.New("cc4u has no sandbox for this system; on Windows, install WSL 2 (wsl --install), " +
	"and in it the package bubblewrap and the Linux build of cc4u")

func findProgram([]string) (string, error) { return "", errUnsupported }

func confine(string, *exec.Cmd, layout) (*exec.Cmd, func() []string, error) {
	return nil, nil, errUnsupported
}

type janitor struct{}

func hireJanitor(leftovers, *os.File) (*janitor, error) { return nil, errUnsupported }

func (*janitor) dismiss() {}

func removePlaceholder(string) {}
