package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const probeAdvice = "allow bwrap to make user namespaces, as docs/permissions.md describes"

// findProgram passes over a bwrap that came with the project, or that a command could replace.
func findProgram(writable []string) (string, error) {
	if auditArch == 0 {
		return "", fmt.Errorf("there is no sandbox for %s processors", runtime.GOARCH)
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		path, links := follow(filepath.Join(dir, "bwrap"))
		isTainted := slices.ContainsFunc(append(links, path), func(step string) bool { return within(step, writable...) })
		if _, err := exec.LookPath(path); err == nil && filepath.IsAbs(dir) && !isTainted {
			return path, nil
		}
	}
	return "", errors.New("bwrap is not on the PATH; install the package bubblewrap with apt, dnf or pacman")
}

// confine returns the command that runs cmd in the sandbox, and what to call once that has ended.
func confine(program string, cmd *exec.Cmd, l layout) (_ *exec.Cmd, finish func() []string, err error) {
	r := &run{left: leftovers{Forbidden: l.forbidden}}
	defer func() {
		if err != nil {
			r.finish()
		}
	}()
	if r.status, err = r.memoryFile(nil); err != nil {
		return nil, nil, err
	}
	if err = r.holdPlaceholders(l.protected); err != nil {
		return nil, nil, err
	}
	// The command's environment goes by a file, and bwrap gets none: LD_PRELOAD would run code outside the sandbox.
	outer := exec.Command(program)
	outer.Dir, outer.Env = cmd.Dir, []string{}
	pass := func(file *os.File) (descriptor string) {
		outer.ExtraFiles = append(outer.ExtraFiles, file)
		return strconv.Itoa(2 + len(outer.ExtraFiles))
	}
	passText := func(text string) (descriptor string) {
		file, errFile := r.memoryFile([]byte(text))
		err = errors.Join(err, errFile)
		return pass(file)
	}
	options := strings.Join(bubblewrapOptions(cmd, l, passText), "\x00") + "\x00"
	outer.Args = append(outer.Args, "--args", passText(options), "--seccomp", passText(string(seccompFilter())), "--info-fd", pass(r.status))
	if r.janitor != nil { // which then waits for bwrap too
		outer.Args = append(outer.Args, "--sync-fd", pass(r.janitor.lifeline))
	}
	outer.Args = slices.Concat(outer.Args, []string{"--"}, cmd.Args)
	return outer, r.finish, err
}

// bubblewrapOptions has no --new-session, which proc.Start has seen to.
func bubblewrapOptions(cmd *exec.Cmd, l layout, passText func(string) (descriptor string)) []string {
	options := []string{
		"--unshare-user", "--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL", "--die-with-parent", "--chdir", cmd.Dir,
		"--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc",
	}
	if !l.network {
		options = append(options, "--unshare-net")
	}
	if hasDotnetLocks(dotnetLocks) { // each command gets an empty one
		// .NET would make shm by way of a folder in /tmp, which is read-only.
		options = append(options, "--perms", "01777", "--tmpfs", dotnetLocks, "--perms", "0777", "--dir", dotnetLocks+"/shm")
	}
	bind := func(option string, paths []string) {
		for _, path := range paths {
			options = append(options, option, path, path)
		}
	}
	// A folder can't be renamed while anything is mounted on it, even if a later mount covers that.
	// Covered, the pins don't divide the workspace into parts between which no file can be renamed.
	bind("--ro-bind", l.pinned)
	bind("--bind", l.writable)
	for _, path := range l.protected {
		if isEmptyPlaceholder(path) { // git clean and git stash -u would fail to remove it, but pass over what is ignored
			options = append(options, "--tmpfs", path, "--file", passText("*\n"), filepath.Join(path, ".gitignore"), "--remount-ro", path)
		} else if exists(path) {
			options = append(options, "--ro-bind", path, path)
		}
	}
	bind("--bind", l.reopened)
	hidden := slices.DeleteFunc(slices.Clone(l.hidden), func(dir string) bool { return !exists(dir) })
	for _, dir := range hidden {
		options = append(options, "--tmpfs", dir)
	}
	bind("--ro-bind", l.shown)
	for _, dir := range hidden {
		options = append(options, "--remount-ro", dir)
	}
	for _, entry := range cmd.Env {
		if name, value, _ := strings.Cut(entry, "="); name != "" {
			options = append(options, "--setenv", name, value)
		}
	}
	return options
}

// run is what is held for one command.
type run struct {
	status  *os.File // where bwrap says which process is the sandbox's first
	files   []*os.File
	left    leftovers
	janitor *janitor
}

func (r *run) memoryFile(content []byte) (*os.File, error) {
	fd, err := unix.MemfdCreate("cc4u", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	file := os.NewFile(uintptr(fd), "cc4u")
	r.files = append(r.files, file)
	_, err = file.WriteAt(content, 0)
	return file, err
}

// holdPlaceholders hires the janitor first, so that there is no moment at which a crash would leave one.
func (r *run) holdPlaceholders(protected []string) (err error) {
	for _, path := range protected {
		if needsPlaceholder(path) {
			r.left.Placeholders = append(r.left.Placeholders, path)
		}
	}
	if len(r.left.Placeholders)+len(r.left.Forbidden) > 0 {
		if r.janitor, err = hireJanitor(r.left, r.status); err != nil {
			return err
		}
	}
	for _, path := range protected { // all, since not every file system keeps a placeholder's mark
		held, err := holdPlaceholder(path)
		if err != nil {
			return err
		}
		if held != nil {
			r.files = append(r.files, held)
		}
	}
	return nil
}

func (r *run) finish() []string {
	awaitEnd(r.status)
	for _, file := range r.files {
		_ = unix.Flock(int(file.Fd()), unix.LOCK_UN) // a child that is being started may share the descriptor
		file.Close()
	}
	defer r.janitor.dismiss()
	return r.left.clear()
}

// endGrace bounds the wait for what was killed: a process stuck in a driver may never go.
const endGrace = 2 * time.Second

// awaitEnd waits for the sandbox's first process, which the kernel lets end only after all the others.
// Until then, one of them could take the place of a placeholder.
func awaitEnd(status *os.File) {
	var info struct {
		PID int `json:"child-pid"`
	}
	if json.NewDecoder(io.NewSectionReader(status, 0, 1<<16)).Decode(&info) != nil {
		return // it never started
	}
	fd, err := unix.PidfdOpen(info.PID, 0)
	if err != nil {
		return
	}
	defer unix.Close(fd)
	for err = unix.EINTR; errors.Is(err, unix.EINTR); {
		_, err = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, int(endGrace.Milliseconds()))
	}
}
