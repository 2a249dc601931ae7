package proc

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// ResumeThread would need the handle of the first thread, which os/exec closes.
var ntResumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// killOnClose is global because its address is passed as an integer, and a stack may move.
var killOnClose = windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{
	BasicLimitInformation: windows.JOBOBJECT_BASIC_LIMIT_INFORMATION{LimitFlags: windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE},
}

var noLimits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION // global for the same reason

// group is a Job Object that kills its processes when it is closed.
// We hold its only handle, so they also die when this process does, however it dies.
type group windows.Handle

// startGroup starts cmd suspended, so that it is in the job before it can start anything.
// Its console is a hidden one of its own: it can't read the user's keys or change their code page.
func startGroup(cmd *exec.Cmd) (group, error) {
	g, err := newGroup()
	if err != nil {
		return 0, fmt.Errorf("create a job object: %w", err)
	}
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.CreationFlags |= windows.CREATE_SUSPENDED | windows.CREATE_NO_WINDOW
	if err := cmd.Start(); err != nil {
		g.kill()
		return 0, err
	}
	if err := g.adopt(cmd.Process); err != nil {
		g.kill()
		_ = cmd.Process.Kill() // it may not have reached the job
		_ = cmd.Wait()
		return 0, fmt.Errorf("start %s in a job object: %w", cmd.Path, err)
	}
	return g, nil
}

func newGroup() (group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&killOnClose)), uint32(unsafe.Sizeof(killOnClose)))
	if err != nil {
		group(job).kill()
		return 0, err
	}
	return group(job), nil
}

// adopt puts a suspended process into the job and lets it run.
func (g group) adopt(process *os.Process) error {
	var err error
	handleErr := process.WithHandle(func(handle uintptr) {
		if err = windows.AssignProcessToJobObject(windows.Handle(g), windows.Handle(handle)); err != nil {
			return
		}
		if status, _, _ := ntResumeProcess.Call(handle); status != 0 {
			err = windows.NTStatus(status)
		}
	})
	return errors.Join(handleErr, err)
}

func (g group) kill() {
	_ = windows.CloseHandle(windows.Handle(g))
}

// release closes the job without killing what is in it.
func (g group) release() {
	_, _ = windows.SetInformationJobObject(windows.Handle(g), windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&noLimits)), uint32(unsafe.Sizeof(noLimits)))
	g.kill()
}
