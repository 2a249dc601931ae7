package e2e

import (
	"io/fs"
	"path/filepath"
	"testing"

	"cc4u/internal/llm/llmtest"
)

const (
	keysFile  = "~/cc4u/state/keys.json"
	secretKey = "sk-stored-secret"
)

// keylessWorld has no key in its environment, and the model also stands in for DeepSeek and Ollama.
func keylessWorld(t testing.TB, replies ...reply) *world {
	w := newWorld(t, replies...)
	w.env["ANTHROPIC_API_KEY"] = ""
	w.env["DEEPSEEK_BASE_URL"], w.env["OLLAMA_BASE_URL"] = w.model.URL, w.model.URL
	return w
}

// login pipes a key in.
func (w *world) login(provider, key string) result {
	w.t.Helper()
	w.stdin = key
	defer func() { w.stdin = "" }()
	return w.run("login", "--provider", provider)
}

func (w *world) lastKey() string { return w.model.Last().Header.Get("X-Api-Key") }

func TestLoginStoresAKeyThatGoesNowhereElse(t *testing.T) {
	w := keylessWorld(t, with(bash("env")), done)
	const handEdited = "{\n\t\"maxTurns\":   9\n}"
	w.userSettings(handEdited)
	out := w.login("DeepSeek", secretKey)
	contains(t, out.stdout, "now uses deepseek with deepseek-flash")
	lacks(t, out.stdout+out.stderr, secretKey)
	equal(t, "requests by login", len(w.model.Requests()), 0)
	equal(t, "settings", w.read("~/cc4u/settings.json"), handEdited)

	lacks(t, w.work()[0], secretKey)
	equal(t, "key", w.lastKey(), secretKey)
	equal(t, "model", w.model.Last().Model, "deepseek-flash")
	must(t, filepath.WalkDir(filepath.Dir(w.home), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && path != w.path(keysFile) {
			lacks(t, w.read(path), secretKey)
		}
		return err
	}))
}

func TestLoginForgivesWhatCopyingAdds(t *testing.T) {
	for name, piped := range map[string]string{
		"spaces":       " \n\tsk-1 \r\n",
		"BOM":          "\ufeffsk-1\r\n",
		"UTF-16":       "\xff\xfes\x00k\x00-\x001\x00\r\x00\n\x00",
		"invisible":    "\u3000sk-1\u200b",
		"cmd.exe echo": "\"sk-1\" \r\n",
	} {
		t.Run(name, func(t *testing.T) {
			w := keylessWorld(t, done)
			w.login("anthropic", piped)
			w.work()
			equal(t, "key", w.lastKey(), "sk-1")
		})
	}
}

func TestBadLoginKeepsTheEarlierOne(t *testing.T) {
	w := keylessWorld(t)
	w.login("anthropic", secretKey)
	before := w.read(keysFile)
	for _, c := range []struct {
		stdin, message string
		status         int
		args           []string
	}{
		{" \n", "empty", 1, []string{"--provider", "anthropic"}},
		{"sk-one sk-two", "a space", 1, []string{"--provider", "anthropic"}},
		{"sk-one", "--provider", 2, nil},
		{"sk-one", "there is no provider", 2, []string{"--provider", "antropic"}},
		{"", "no arguments", 2, []string{"sk-one"}},
		{"", "--model", 2, []string{"--provider", "ollama"}},
		{"", ".gguf", 2, []string{"--provider", "local", "--model", "gpt"}},
		{"", "no login to kimi", 1, []string{"--forget", "--provider", "kimi"}},
	} {
		w.stdin = c.stdin
		out := w.exits(c.status, append([]string{"login"}, c.args...)...)
		contains(t, out.stderr, c.message)
		lacks(t, out.stderr, "sk-one")
	}
	equal(t, "keys", w.read(keysFile), before)
}

func TestStoredKeyStaysWithItsBaseURL(t *testing.T) {
	w := keylessWorld(t)
	w.login("anthropic", secretKey)
	other := llmtest.Start(t, llmtest.Steps())
	w.env["ANTHROPIC_BASE_URL"] = other.URL
	contains(t, w.exits(1, "-p", "Hello").stderr, "no key")
	equal(t, "requests", len(other.Requests()), 0)
}

func TestLoginIsTheLastToChoose(t *testing.T) {
	w := keylessWorld(t)
	w.login("anthropic", "sk-anthropic")
	w.login("deepseek", "sk-deepseek")
	sends := func(key string, args ...string) {
		t.Helper()
		w.script(done)
		w.work(args...)
		equal(t, "key", w.lastKey(), key)
	}
	sends("sk-deepseek")
	sends("sk-anthropic", "--provider", "anthropic")

	w.env["DEEPSEEK_API_KEY"] = "sk-variable"
	contains(t, w.login("deepseek", "sk-deepseek").stdout, "While DEEPSEEK_API_KEY is set")
	sends("sk-variable")

	w.env["ANTHROPIC_API_KEY"] = "sk-plain"
	sends("sk-plain")
	w.env["ANTHROPIC_API_KEY"], w.env["CC4U_PROVIDER"] = "", "anthropic"
	sends("sk-anthropic")

	w.env["CC4U_PROVIDER"] = ""
	w.userSettings(`{"provider": "anthropic"}`)
	contains(t, w.login("deepseek", "sk-deepseek").stdout, "pass --provider deepseek")
	sends("sk-anthropic")
}

func TestLoginRemembersAModel(t *testing.T) {
	w := keylessWorld(t, done)
	contains(t, w.run("login", "--provider", "ollama", "--model", "coder:7b").stdout, "needs no key")
	w.run("login", "--provider", "ollama")
	w.work()
	equal(t, "model", w.model.Last().Model, "coder:7b")
}

func TestLoginToAProjectsOwnEndpointStaysInThatProject(t *testing.T) {
	w := keylessWorld(t, done, done)
	w.login("anthropic", "sk-anthropic")
	w.write(".cc4u/settings.json", `{"provider": "studio", "providers": {"studio": {"baseURL": "`+w.model.URL+`", "keyEnv": "STUDIO_KEY", "model": "coder"}}}`)
	w.exits(1, "-p", "Hello", "--trust")
	w.login("studio", "sk-studio")
	w.work()
	equal(t, "key here", w.lastKey(), "sk-studio")
	w.work("-C", w.home)
	equal(t, "key elsewhere", w.lastKey(), "sk-anthropic")
}

func TestForgetFallsBackToTheLoginBefore(t *testing.T) {
	w := keylessWorld(t, done)
	w.login("anthropic", "sk-anthropic")
	w.login("deepseek", secretKey)
	contains(t, w.run("login", "--forget", "--provider", "deepseek").stdout, "Forgot deepseek.")
	lacks(t, w.read(keysFile), secretKey)
	w.work()
	equal(t, "key", w.lastKey(), "sk-anthropic")

	w.run("login", "--forget")
	contains(t, w.exits(1, "-p", "Hello").stderr, "cc4u login")
}

func TestUnreadableKeysAreKeptAndStopNothingElse(t *testing.T) {
	for message, content := range map[string]string{"damaged": `{"logins": [` + secretKey, "newer cc4u": `{"format": 2, "logins": {}}`} {
		t.Run(message, func(t *testing.T) {
			w := newWorld(t, done)
			w.write(keysFile, content)
			w.work()
			contains(t, w.run("doctor", "--offline").stdout, message)
			w.stdin = "sk-new"
			contains(t, w.exits(1, "login", "--provider", "anthropic").stderr, message)
			equal(t, "keys", w.read(keysFile), content)
		})
	}
}
