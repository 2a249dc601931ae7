//go:build unix

package e2e

import "testing"

func TestTerminalTakesAnAliasAndShowsNarration(t *testing.T) {
	w := newWorld(t, with(think("I will look around."), bash("true")), done)
	term := w.chat("--permission-mode", "bypass")
	term.awaitScreen(showing("sonnet-5-5"))
	term.send("/model opus[1m]\r")
	term.await("The model is now claude-opus-5-5")
	term.send("Go\r")
	term.await("I will look around.")
	term.idleAfter("done")
	equal(t, "model", w.model.Last().Model, "claude-opus-5-5")
}
