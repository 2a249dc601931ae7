package proc

import "golang.org/x/sys/unix"

// allProcesses returns the ids of the processes that can be seen.
func allProcesses() []int {
	processes, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	pids := make([]int, len(processes))
	for i := range processes {
		pids[i] = int(processes[i].Proc.P_pid)
	}
	return pids
}
