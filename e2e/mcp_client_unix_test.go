//go:build unix

package e2e

import (
	"os"
	"testing"

	"cc4u/internal/agent"
)

func TestMCPServersEndWithCc4u(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		t.Run(signal.String(), func(t *testing.T) {
			w := newWorld(t, with(viaMCP("hang", "alive")), done)
			w.fifo("alive")
			entry := editorEntry(t, "small")
			entry["command"], entry["args"] = "sh", []any{"-c", `"$0"; exit`, entry["command"]} // a grandchild, as under npx
			w.useEditor(entry)
			p := w.start("-p", "Go", "--allow", "mcp")
			awaitEnd := w.watchAlive()
			must(t, p.cmd.Process.Signal(signal))
			if signal == os.Interrupt {
				contains(t, p.await(agent.ToolFinished).Content[0].Text, "the outcome is unknown: the user interrupted")
			}
			p.wait()
			awaitEnd()
		})
	}
}

func TestMCPInTheTerminal(t *testing.T) {
	w := newWorld(t, with(viaMCP("echo", "one")), with(say("All done.")), with(directMCP("echo", "two")), done)
	w.useEditor(editorEntry(t, "small"))
	term := w.chat("Go")
	term.await(`"text":"one"`)
	term.await("always in this folder: mcp__unity__echo")
	term.awaitQuestion("Allow mcp__unity__echo?")
	term.send("a\r")
	term.idleAfter("All done.")
	term.send("/mcp\r")
	term.await("unity: connected, 8 tools")
	term.quit()

	w.run("-p", "Once more")
	equal(t, "what the saved rule allowed", w.model.Last().Results()[0], "echo: two")
}
