package e2e

import (
	"os"
	"testing"

	"golang.org/x/sys/windows"
)

func TestWindowsNulLeavesNoFile(t *testing.T) {
	w := newWorld(t, with(bash("echo hidden >nul; echo shown 2>NUL")), done)
	w.run("-p", "Go") // it writes nothing, and so needs no approval
	equal(t, "result", w.model.Last().Results()[0], "shown\n")
	equal(t, "files", metaNames(w, "."), "")
}

func TestWindowsTmpIsOneFolder(t *testing.T) {
	w := newWorld(t, with(bash("echo shell >/tmp/cc4u-e2e-a.txt")), with(read("/tmp/cc4u-e2e-a.txt"), write("/tmp/cc4u-e2e-b.txt", "tool\n")), with(bash("read -r line </tmp/cc4u-e2e-b.txt; echo $line")), done)
	w.env["TMP"] = os.TempDir() // while any Git Bash runs, all have its /tmp
	w.userSettings(`{"addDirs": ["/tmp"]}`)
	t.Cleanup(func() {
		os.Remove(os.TempDir() + `\cc4u-e2e-a.txt`)
		os.Remove(os.TempDir() + `\cc4u-e2e-b.txt`)
	})
	results := w.work()
	contains(t, results[1], "shell")
	equal(t, "the shell read", results[3], "tool\n")
}

func TestWindowsOutputInTheCodePageIsRead(t *testing.T) {
	// The console's code page goes with the system's.
	sample, known := map[uint32][2]string{936: {`\325\322\262\273\265\275`, "找不到"}, 1252: {`Datentr\204ger`, "Datenträger"}}[windows.GetACP()]
	if !known {
		t.Skip("there is no sample for this code page")
	}
	command := "echo 坦克; printf '" + sample[0] + "'"
	w := newWorld(t, with(bash(command), call("bash", input{"command": command, "background": true}), call("job", input{"action": "wait", "id": 1})), done)
	results := w.work()
	t.Log("read as", results[0])
	equal(t, "in the foreground", results[0], "坦克\n"+sample[1])
	contains(t, results[2], "坦克\n"+sample[1])
}

func TestWindowsModelIsToldWhichPowerShell(t *testing.T) {
	w := newWorld(t, done)
	w.write("~/bin/powershell.exe", "")
	w.env["PATH"], w.env["ProgramFiles"] = w.path("~/bin"), ""
	w.run("-p", "Go")
	contains(t, w.model.Last().Text(), "Windows PowerShell 5.1 (no && or ||")
}
