package e2e

import (
	"fmt"
	"strings"
	"sync"
	"testing"
)

func TestEditCommandsAtOnceAllLand(t *testing.T) {
	const commands = 24
	w := exampleWorld(t)
	var running sync.WaitGroup
	for i := range commands {
		cmd := w.command("edit", arena)
		cmd.Stdin = strings.NewReader(fmt.Sprintf(`{"op": "create", "name": "Marker%d", "parent": "Wave2"}`, i))
		running.Go(func() {
			if output, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("edit %d: %v: %s", i, err, output)
			}
		})
	}
	running.Wait()
	equal(t, "objects created", strings.Count(w.read(arena), "m_Name: Marker"), commands)
	contains(t, w.run("check", "--json").stdout, `"findings": []`)
}

func TestServersAtOnceAllLand(t *testing.T) {
	const servers, calls = 4, 6
	w := exampleWorld(t)
	var clients []*serveClient
	for range servers {
		clients = append(clients, serveStart(w))
	}
	ids := map[*serveClient][]int{}
	for range calls {
		for _, c := range clients {
			ids[c] = append(ids[c], c.begin("unity_edit", input{"path": arena, "ops": []input{{"op": "create", "name": "Marker"}}}))
		}
	}
	for c, begun := range ids {
		for _, id := range begun {
			c.text(id, false)
		}
		c.hangUp()
	}
	equal(t, "objects created", strings.Count(w.read(arena), "m_Name: Marker"), servers*calls)
}

// Each session edits once: a second edit would rightly be told that the file has changed since the first.
func TestTextEditsOfSessionsAtOnceAllLand(t *testing.T) {
	const sessions = 12
	w := newWorld(t)
	padding := strings.Repeat("so that an edit takes a while\n", 50_000)
	w.write("notes.txt", "END\n"+padding)
	var running []*process
	for i := range sessions {
		other := serialWorld(t, with(edit("notes.txt", "END\n", fmt.Sprintf("note %d\nEND\n", i))), done)
		other.dir = w.dir
		other.env["CC4U_HOME"] = w.env["CC4U_HOME"]
		running = append(running, other.start("-p", "Add a note.", "--permission-mode", "bypass"))
	}
	for _, p := range running {
		equal(t, "status", p.wait(), 0)
	}
	equal(t, "notes added", strings.Count(w.read("notes.txt"), "note "), sessions)
}
