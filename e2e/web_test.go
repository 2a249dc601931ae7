package e2e

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"cc4u/internal/llm/llmtest"
)

func fetch(url string) llmtest.Part { return call("web_fetch", input{"url": url}) }

// site listens on 127.0.0.1. It is another host as localhost.
type site struct {
	url, asLocalhost string
	visits           atomic.Int32
}

func newSite(t *testing.T) *site {
	s := &site{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/go":
			http.Redirect(w, r, r.URL.Query().Get("to"), http.StatusFound)
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/missing":
			http.Error(w, "no such page", http.StatusNotFound)
		case "/endless":
			w.Header().Set("Content-Encoding", "gzip")
			w.Header().Set("Content-Type", "text/plain")
			for packed, err := gzip.NewWriter(w), error(nil); err == nil; {
				_, err = io.WriteString(packed, strings.Repeat("more\n", 1000))
			}
		default:
			s.visits.Add(1)
			_, _ = io.WriteString(w, "<html><title>Manual</title><h1>Rigidbody</h1><p>Has <a href='mass.html'>mass</a>.")
		}
	}))
	t.Cleanup(server.Close)
	s.url, s.asLocalhost = server.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	return s
}

func TestWebFetchObeysRulesAboutHosts(t *testing.T) {
	for name, c := range map[string]struct {
		claude string
		flags  []string
		want   string
	}{
		"no rule":         {"{}", nil, "--allow 'web_fetch(domain:localhost)'"},
		"accept-edits":    {"{}", []string{"--permission-mode", "accept-edits"}, "nobody can give approval"},
		"allowed":         {"{}", []string{"--allow", "web_fetch(domain:LocalHost)"}, "# Rigidbody"},
		"allowed in plan": {"{}", []string{"--allow", "web_fetch(localhost)", "--permission-mode", "plan"}, "# Rigidbody"},
		"another host":    {"{}", []string{"--allow", "web_fetch(domain:*.localhost)"}, "nobody can give approval"},
		"denied":          {"{}", []string{"--deny", "web_fetch(domain:localhost.)", "--permission-mode", "bypass"}, "forbids contacting localhost"},
		"Claude's allow":  {`{"allow": ["WebFetch(domain:localhost)"]}`, nil, "# Rigidbody"},
		"Claude's deny":   {`{"allow": ["WebFetch"], "deny": ["WebFetch(domain:local*)"]}`, nil, "forbids contacting localhost"},
		"Claude's ask":    {`{"allow": ["WebFetch"], "ask": ["WebFetch(domain:localhost)"]}`, nil, "The ask rule"},
		"the whole tool":  {`{"deny": ["WebFetch"]}`, []string{"--permission-mode", "bypass"}, "forbids"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			w := newWorld(t, with(call("WebFetch", input{"url": strings.ToUpper(s.asLocalhost), "prompt": "Sum it up"})), done)
			w.write("~/.claude/settings.json", `{"permissions": `+c.claude+`}`)
			w.run(append([]string{"-p", "Go"}, c.flags...)...)
			contains(t, w.model.Last().Results()[0], c.want)
			equal(t, "the site was visited", s.visits.Load() > 0, c.want == "# Rigidbody")
		})
	}
}

func TestWebFetchAsksAgainOnARedirectToAnotherHost(t *testing.T) {
	s := newSite(t)
	away := fetch(s.url + "/go?to=" + s.asLocalhost + "/page")
	w := newWorld(t, with(fetch(s.url+"/go?to=/page")), with(away), with(away), done)
	w.stdin = "Go\ny\ny\nn\ny\ny\n"
	out := w.run()
	equal(t, "questions about the first host", strings.Count(out.stderr, "would contact 127.0.0.1"), 3)
	equal(t, "questions about the second", strings.Count(out.stderr, "would contact localhost"), 2)
	results := w.model.Last().Results()
	contains(t, results[0], "Manual", "[mass]("+s.url+"/mass.html)")
	contains(t, results[1], "denied by the user", "redirects to "+s.asLocalhost)
	contains(t, results[2], "The text of "+s.asLocalhost+"/page")
	equal(t, "visits", s.visits.Load(), 2)
}

func TestWebFetchShowsARedirectToHooks(t *testing.T) {
	s := newSite(t)
	w := newWorld(t, with(fetch(s.url+"/go?to="+s.asLocalhost)), done)
	w.hooks(onEvent("PreToolUse", "WebFetch", runs(`! grep -q '"url":"http://localhost' || exit 2`)))
	contains(t, w.work()[0], "PreToolUse hook", "redirects to")
	equal(t, "visits", s.visits.Load(), 0)
}

func TestWebFetchIsBounded(t *testing.T) {
	s := newSite(t)
	w := newWorld(t, with(fetch(s.url+"/loop"), fetch(s.url+"/endless"), fetch(s.url+"/missing"), fetch("file:///a"), fetch(s.url+"/go?to=file:///a")), done)
	results := w.work()
	contains(t, results[0], "Error: gave up after 10 redirects")
	contains(t, results[1], "the rest was not downloaded")
	equal(t, "a long page is cut", len(results[1]) < 31_000, true)
	contains(t, results[2], "Error: ", "404 Not Found", "no such page")
	contains(t, results[3], "must start with https://")
	contains(t, results[4], "its redirect is refused")
}

func TestRuleAboutAHostMustNameOne(t *testing.T) {
	contains(t, newWorld(t).exits(2, "-p", "Go", "--deny", "web_fetch(https://example.com/docs)").stderr, "must name a host")
}
