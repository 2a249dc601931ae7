//go:build unix

package e2e

import (
	"bufio"
	"os"
	"strings"
	"testing"

	"github.com/gofrs/flock"
)

func TestWaitingForTheLockCanBeInterrupted(t *testing.T) {
	const create = `{"op": "create", "name": "Marker"}`
	w := exampleWorld(t)
	holder := flock.New(w.dir, flock.SetFlag(os.O_RDONLY))
	must(t, holder.Lock())
	contains(t, w.editExits(0, arena, create, "--dry-run").stdout, "Marker")

	cmd := w.command("edit", arena)
	cmd.Stdin = strings.NewReader(create)
	stderr, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	notice, _ := bufio.NewReader(stderr).ReadString('\n')
	contains(t, notice, "waiting for another cc4u")
	must(t, cmd.Process.Signal(os.Interrupt))
	_ = cmd.Wait()
	equal(t, "status", cmd.ProcessState.ExitCode(), 130)
	lacks(t, w.read(arena), "Marker")

	must(t, holder.Close())
	w.editExits(0, arena, create)
}
