package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// BenchmarkIdleTerminal reports the processor time that cc4u takes for each second that it waits for input.
func BenchmarkIdleTerminal(b *testing.B) {
	w := newWorld(b, done)
	term := w.chat("Go")
	term.idleAfter("done")
	child := term.interfaceProcess(w)
	used := func() (total time.Duration) {
		threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", child))
		must(b, err)
		for _, path := range threads {
			var running time.Duration
			data, _ := os.ReadFile(path) // a thread may have ended
			_, _ = fmt.Sscan(string(data), &running)
			total += running
		}
		return total
	}
	time.Sleep(2 * time.Second) // the renderer stops half a second after its last frame
	before := used()
	for b.Loop() {
		time.Sleep(time.Second)
	}
	b.ReportMetric(float64((used()-before).Microseconds())/float64(b.N), "cpu-µs/s")
}
