//go:build unix && !darwin

package proc

import (
	"os"
	"strconv"
)

// allProcesses returns the ids of the processes that can be seen.
func allProcesses() []int {
	entries, _ := os.ReadDir("/proc")
	var pids []int
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}
