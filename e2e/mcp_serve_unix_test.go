//go:build unix

package e2e

import (
	"os"
	"syscall"
	"testing"
)

// serveHeld is a server in the middle of a compilation that never ends.
func serveHeld(t *testing.T) (c *serveClient, id int, awaitEnd func()) {
	w := exampleWorld(t)
	const dotnet = "~/Unity/Editor/Data/NetCoreRuntime/dotnet"
	w.write(dotnet, "#!/bin/sh\n"+holdOpen)
	must(t, os.Chmod(w.path(dotnet), 0o755))
	w.write("~/Unity/Editor/Unity", "")
	w.write("~/Unity/Editor/Data/DotNetSdkRoslyn/csc.dll", "")
	w.env["CC4U_UNITY_EDITOR"] = w.path("~/Unity/Editor/Unity")
	w.write(compileDag+"Arena.rsp", `-out:"`+compileDag+`Arena.dll"`+"\n"+`"Assets/Scripts/Tank.cs"`)
	w.write("Library/Bee/1900b0aE.dag.json", `{"Nodes": [{"Annotation": "Csc `+compileDag+`Arena.dll"}]}`)
	w.write("Library/Bee/tundra.log.json", `{"msg":"init","dagFile":"Library/Bee/1900b0aE.dag"}`+"\n")
	compileAge(w)
	w.fifo("alive")

	c = serveStart(w)
	id = c.begin("unity_compile", nil)
	return c, id, w.watchAlive()
}

func TestServeCancelsARunningCallAndAWaitingOne(t *testing.T) {
	c, compiling, awaitEnd := serveHeld(t)
	waiting := c.begin("delete", input{"path": serveArena})
	c.notify("notifications/cancelled", input{"requestId": waiting})
	c.await(waiting)
	c.notify("notifications/cancelled", input{"requestId": compiling})
	awaitEnd()
	c.ok("unity_show", input{"path": serveArena})
}

func TestServeEndsItsWorkWhenTheClientGoes(t *testing.T) {
	c, compiling, awaitEnd := serveHeld(t)
	must(t, c.in.Close())
	contains(t, c.text(compiling, true), "input was closed")
	equal(t, "status", c.wait(), 0)
	equal(t, "stderr", c.stderr.String(), "")
	awaitEnd()
}

func TestServeEndsItsWorkWhenNobodyReads(t *testing.T) {
	c, _, awaitEnd := serveHeld(t)
	must(t, c.stdout.Close())
	c.send("tools/list", input{})
	awaitEnd()
	_ = c.cmd.Wait()
	equal(t, "status", c.cmd.ProcessState.ExitCode(), 1)
}

func TestServeEndsItsWorkOnASignal(t *testing.T) {
	c, _, awaitEnd := serveHeld(t)
	must(t, c.cmd.Process.Signal(syscall.SIGTERM))
	equal(t, "status", c.wait(), 130)
	awaitEnd()
}

func TestServeFollowsNoLinkOutOfTheProject(t *testing.T) {
	w := exampleWorld(t)
	w.write("~/Outside/Tank.prefab", w.read(serveTank))
	must(t, os.Symlink(w.path("~/Outside"), w.path("Assets/Linked")))
	c := serveStart(w)
	contains(t, c.fails("unity_edit", serveCreate("Assets/Linked/Tank.prefab", "Flag")), "outside the workspace")
	contains(t, c.fails("delete", input{"path": "Assets/Linked/Tank.prefab"}), "outside the workspace")
	equal(t, "the file outside", w.read("~/Outside/Tank.prefab"), w.read(serveTank))
}
