package e2e

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"cc4u/internal/llm/llmtest"
)

// faultKind strikes when a request arrives, and may change its reply.
type faultKind struct {
	name       string
	needsCalls bool // so it waits out a request for a summary
	strike     func(f *faultRound, random *rand.Rand, honest reply) reply
}

var faultKinds = []faultKind{
	{"kill", false, (*faultRound).killSoon},
	{"kill in a change", true, (*faultRound).killInAChange},
	{"kill twice", true, (*faultRound).killTwice},
	{"cut", false, (*faultRound).cut},
	{"stall", false, (*faultRound).stall},
	{"busy", false, (*faultRound).beBusy},
	{"malformed", true, (*faultRound).malform},
	{"unknown", true, (*faultRound).callUnknown},
	{"panic", true, (*faultRound).armPanic},
	{"full disk", false, (*faultRound).fillDisk},
	{"MCP", true, (*faultRound).endMCP},
}

// faultPlan is one fault, due at a request. It has its own random numbers, so that timing can't change them.
type faultPlan struct {
	faultKind
	due    int
	random *rand.Rand
}

// disturb returns the reply to send in place of the honest one.
func (f *faultRound) disturb(honest reply, hasTools bool) reply {
	honest.Parts = slices.Clone(honest.Parts)
	if f.requests++; f.requests >= f.fullUntil {
		f.freeDisk()
	}
	if f.refusals > 0 {
		return f.refuse()
	}
	i := slices.IndexFunc(f.plans, func(p faultPlan) bool { return p.due <= f.requests && (hasTools || !p.needsCalls) })
	if i < 0 {
		return honest
	}
	plan := f.plans[i]
	f.plans = slices.Delete(f.plans, i, i+1)
	f.t.Logf("request %d: %s", f.requests, plan.name)
	return plan.strike(f, plan.random, honest)
}

// faultDelay is from 0.1 to 50 ms, as likely in one order of magnitude as in another.
func faultDelay(random *rand.Rand) time.Duration {
	return time.Duration(float64(100*time.Microsecond) * math.Pow(500, random.Float64()))
}

func faultKillAfter(delay time.Duration, process *os.Process) {
	time.AfterFunc(delay, func() { _ = process.Kill() }) // os knows if it has ended
}

func (f *faultRound) killSoon(random *rand.Rand, honest reply) reply {
	f.doomed = true
	faultKillAfter(faultDelay(random), f.process)
	return honest
}

// killInAChange waits for the project's files to be touched, which a timer seldom catches.
func (f *faultRound) killInAChange(random *rand.Rand, honest reply) reply {
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		return f.killSoon(random, honest)
	}
	for _, dir := range []string{".", "Assets", "Assets/Prefabs", "Assets/Scripts", "Assets/Materials"} {
		_, _ = unix.InotifyAddWatch(fd, f.disk.path(dir), unix.IN_CREATE|unix.IN_MODIFY|unix.IN_MOVE)
	}
	touches, process, skipped := os.NewFile(uintptr(fd), "inotify"), f.process, random.IntN(4)
	f.t.Cleanup(func() { touches.Close() })
	f.doomed = true
	go func() {
		for range skipped + 1 {
			if _, err := touches.Read(make([]byte, 4096)); err != nil {
				return
			}
		}
		_ = process.Kill()
	}()
	return honest
}

// killTwice also kills the next cc4u, while it starts and recovers.
func (f *faultRound) killTwice(random *rand.Rand, honest reply) reply {
	f.killAtLaunch = faultDelay(random)
	return f.killInAChange(random, honest)
}

// faultBroken lets the calls arrive whole, half of the time. They still must not run.
func faultBroken(random *rand.Rand, r reply, fault llmtest.Fault) reply {
	if r.Fault = fault; random.IntN(2) == 0 {
		r.Parts = append(r.Parts, say("And then"))
	}
	return r
}

func (f *faultRound) cut(random *rand.Rand, honest reply) reply {
	f.count("cut stream")
	f.mayFail = true
	return faultBroken(random, honest, []llmtest.Fault{llmtest.EndEarly, llmtest.Drop, llmtest.ErrorEvent, llmtest.NamelessError}[random.IntN(4)])
}

func (f *faultRound) stall(random *rand.Rand, honest reply) reply {
	f.count("stalled stream")
	return faultBroken(random, honest, llmtest.Stall)
}

// beBusy may outlast the retries, and so end the turn.
func (f *faultRound) beBusy(random *rand.Rand, _ reply) reply {
	f.refusals, f.refusal = 1+random.IntN(faultRetries+1), []int{429, 529}[random.IntN(2)]
	return f.refuse()
}

func (f *faultRound) refuse() reply {
	f.count(fmt.Sprint("status ", f.refusal))
	f.refusals, f.mayFail = f.refusals-1, true
	refusal := llmtest.Fail(f.refusal, map[int]string{429: "rate_limit_error", 529: "overloaded_error"}[f.refusal], "Later")
	refusal.Header = http.Header{"Retry-After": {"0"}}
	return refusal
}

func faultBadCall(number int) string { return fmt.Sprint("bad_", number) }

func (f *faultRound) badCall(name, text string) reply {
	f.badCalls++
	return with(think("Oops."), call(name, text).WithID(faultBadCall(f.badCalls)))
}

func (f *faultRound) malform(random *rand.Rand, _ reply) reply {
	f.count("malformed input")
	names := []string{"write", "edit", "move", "unity_edit", "bash", "agent", "job"}
	inputs := []string{`{"path": "small.txt", "content": "cut`, `["small.txt"]`, `null`, `{}`, `{"path": 7, "from": {}, "command": [], "prompt": 1, "action": 2}`, "{\"path\": \"\x00\"}"}
	return f.badCall(names[random.IntN(len(names))], inputs[random.IntN(len(inputs))])
}

func (f *faultRound) callUnknown(random *rand.Rand, _ reply) reply {
	f.count("unknown tool")
	return f.badCall([]string{"teleport", "", "mcp__gone__echo", "读"}[random.IntN(4)], `{"path": "small.txt"}`)
}

// armPanic is counted when the model hears of the panic.
func (f *faultRound) armPanic(random *rand.Rand, honest reply) reply {
	if err := os.WriteFile(f.env[faultWrapper], make([]byte, random.IntN(3)), 0o600); err != nil {
		f.t.Error(err)
	}
	return honest
}

// endMCP has the server exit in a call, or kills it at any moment.
func (f *faultRound) endMCP(random *rand.Rand, honest reply) reply {
	if random.IntN(2) == 0 && len(honest.Parts) > 2 {
		f.count("MCP server exits in a call")
		honest.Parts = slices.Insert(honest.Parts, 2, viaMCP("reload", ""))
		return honest
	}
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", f.process.Pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			pid, _ := strconv.Atoi(child)
			server, _ := os.FindProcess(pid) // first, so that the number can't pass to another process
			if environ, _ := os.ReadFile("/proc/" + child + "/environ"); strings.Contains(string(environ), editorVariable) {
				f.count("MCP server killed")
				faultKillAfter(faultDelay(random), server)
			}
		}
	}
	return honest
}

// mountDisks gives the project and the state a small tmpfs each. They live as long as cat does,
// in a namespace of its own, which /proc shows to others.
func (f *faultRound) mountDisks() {
	f.write("~/cc4u/state/placeholder", "")
	holder := exec.CommandContext(f.t.Context(), "unshare", "-Urm", "sh", "-c",
		`for dir; do mount -t tmpfs -o size=3m tmpfs "$dir" || exit; done; echo; exec cat`, "sh", f.dir, f.path("~/cc4u/state"))
	release, err := holder.StdinPipe()
	must(f.t, err)
	mounted, err := holder.StdoutPipe()
	must(f.t, err)
	if err = holder.Start(); err == nil {
		f.t.Cleanup(func() { _, _ = release.Close(), holder.Wait() })
		_, err = io.ReadFull(mounted, make([]byte, 1))
	}
	if err != nil {
		f.t.Skip("no tmpfs can be mounted here:", err)
	}
	root := fmt.Sprintf("/proc/%d/root", holder.Process.Pid)
	f.disk = &world{t: f.t, dir: root + f.dir, home: root + f.home}
	f.prefix = []string{"nsenter", "--user", "--mount", "--preserve-credentials", "-t", fmt.Sprint(holder.Process.Pid)}
}

var faultBallast = []string{".ballast", "~/cc4u/state/.ballast"}

// fillDisk leaves up to two pages on either disk or both, for a few requests or launches.
func (f *faultRound) fillDisk(random *rand.Rand, honest reply) reply {
	f.count("full disk")
	f.freeDisk()
	f.fullUntil, f.mayFail, f.wasFull = f.requests+1+random.IntN(4), true, true
	for _, name := range [][]string{faultBallast[:1], faultBallast[1:], faultBallast}[random.IntN(3)] {
		ballast, err := os.Create(f.disk.path(name))
		if err != nil {
			f.t.Error(err)
			continue
		}
		size, _ := ballast.Write(make([]byte, 3<<20)) // as much as fits
		_, _ = ballast.Truncate(int64(max(0, size-random.IntN(3)*os.Getpagesize()))), ballast.Close()
	}
	return honest
}

func (f *faultRound) freeDisk() {
	if f.fullUntil > 0 {
		for _, name := range faultBallast {
			_ = os.Remove(f.disk.path(name))
		}
	}
	f.fullUntil = 0
}
