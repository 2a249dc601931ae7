//go:build unix

package e2e

import (
	"fmt"
	"os"
	"testing"
)

func TestListenerFinishesItsTurnWithoutTheEditor(t *testing.T) {
	w := newWorld(t, with(bash("cat gate")), with(write("a", "x")), done)
	w.fifo("gate")
	editor := w.ide()
	server, address := w.listen("--permission-mode", "bypass", "--editor-pid", fmt.Sprint(editor.out.(exiting).cmd.Process.Pid))
	c := w.window(address, "").newSession()
	c.prompt("Go")
	c.await("cat gate")
	c.out.Close()
	must(t, editor.out.Close())
	w.write("gate", "open")
	must(t, server.Wait())
	equal(t, "the last step", w.read("a"), "x")
}

func TestACPWakesForAFinishedJob(t *testing.T) {
	w := newWorld(t, with(call("bash", input{"command": "cat gate", "background": true})), done, with(say("It has finished.")))
	w.fifo("gate")
	c := w.ide("--permission-mode", "bypass").newSession()
	c.result("session/prompt", acpText("Go"))
	w.write("gate", "open")
	c.await("inished.")
}

func TestACPCancelsWhileAnotherSessionOpens(t *testing.T) {
	w := newWorld(t, with(write("a", "x")))
	c := w.ide().newSession()
	id := c.prompt("Go")
	c.question()
	const keys = "~/cc4u/state/keys.json"
	w.fifo(keys)
	opening := c.send("session/new", nil)
	slow, err := os.OpenFile(w.path(keys), os.O_WRONLY, 0) // returns once cc4u reads it
	must(t, err)
	must(t, os.Remove(slow.Name()))
	c.cancel()
	contains(t, c.response(id).raw, "cancelled")
	must(t, slow.Close())
	c.response(opening)
}
