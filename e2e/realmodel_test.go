package e2e

import (
	"bufio"
	"crypto/rand"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/llm"
)

// The word is in the file alone, so the answer proves that a call and its result made the round trip.
func TestRealModelReadsAFile(t *testing.T) {
	url := startLlamaServer(t)
	w := newWorld(t)
	word := "mango" + strings.ToLower(rand.Text()[:3])
	w.write("password.txt", "The password is "+word+".\n")
	w.env["LLAMACPP_BASE_URL"] = url

	out := w.run("--provider", "llamacpp", "--context-window", "8192", "--max-turns", "6", "--output-format", "stream-json",
		"-p", `Call the tool "read" with the arguments {"path": "password.txt"}, then tell me the password.`)

	for _, replied := range events(t, out.stdout, agent.Replied) {
		t.Logf("text %q, usage %+v", llm.TextOf(replied.Content), *replied.Usage)
		for _, c := range llm.OfKind(replied.Content, llm.KindToolUse) {
			t.Logf("call %s %s", c.Name, c.Input)
		}
	}
	contains(t, events(t, out.stdout, agent.TurnEnded)[0].Outcome.Answer, word)
}

// The local provider speaks the chat format, so one server proves both.
// What the answer says is left to the benchmark.
func TestRealModelAnswersAsTheLocalProvider(t *testing.T) {
	server, model := realModel(t)
	w := newWorld(t)
	w.env["PATH"] = filepath.Dir(server) + string(filepath.ListSeparator) + w.env["PATH"]
	w.userSettings(editorJSON(t, input{"providers": input{"local": input{"args": realModelArgs()}}}))

	out := w.run("--provider", "local", "--model", model, "--context-window", "8192", "--max-turns", "6", "--output-format", "json",
		"-p", "What is the capital of France? Answer in one word.")

	t.Log(out.stderr, out.stdout)
	turn := decode[jsonResult](t, out.stdout)
	equal(t, "reason", turn.Reason, agent.Done)
	if turn.Answer == "" || turn.Usage.Input == 0 || turn.Usage.Output == 0 {
		t.Errorf("answer %q, usage %+v", turn.Answer, turn.Usage)
	}
}

func realModel(t *testing.T) (server, model string) {
	server, model = os.Getenv("CC4U_LLAMA_SERVER"), os.Getenv("CC4U_LLAMA_MODEL")
	if server == "" || model == "" {
		t.Skip("needs a real model: see scripts/setup-real-model.sh")
	}
	return server, model
}

// realModelArgs are those that the set-up script names, and no randomness.
func realModelArgs() []string {
	args := []string{"--temp", "0", "--reasoning", "off"}
	if template := os.Getenv("CC4U_LLAMA_TEMPLATE"); template != "" {
		args = append(args, "--chat-template-file", template)
	}
	return args
}

// startLlamaServer returns once the model is loaded.
func startLlamaServer(t *testing.T) (url string) {
	server, model := realModel(t)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	address := free.Addr().String()
	must(t, free.Close())
	host, port, _ := net.SplitHostPort(address)

	cmd := exec.CommandContext(t.Context(), server, "-m", model, "--host", host, "--port", port, "-c", "8192", "-np", "1", "--jinja")
	cmd.Args = append(cmd.Args, realModelArgs()...)
	cmd.Env = []string{"HOME=" + t.TempDir()}
	log, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })

	var seen strings.Builder
	for lines := bufio.NewScanner(log); lines.Scan(); seen.WriteString(lines.Text() + "\n") {
		if strings.Contains(lines.Text(), "listening on http") {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return "http://" + address
		}
	}
	t.Fatalf("llama-server ended:\n%s", &seen)
	return ""
}
