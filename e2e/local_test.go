package e2e

import (
	"strings"
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/llm/llmtest"
	"cc4u/internal/llm/local"
)

func TestLocalServerRunsForAsLongAsCC4U(t *testing.T) {
	w := newLlamaWorld(t, with(bash("echo one")), done, done)
	out := w.run("-p", "Hi", "--model", "模型 1.gguf", "--permission-mode", "bypass")
	equal(t, "answer", out.stdout, "done\n")
	equal(t, "notices of a start", strings.Count(out.stderr, "loading 模型 1.gguf"), 1)
	first, awaitEnd := w.nextServer()
	awaitEnd()
	equal(t, "server", first, llamaReport{Model: w.path("模型 1.gguf"), Host: "127.0.0.1", Window: "32768", Key: first.Key})
	lacks(t, out.stderr+w.read(w.sessionFiles("log.jsonl")[0]), first.Key)

	w.run("-c", "-p", "Again")
	second, awaitEnd := w.nextServer()
	awaitEnd()
	equal(t, "the resumed session's model", second.Model, first.Model)
	equal(t, "the key is new", second.Key != first.Key, true)
}

func TestLocalServerEndsWhenCC4UIsKilled(t *testing.T) {
	w := newLlamaWorld(t, reply{Parts: []llmtest.Part{say("slowly")}, Fault: llmtest.Stall})
	p := w.start("-p", "Hi", "--model", "模型 1.gguf")
	p.await(agent.TextDelta)
	_, awaitEnd := w.nextServer()
	p.kill()
	awaitEnd()
}

func TestLocalServerIsKeptFromSessionToSession(t *testing.T) {
	w := newLlamaWorld(t)
	spec := local.Spec{Program: w.program, Model: "one.gguf", Env: w.command().Env}
	var keeper local.Keeper
	var starts []string
	for _, spec.Model = range []string{"one.gguf", "one.gguf", "two.gguf"} {
		keeper.Hold()
		must(t, keeper.Start(t.Context(), spec, func(string) { starts = append(starts, spec.Model) }))
		keeper.Release()
	}
	equal(t, "starts", strings.Join(starts, " "), "one.gguf two.gguf")
	_, awaitEnd := w.nextServer()
	awaitEnd()
}

func TestLocalServerThatDiesShowsItsLog(t *testing.T) {
	for _, moment := range []string{"loading", "answering"} {
		t.Run(moment, func(t *testing.T) {
			w := newLlamaWorld(t)
			w.serveWith(`"--crash", "` + moment + `"`)
			out := w.exits(1, "-p", "Hi", "--model", "模型 1.gguf")
			contains(t, out.stderr, "llama-server ended with exit code 1", "out of memory while "+moment)
			server, awaitEnd := w.nextServer()
			awaitEnd()
			lacks(t, out.stderr, server.Key)
		})
	}
}

func TestLocalSetUpMistakes(t *testing.T) {
	w := newLlamaWorld(t)
	w.write("page.gguf", "<html>")
	for model, advice := range map[string]string{"gone.gguf": "there is no model file", "page.gguf": "is not a GGUF model", "llama": "the path of a .gguf file"} {
		contains(t, w.exits(1, "-p", "Hi", "--model", model).stderr, advice)
	}
	w.userSettings(`{"provider": "local"}`)
	w.env["PATH"] = w.home
	contains(t, w.exits(1, "-p", "Hi").stderr, "llama-server, which is not on the PATH", "install llama.cpp")
	equal(t, "sessions", len(w.sessionFiles("log.jsonl")), 0)
}

func TestUntrustedProjectChoosesNeitherProgramNorWeights(t *testing.T) {
	w := newLlamaWorld(t, done)
	w.write(".cc4u/settings.json", `{"model": "theirs.gguf", "providers": {"local": {"program": "./theirs"}}}`)
	w.write("theirs.gguf", "GGUF")
	contains(t, w.exits(1, "-p", "Hi").stderr, "Qwen3 4B", "is not downloaded")
	contains(t, w.run("-p", "Hi", "--model", "模型 1.gguf").stderr, "ignoring providers, model")
}

func TestDefaultModelIsDownloadedOnlyWithConsent(t *testing.T) {
	w := newLlamaWorld(t)
	contains(t, w.exits(1, "-p", "Hi").stderr, "2.5 GB, Apache-2.0", "CC4U_DOWNLOAD_MODEL=1")
	equal(t, "downloads", w.downloads.Load(), 0)

	w.env["CC4U_DOWNLOAD_MODEL"] = "1"
	contains(t, w.exits(1, "-p", "Hi").stderr, "0% of 2.5 GB", "again to resume")
	equal(t, "what was kept", w.read("~/cc4u/state/models/"+local.Default.File+".part"), "GGUF, and no more")
}
