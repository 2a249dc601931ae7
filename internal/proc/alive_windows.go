package proc

import "golang.org/x/sys/windows"

// Alive reports whether a process of the user's is running.
func Alive(pid int) bool {
	handle, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(pid))
	if err != nil {
		return false
	}
	defer windows.CloseHandle(handle)                  //nolint:errcheck // nothing depends on it
	state, _ := windows.WaitForSingleObject(handle, 0) // an ended process can be opened while anyone holds a handle
	return state == uint32(windows.WAIT_TIMEOUT)
}
