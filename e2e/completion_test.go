package e2e

import (
	"strings"
	"testing"
)

// completions asks as a shell does when Tab is pressed after the words. The last line is cobra's directive.
func (w *world) completions(words ...string) string {
	w.t.Helper()
	return w.run(append(append([]string{"__complete"}, words...), "")...).stdout
}

func TestCompletionOffersValuesThatAreAccepted(t *testing.T) {
	w := exampleWorld(t)
	for flag, want := range map[string]string{
		"--permission-mode": "accept-edits", "--effort": "xhigh", "--output-format": "stream-json", "check --format": "sarif",
	} {
		words := strings.Fields(flag)
		offered := w.completions(words...)
		contains(t, offered, want)
		for line := range strings.Lines(offered) {
			if value := strings.Fields(line)[0]; value[0] != ':' && value != "auto" { // auto depends on the system
				w.script(done)
				if words[0] == "check" {
					w.run("check", "--format", value)
				} else {
					w.run("-p", "Hi", flag, value)
				}
			}
		}
	}
	contains(t, w.completions("acp", "--effort"), "xhigh")
	contains(t, w.completions("test", "--mode"), "play")
	contains(t, w.completions("mcp", "add", "--scope"), "user")
	equal(t, "the directive for folders", w.completions("show", "-C"), ":16\n")
}

func TestCompletionReadsSettingsAndSessions(t *testing.T) {
	w := newWorld(t, done)
	w.run("-p", "Tune the tank")
	id := strings.Fields(w.completions("-r"))[0]
	contains(t, w.run("sessions").stdout, id)
	contains(t, w.completions("rewind", "--session"), id+"\tTune the tank\n")
	contains(t, w.completions("sessions", "delete", "other"), id)
	contains(t, w.completions("sessions", "rename"), id)
	lacks(t, w.completions("sessions", "rename", id), id)
	lacks(t, w.completions("-C", w.home, "-r"), id)

	w.userSettings(`{"providers": {"studio": {"baseUrl": "` + w.model.URL + `"}}, "models": {"ours": {}, "a;b": {}}}`)
	contains(t, w.completions("login", "--provider"), "studio\n", "deepseek\n")
	contains(t, w.completions("--model"), "ours\n", "claude-sonnet-5-5\n")
	lacks(t, w.completions("--model"), "a;b")
	w.userSettings(`{`)
	contains(t, w.completions("--provider"), "deepseek\n")
}
