package supervise

import (
	"os"
	"os/exec"
)

func run(child *exec.Cmd) error { return child.Run() }

// afterParentEnds relies on Windows letting any process wait for any other.
func afterParentEnds(do func()) {
	go func() {
		parent, err := os.FindProcess(os.Getppid())
		if err == nil {
			_, err = parent.Wait()
		}
		if err == nil {
			do()
		}
	}()
}
