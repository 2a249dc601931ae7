package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func TestShellOutputReadsAsATerminalShowsIt(t *testing.T) {
	var printed strings.Builder
	printed.WriteString("\x1b]0;正在构建\astart\r\n")
	for i := range 2000 {
		fmt.Fprintf(&printed, "\r\x1b[2K\x1b[32mImporting asset %d of 2000\x1b[0m", i+1)
	}
	printed.WriteString("\na: busy\nb: busy\n\x1b[2Aa: done\nb: fail\n")
	const shown = "start\nImporting asset 2000 of 2000\na: done\nb: fail\n"

	w := newWorld(t, with(bash("cat printed"), call("bash", input{"command": "cat printed", "background": true}), call("job", input{"action": "wait", "id": 1})), done)
	w.write("printed", printed.String())
	results := w.work()
	equal(t, "in the foreground", results[0], shown)
	equal(t, "as a job", results[2], "job 1 (cat printed) ended: exit code 0\n"+shown)
}
