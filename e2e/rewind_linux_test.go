package e2e

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// The stored copy of one file is a pipe, which holds the rewind still after it has restored the other.
func TestRewindThatIsKilledIsUndoneAtTheNextStart(t *testing.T) {
	for _, next := range [][]string{{"-p", "Hello"}, {"rm", "nothing"}, {"rewind"}} {
		t.Run(next[0], func(t *testing.T) {
			w := exampleWorld(t)
			w.write("a.txt", "one")
			w.rewindTurn("Change", rewindDelete("a.txt"), rewindMove("Assets/Scripts", "Assets/Code"))
			after := w.rewindTree()
			stored := w.sessionFiles(fmt.Sprintf("checkpoints/1/%x", sha256.Sum256([]byte("one"))))[0]
			must(t, os.Remove(stored))
			must(t, syscall.Mkfifo(stored, 0o600))

			rewind := w.command("rewind", "1")
			must(t, rewind.Start())
			pipe, err := os.OpenFile(stored, os.O_WRONLY, 0)
			must(t, err)
			defer pipe.Close()
			lacks(t, w.run("rewind").stderr, "undid")
			equal(t, "half done", w.exists("Assets/Scripts"), true)
			must(t, rewind.Process.Kill())
			_ = rewind.Wait()

			w.script(done)
			said, _ := w.command(next...).CombinedOutput()
			contains(t, string(said), "undid a change")
			equal(t, "files", w.rewindTree(), after)
		})
	}
}

func TestRewindOnAFullDiskChangesNothing(t *testing.T) {
	w := newWorld(t)
	// The mount lives as long as cat does, in a namespace of its own, which /proc shows to others.
	holder := exec.CommandContext(t.Context(), "unshare", "-Urm", "sh", "-c", `mount -t tmpfs -o size=256k tmpfs "$0" && echo && exec cat`, w.dir)
	release, err := holder.StdinPipe()
	must(t, err)
	mounted, err := holder.StdoutPipe()
	must(t, err)
	if err = holder.Start(); err == nil {
		defer func() { _, _ = release.Close(), holder.Wait() }()
		_, err = io.ReadFull(mounted, make([]byte, 1))
	}
	if err != nil {
		t.Skip("no tmpfs can be mounted here:", err)
	}
	disk := &world{t: t, dir: fmt.Sprintf("/proc/%d/root%s", holder.Process.Pid, w.dir)}
	run := func(args ...string) (string, error) {
		enter := exec.CommandContext(t.Context(), "nsenter", append([]string{"--user", "--mount", "--preserve-credentials", "-t", fmt.Sprint(holder.Process.Pid), binary, "-C", w.dir}, args...)...)
		enter.Env = w.command().Env
		said, err := enter.CombinedOutput()
		if err != nil {
			err = fmt.Errorf("%w: %s", err, said)
		}
		return string(said), err
	}
	big := strings.Repeat("x", 150<<10)
	disk.write("big.txt", big)
	disk.write("a.txt", "one")
	w.script(with(rewindDelete("big.txt"), read("a.txt"), edit("a.txt", "one", "two"), rewindMove("a.txt", "new/b.txt")), done)
	_, err = run("-p", "Change", "--permission-mode", "bypass")
	must(t, err)
	disk.write("ballast", big)
	after := disk.rewindTree()

	said, _ := run("rewind", "1")
	contains(t, said, "nothing was rewound", "no space left")
	equal(t, "files", disk.rewindTree(), after)

	must(t, os.Remove(disk.path("ballast")))
	_, err = run("rewind", "1")
	must(t, err)
	equal(t, "restored", disk.read("a.txt") == "one" && disk.read("big.txt") == big, true)
}

func TestRewindAsksOnATerminal(t *testing.T) {
	w := newWorld(t)
	w.rewindTurn("Write", write("a.txt", "a"))
	w.write("a.txt", "mine")
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Skip("no terminal can be made here:", err)
	}
	defer keyboard.Close()
	must(t, unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(int(keyboard.Fd()), unix.TIOCGPTN)
	must(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	must(t, err)
	defer terminal.Close()

	for _, answer := range []string{"n", "y"} {
		fmt.Fprintln(keyboard, answer)
		rewind := w.command("rewind", "last")
		rewind.Stdin, rewind.Stderr = terminal, terminal
		equal(t, "success after "+answer, rewind.Run() == nil, answer == "y")
		equal(t, "a.txt exists after "+answer, w.exists("a.txt"), answer == "n")
	}
}
