package e2e

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"cc4u/internal/llm/llmtest"
)

const (
	limitMemory = 150 << 20
	limitDisk   = 20 << 20
	limitHuge   = 2 << 30

	// limitMeter makes the test binary run a command, and write its peak memory to the file that it names.
	// Linux starts a child's peak at its parent's, so the tests can't measure their own children.
	limitMeter = "CC4U_TEST_PEAK_FILE"
)

func init() {
	file := os.Getenv(limitMeter)
	if file == "" {
		return
	}
	os.Unsetenv(limitMeter)
	ctx, cancel := context.WithTimeout(context.Background(), 3*faultPatience)
	cmd := exec.CommandContext(ctx, os.Args[1], os.Args[2:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	_ = cmd.Run()
	cancel()
	_ = os.WriteFile(file, fmt.Append(nil, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss<<10), 0o600)
	os.Exit(cmd.ProcessState.ExitCode())
}

// metered is command, for a run whose peak memory is wanted.
func (w *world) metered(args ...string) *exec.Cmd {
	meter, err := os.Executable()
	must(w.t, err)
	cmd := w.command(args...)
	cmd.Path, cmd.Args = meter, append([]string{meter}, cmd.Args...)
	cmd.Env = append(cmd.Env, limitMeter+"="+w.path("~/peak"))
	return cmd
}

// peak is the bytes that the last metered run held at most.
func (w *world) peak() int {
	peak, err := strconv.Atoi(w.read("~/peak"))
	must(w.t, err)
	return peak
}

// bounded runs cc4u, requires its status and its use of memory and disk, and returns all that it printed.
func (w *world) bounded(status int, args ...string) string {
	w.t.Helper()
	cmd := w.metered(args...)
	said, _ := cmd.CombinedOutput()
	if got := cmd.ProcessState.ExitCode(); got != status {
		w.t.Fatalf("cc4u %q: status %d, want %d\n%.2000s", args, got, status, said)
	}
	peak := w.peak()
	var stored int64
	_ = filepath.Walk(w.path("~/cc4u/state"), func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			stored += info.Size()
		}
		return nil
	})
	w.t.Logf("%s: %d MB of memory, %d MB on disk", args[0], peak>>20, stored>>20)
	build, _ := debug.ReadBuildInfo()
	if race := (debug.BuildSetting{Key: "-race", Value: "true"}); stored > limitDisk || peak > limitMemory && !slices.Contains(build.Settings, race) {
		w.t.Errorf("cc4u %q took too much", args)
	}
	return string(said)
}

// boundedWork makes each call in a reply of its own, and returns the results.
func (w *world) boundedWork(calls ...llmtest.Part) []string {
	w.t.Helper()
	var replies []reply
	for _, c := range calls {
		replies = append(replies, with(c))
	}
	w.script(append(replies, done, done)...) // the guard may have a last word
	w.bounded(0, "-p", "Go", "--permission-mode", "bypass", "--trust")
	results := w.model.Last().Results()
	for _, text := range results {
		w.t.Logf("%.200q", text)
		if len(text) > 200_000 {
			w.t.Errorf("a result has %d bytes", len(text))
		}
	}
	return results
}

func limitIsSlow(t *testing.T) {
	if os.Getenv("CC4U_FAULT_ROUNDS") == "" {
		t.Skip("slow; set CC4U_FAULT_ROUNDS")
	}
}

// huge is a sparse file: the head, then NULs, then the tail.
func (w *world) huge(name, head, tail string) {
	w.write(name, head)
	file, err := os.OpenFile(w.path(name), os.O_WRONLY, 0)
	must(w.t, err)
	defer file.Close()
	_, err = file.WriteAt([]byte(tail), limitHuge-int64(len(tail)))
	must(w.t, err)
}

var limitLines = strings.Repeat("# an ordinary line\n", 60_000)

func limitGrep(pattern string) llmtest.Part { return call("grep", input{"pattern": pattern}) }

func TestLimitOfCommandOutput(t *testing.T) {
	for name, size := range map[string]int{"200 MB": 200 << 20, "1 GB": 1 << 30} {
		command := fmt.Sprintf("yes 一行输出 | head -c %d; echo; echo the end", size)
		for how, calls := range map[string][]llmtest.Part{
			"foreground": {call("bash", input{"command": command, "timeout": 600})},
			"job":        {inBackground(command), onJob("wait", 1)},
		} {
			t.Run(name+" "+how, func(t *testing.T) {
				if size == 1<<30 {
					limitIsSlow(t)
				}
				results := newWorld(t).boundedWork(calls...)
				contains(t, results[len(calls)-1], "the first 16 MiB", "the end")
			})
		}
	}
}

func TestLimitOfAHugeFile(t *testing.T) {
	t.Run("changes", func(t *testing.T) {
		w := newWorld(t)
		w.huge("big.txt", limitLines, "\nthe end\n")
		results := w.boundedWork(edit("big.txt", "the end", "x"), write("big.txt", "x"), rewindDelete("big.txt"), rewindMove("big.txt", "moved.txt"))
		contains(t, results[0], "Error: ", "32 MB")
		contains(t, results[1], "Error: ", "32 MB")
		contains(t, results[2], "Error: ", "1 GiB")
		lacks(t, results[3], "Error: ")
		w.bounded(0, "rewind", "last")
		info, err := os.Stat(w.path("big.txt"))
		must(t, err)
		equal(t, "size", info.Size(), limitHuge)
	})
	t.Run("reading", func(t *testing.T) {
		limitIsSlow(t)
		w := newWorld(t)
		w.huge("big.txt", limitLines, "\nthe end\n")
		results := w.boundedWork(read("big.txt"), call("read", input{"path": "big.txt", "offset": 60_002}), limitGrep("the end"))
		contains(t, results[0], "an ordinary line", "offset=")
		contains(t, results[1], "the end")
		contains(t, results[2], "60002:the end")
	})
}

func TestLimitOfAHugeAsset(t *testing.T) {
	const name = "Assets/Big.prefab"
	w := exampleWorld(t)
	w.huge(name, w.read(faultPrefab)+limitLines, "\n")
	w.write(name+".meta", "fileFormatVersion: 2\nguid: "+strings.Repeat("b", 32)+"\n")
	w.huge("~/Lone.prefab", w.read(faultPrefab), "\n")
	w.stdin = `[{"op": "create", "name": "Box"}]`
	for _, args := range [][]string{{"show", name}, {"show", w.path("~/Lone.prefab")}, {"edit", name}, {"diff", name, faultPrefab}} {
		contains(t, w.bounded(1, args...), ".prefab", "1024 MB")
	}
	contains(t, w.bounded(0, "check"), "Big.prefab: warning", "1024 MB")
	contains(t, w.bounded(0, "refs", faultPrefab), "Big.prefab", "limit of 1024 MB")
	w.stdin = ""
	results := w.boundedWork(call("unity_show", input{"path": name}), rewindMove(name, "Assets/Moved.prefab"), bash("touch Assets/Moved.prefab"), rewindDelete("Assets/Moved.prefab"))
	contains(t, results[0], "Error: ", "1024 MB")
	equal(t, "the .meta moved too", w.exists("Assets/Moved.prefab.meta"), true)
	contains(t, results[3], "Error: ", "1 GiB")
}

func TestLimitOfALongLine(t *testing.T) {
	limitIsSlow(t)
	w := newWorld(t)
	w.write("line.txt", strings.Repeat("一行 ", 100<<20/7)+"needle\nsecond\n")
	results := w.boundedWork(read("line.txt"), call("read", input{"path": "line.txt", "column": 40_000_000}), limitGrep("needle"), edit("line.txt", "needle", "pin"), bash("cat line.txt"))
	contains(t, results[0], "column=", "second")
	contains(t, results[1], "一行 ", "column=")
	contains(t, results[2], "1:…", "needle")
	contains(t, results[3], "Error: ", "32 MB")
	contains(t, results[4], "needle\nsecond")
}

// limitOddities put something that is no ordinary file at a path.
var limitOddities = map[string]func(w *world, name string){
	"FIFO": (*world).fifo,
	"loop": func(w *world, name string) { must(w.t, os.Symlink(filepath.Base(name), w.path(name))) },
	"2 GB": func(w *world, name string) { w.huge(name, "", "\n") },
}

func (w *world) limitReplace(oddity string, names ...string) {
	for _, name := range names {
		w.write(name, "")
		must(w.t, os.Remove(w.path(name)))
		limitOddities[oddity](w, name)
	}
}

func TestLimitOfOddFilesThatAreReadUnasked(t *testing.T) {
	for oddity := range limitOddities {
		t.Run(oddity, func(t *testing.T) {
			w := exampleWorld(t)
			named := []string{"AGENTS.md", ".mcp.json", ".cc4u/skills/odd/SKILL.md", ".cc4u/agents/odd.md"}
			w.limitReplace(oddity, slices.Concat(named, []string{
				".gitignore", ".git/info/exclude", ".cc4u/tasks/1.json", "Packages/manifest.json", "Packages/packages-lock.json", "Packages/odd/package.json",
				"ProjectSettings/ProjectVersion.txt", "ProjectSettings/ProjectSettings.asset", "ProjectSettings/EditorBuildSettings.asset", "Library/EditorInstance.json", "Temp/UnityLockfile",
				"Assets/Odd.prefab", "Assets/Odd.cs", "Assets/Scripts/Arena.asmdef", "Assets/Materials/Crimson.mat.meta",
			})...)
			w.script(done)
			if oddity == "loop" { // a .mcp.json that leads nowhere counts as missing
				named = slices.Delete(named, 1, 2)
			}
			contains(t, w.bounded(0, "-p", "Hi", "--trust"), named...)

			results := w.boundedWork(limitGrep("class Tank "), call("glob", input{"pattern": "*.cs"}), write("Assets/New.cs", "class New {}"),
				rewindMove("Assets/Scripts/Turret.cs", "Assets/Turret.cs"), bash("touch Assets/Odd.cs"), call("unity_check", input{}),
				call("task", input{"action": "list"}), call("unity_show", input{"path": "Assets/Odd.prefab"}), read("Assets/Odd.cs"),
				edit("Assets/Odd.cs", "a", "b"), write("Assets/Odd.cs", "b"), read("Assets/Materials/Crimson.mat.meta"),
				rewindMove("Assets/Materials/Crimson.mat", "Assets/Crimson.mat"), rewindDelete("Assets/Scripts/Arena.asmdef"))
			contains(t, results[0], "Assets/Scripts/Tank.cs")
			contains(t, results[1], "Assets/Scripts/Tank.cs")
			equal(t, "the work was done", w.exists("Assets/New.cs.meta") && w.exists("Assets/Turret.cs.meta"), true)
			for _, refusal := range results[7:12] {
				contains(t, refusal, "Error: ")
			}
			contains(t, w.bounded(0, "refs", faultPrefab), "Arena.unity")
			w.limitReplace(oddity, "~/Lone.prefab")
			contains(t, w.bounded(1, "show", "Assets/Odd.prefab"), "Odd.prefab")
			contains(t, w.bounded(1, "show", w.path("~/Lone.prefab")), "Lone.prefab")
		})
	}
}

func TestLimitOfOddFilesThatCannotBeDoneWithout(t *testing.T) {
	for oddity := range limitOddities {
		t.Run(oddity, func(t *testing.T) {
			w := exampleWorld(t)
			for _, name := range []string{".cc4u/settings.json", "~/cc4u/settings.json"} {
				w.limitReplace(oddity, name)
				contains(t, w.bounded(1, "-p", "Hi"), w.path(name))
			}
		})
	}
}

func TestLimitOfFoldersThatLinkToThemselves(t *testing.T) {
	w := exampleWorld(t)
	w.write(".cc4u/skills/README", "")
	for link, target := range map[string]string{"Assets/Up": "..", "Assets/Scripts/Assets": "..", "Assets/A": "B", "Assets/B": "A", ".cc4u/skills/again": "."} {
		must(t, os.Symlink(target, w.path(link)))
	}
	results := w.boundedWork(limitGrep("class Tank "), call("unity_refs", input{"target": faultPrefab}), read("Assets/A/file"), write("Assets/A/file", "x"), rewindDelete("Assets/Up"))
	equal(t, "matches", strings.Count(results[0], "Tank.cs"), 1)
	lacks(t, results[1], "Error: ", "Assets/Up/", "Scripts/Assets/")
	contains(t, results[2], "Error: ", "links")
	contains(t, results[3], "Error: ", "links")
	equal(t, "only the link is gone", !w.exists("Assets/Up") && w.exists(faultPrefab), true)
}

// Every test's project is in "my 游戏". Here the home folder, the skill and the asset are so named too.
func TestLimitOfPathsWithSpacesAndChinese(t *testing.T) {
	w := exampleWorld(t)
	w.env["CC4U_HOME"] = w.path("~/张 三/cc4u")
	const moved = "Assets/我的 坦克/重型 坦克.prefab"
	results := w.boundedWork(rewindMove(faultPrefab, moved), call("unity_show", input{"path": moved}), bash("seq 100000; ls '"+moved+".meta'"), limitGrep("重型 坦克"))
	lacks(t, strings.Join(results, "\n"), "Error: ")
	contains(t, results[2], w.path("~/张 三"), moved+".meta")
	contains(t, results[3], moved)
	w.bounded(0, "check")
	w.bounded(0, "rewind", "last")
	equal(t, "moved back", w.exists(faultPrefab) && !w.exists("Assets/我的 坦克"), true)
}
