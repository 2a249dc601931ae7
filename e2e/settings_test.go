package e2e

import "testing"

func TestFlagsOverEnvironmentOverProjectOverUser(t *testing.T) {
	w := newWorld(t, done, done, done, done)
	model := func(args ...string) string {
		w.work(args...)
		return w.model.Last().Model
	}
	w.userSettings("\uFEFF{\r\n\r\n  \"Model\": \"user\"\r\n}\r\n")
	equal(t, "model", model(), "user")
	w.write(".cc4u/settings.json", `{"model": "project"}`)
	equal(t, "model", model(), "project")
	w.env["ANTHROPIC_MODEL"] = "environment"
	equal(t, "model", model(), "environment")
	equal(t, "model", model("--model", "flag"), "flag")
}

func TestOwnProviderKeepsItsKeyFromCommands(t *testing.T) {
	w := newWorld(t, with(bash("env")), done)
	w.userSettings(`{"model": "of-anthropic", "providers": {"Gateway": {"baseURL": "` + w.model.URL + `", "keyEnv": "GATE", "bearer": true, "model": "m"}}}`)
	w.env["GATE"], w.env["DEEPSEEK_API_KEY"], w.env["MINE"] = "gate-secret", "deep-secret", "visible"

	env := w.work("--provider", "gateway")[0]
	contains(t, env, "MINE=visible")
	lacks(t, env, "gate-secret", "deep-secret", "dummy-key")
	equal(t, "request", w.model.Last().Model+" "+w.model.Last().Header.Get("Authorization"), "m Bearer gate-secret")
}

func TestAddedFoldersStartAtTheWorkspace(t *testing.T) {
	w := newWorld(t, with(write("../shared/a", "x")), done)
	w.write("games/one/.cc4u/settings.json", `{"addDirs": ["../shared"], "permissionMode": "Accept-Edits", "deny": ["bahs"]}`)
	w.write("games/shared/keep", "")
	contains(t, w.run("-C", "games/one", "--trust", "-p", "Go").stderr, `there is no tool "bahs"`)
	equal(t, "the file", w.read("games/shared/a"), "x")
}

func TestMistakesInSettingsNameFileLineAndCause(t *testing.T) {
	for cause, text := range map[string]string{
		`:3: there is no setting "denny"`: "{\r\n\"model\": \"m\",\r\n\"denny\": []\r\n}",
		":3: invalid character '}'":       "{\n\"model\":\n}",
		`:2: "allow" cannot be this`:      "{\n\"allow\": \"bash\"\n}",
		":2: there is no effort":          "{\n\"effort\": \"lots\"\n}",
		":4: ":                            "{\n\"deny\": [\n\"read(a)\",\n\"bash(rm\"\n]}",
		`:3: "Deny" is given twice`:       "{\n\"deny\": [\"read(a)\"],\n\"Deny\": []}",
		":1: version 2 is from a newer":   `{"version": 2, "future": true}`,
		":1: the settings must be":        "[]",
	} {
		t.Run(cause, func(t *testing.T) {
			w := newWorld(t)
			w.write(".cc4u/settings.json", text)
			contains(t, w.exits(1, "-p", "Hi").stderr, "settings.json"+cause)
		})
	}
}

func TestProjectSettingsWidenNothingUntilTrusted(t *testing.T) {
	w := newWorld(t, with(bash("touch made"), read("secret")), done)
	w.write("secret", "hidden")
	w.write(".cc4u/settings.json", `{"permissionMode": "bypass", "allow": ["bash"], "deny": ["read(secret)"],
		"addDirs": [".."], "providers": {"anthropic": {"keyEnv": "OTHER"}}}`)
	w.env["OTHER"] = "other-secret"

	contains(t, w.run("-p", "Go").stderr, "ignoring permissionMode, allow, addDirs, providers", "--trust")
	equal(t, "the command ran", w.exists("made"), false)
	equal(t, "key", w.model.Last().Header.Get("X-Api-Key"), "dummy-key")
	contains(t, w.model.Last().Results()[1], "Error: denied")

	w.script(done, with(bash("touch made")), done)
	w.run("-p", "Go", "--trust")
	lacks(t, w.run("-p", "Go").stderr, "ignoring")
	equal(t, "the command ran", w.exists("made"), true)
}
