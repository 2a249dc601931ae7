//go:build unix

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func TestFirstRunOffersTheLocalModelAndAsksBeforeDownloading(t *testing.T) {
	w := newLlamaWorld(t)
	w.env["ANTHROPIC_API_KEY"] = ""
	w.userSettings(fmt.Sprintf(`{"providers": {"local": {"program": %q}}}`, w.program))
	term := w.terminal(200, 24)
	term.await(providerQuestion)
	term.send("local\r")
	term.await("2.5 GB, Apache-2.0")
	term.send("n\r")
	equal(t, "status", term.wait(), 1)
	equal(t, "downloads after a no", w.downloads.Load(), 0)

	term = w.terminal(200, 24)
	term.await("2.5 GB, Apache-2.0")
	lacks(t, term.all(), providerQuestion)
	term.send("y\r")
	term.await("again to resume") // the hub serves too little
	contains(t, term.raw(), "0% of 2.5 GB")
}

func TestTerminalLoadsTheLocalModelOnce(t *testing.T) {
	w := newLlamaWorld(t, with(say("first")), with(say("second")))
	term := w.chat("--model", "模型 1.gguf", "Hi")
	term.idleAfter("first")
	term.send("/new\rAgain\r")
	term.idleAfter("second")
	term.quit()
	_, awaitEnd := w.nextServer()
	awaitEnd()
	equal(t, "starts", strings.Count(term.raw(), "loading 模型 1.gguf"), 1)
}
