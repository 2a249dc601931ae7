package e2e

import (
	"fmt"
	"strings"
	"testing"

	"cc4u/internal/llm/llmtest"
)

func inBackground(command string) llmtest.Part {
	return call("bash", input{"command": command, "background": true})
}

func onJob(action string, id any) llmtest.Part { return call("job", input{"action": action, "id": id}) }

const jobAnnouncement = "Background job"

// The model keeps busy until it hears of the job, and for three steps more.
func TestAFinishedJobReachesTheModelOnce(t *testing.T) {
	w := newWorld(t)
	w.model.SetScript(func(r *request) reply {
		_, sinceTold, _ := strings.Cut(r.Text(), jobAnnouncement)
		switch {
		case r.Number == 0:
			return with(think("a"), inBackground("seq 5000; echo 完成-$((6*7)); exit 3"))
		case strings.Count(sinceTold, "busy") == 3:
			return done
		}
		return with(think("b"), bash(fmt.Sprint("echo busy ", r.Number)))
	})
	equal(t, "result", w.work()[0], "Started job 1.")
	text := w.model.Last().Text()
	equal(t, "announcements", strings.Count(text, jobAnnouncement), 1)
	contains(t, text, "job 1 (seq 5000;", "exit code 3", "5000\n完成-42", "1.txt")
	lacks(t, text, "\n2500\n")
}

func TestWaitingForAJobTakesThePlaceOfItsAnnouncement(t *testing.T) {
	w := newWorld(t, with(inBackground("echo built-$((6*7))"), onJob("Wait", "1")), with(onJob("output", 1), onJob("list", nil)), done)
	results := w.work()
	contains(t, results[1], "exit code 0", "built-42")
	contains(t, results[2], "exit code 0", "(no new output)")
	contains(t, results[3], "job 1 (echo built", "exit code 0")
	lacks(t, w.model.Last().Text(), jobAnnouncement)
}

func TestJobIDsAreNotUsedAgainAfterARestart(t *testing.T) {
	w := newWorld(t, with(inBackground("true"), onJob("wait", 1)), done, with(inBackground("true"), onJob("wait", 2), onJob("output", 1)), done)
	w.work()
	results := w.work("-c")
	equal(t, "result", results[2], "Started job 2.")
	contains(t, results[4], "Error: ", "jobs end when cc4u does")
}

func TestAJobsTailOutlastsItsLog(t *testing.T) {
	w := newWorld(t, with(inBackground("yes 坦克坦克坦克 | head -n 1000000; echo last-$((6*7))"), onJob("wait", 1)), done)
	got := w.work()[1]
	contains(t, got, "first 16 MiB", "坦克\nlast-42")
	lacks(t, got, "\uFFFD")
}

func TestABackgroundCommandNeedsApprovalToo(t *testing.T) {
	w := newWorld(t, with(inBackground("touch made"), onJob("list", nil)), done)
	w.run("-p", "Go")
	results := w.model.Last().Results()
	contains(t, results[0], "Error: ")
	equal(t, "list", results[1], "There are no jobs.")
}

func TestBadJobCalls(t *testing.T) {
	w := newWorld(t, with(onJob("pause", 1), onJob("kill", nil), onJob("kill", "build"), call("job", input{"action": "wait", "id": 1, "timeout": 60000})), done)
	results := w.work()
	for i, want := range []string{"use list, output, wait or kill", "needs the job's id", "no job's id", "in seconds"} {
		contains(t, results[i], "Error: ", want)
	}
}
