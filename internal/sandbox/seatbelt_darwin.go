package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
)

const probeAdvice = "run cc4u outside any other sandbox"

func findProgram([]string) (string, error) {
	const path = "/usr/bin/sandbox-exec" // never from the PATH
	if !exists(path) {
		return "", fmt.Errorf("this macOS has no %s", path)
	}
	return path, nil
}

// confine returns the command that runs cmd in the sandbox. Seatbelt judges names, so nothing is left to clear up.
func confine(program string, cmd *exec.Cmd, l layout) (_ *exec.Cmd, finish func() []string, err error) {
	_ = hasDotnetLocks(dotnetLocks) && hasDotnetLocks(dotnetLocks+"/shm")
	outer := exec.Command(program, slices.Concat(seatbeltOptions(l), []string{"--"}, cmd.Args)...)
	outer.Dir, outer.Env = cmd.Dir, cmd.Env
	return outer, func() []string { return nil }, nil
}

func awaitEnd(*os.File) {}

func removePlaceholder(string) {}

func removePlaceholderOnceFree(string) {}
