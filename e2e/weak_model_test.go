package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/llm"
	"cc4u/internal/llm/llmtest"
)

func TestNothingInThePromptIsATag(t *testing.T) {
	w := exampleWorld(t, done)
	w.write("AGENTS.md", "Be brief.")
	w.work()
	lacks(t, w.model.Last().System[0].Text+w.model.Last().Text(), "<")
}

func TestACallWrittenAsTextGetsOneReminder(t *testing.T) {
	const arguments = `{"path": "made", "content": "x"}`
	for name, text := range map[string]string{
		"JSON":       `{"name": "write", "arguments": ` + arguments + `}`,
		"fenced":     "I'll write it.\n\n```json\n{\n  \"tool\": \"write\",\n  \"input\": " + arguments + "\n}\n```\nThat makes the file.",
		"OpenAI":     `[{"type": "function", "function": {"name": "write", "arguments": ` + arguments + `}}]`,
		"Hermes":     "好的。<tool_call>\n{\"name\": \"write\", \"arguments\": " + arguments + "}\n</tool_call>",
		"Granite":    `<|tool_call|>[{"arguments": ` + arguments + `, "name": "write"}]`,
		"Qwen Coder": "<tool_call>\n<function=write>\n<parameter=path>\nmade\n</parameter>\n</function>\n</tool_call>",
		"GLM":        "<tool_call>write\n<arg_key>path</arg_key>\n<arg_value>made</arg_value>\n</tool_call>",
		"DeepSeek":   "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>write<｜tool▁sep｜>" + arguments,
		"DSML":       `<｜DSML｜function_calls><｜DSML｜invoke name="write">`,
		"Kimi":       "<|tool_calls_section_begin|><|tool_call_begin|>functions.write:0<|tool_call_argument_begin|>" + arguments,
		"Mistral":    "[TOOL_CALLS]write[ARGS]" + arguments,
		"Python":     "```python\nWrite(file_path=\"made\", content=\"x\")\n```",
		"a tag":      `<write path="made">x</write>`,
		"bare":       "write " + arguments,
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, with(say(text)), with(say(text)))
			out := w.exits(1, "-p", "Make it", "--permission-mode", "bypass")
			contains(t, w.model.Last().LastText(), "wrote a call as text", "Call the function write")
			lacks(t, w.model.Last().Text(), "made")
			contains(t, out.stderr, "a call of write as text", "keeps writing its calls as text")
			equal(t, "answer", out.stdout, "")
			equal(t, "made", w.exists("made"), false)
		})
	}
}

func TestARemindedModelGoesOn(t *testing.T) {
	asText := with(say("```\nunity_show Assets/Prefabs/Tank.prefab\n```"))
	w := exampleWorld(t, asText, with(call("unity_show", input{"path": "Assets/Prefabs/Tank.prefab"})), asText, done)
	equal(t, "answer", w.run("-p", "Look").stdout, "done\n")

	example := "For example:\nread(path=\"a\")"
	w.script(with(say(example)), with(say(example)))
	equal(t, "answer", w.run("-p", "How do you call read?").stdout, example+"\n")
}

func TestAnAnswerThatOnlyResemblesACallStands(t *testing.T) {
	for _, text := range []string{
		`I ran unity_show on it, with {"path": "Assets/A.prefab"}.`,
		"unity_check found nothing (in 3 files).",
		"Qwen writes `<tool_call>read` there.",
		"```c\nread(fd, buffer, size);\ndelete(items, key)\n```",
		"```json\n{\"name\": \"read\", \"version\": \"1.0\"}\n```",
		`{"name": "Fire", "arguments": {"power": 2}}`,
		"```xml\n<Skill name=\"Fireball\" damage=\"9\"/>\n<move speed=\"2\"/>\n```",
		"The tank fires this:\nShell: {\"damage\": 40}",
		"```python\nTask(name=\"Find the key\", reward=5)\nread_file(source_of(level))\n```",
		"unity_check - finds broken references\nunity_refs - finds users",
	} {
		t.Run(text, func(t *testing.T) {
			w := exampleWorld(t, with(say(text)))
			equal(t, "answer", w.run("-p", "Tell me").stdout, text+"\n")
		})
	}
}

func TestAnEmptyReplyIsRetriedOnce(t *testing.T) {
	empty := with(think("nothing to say"), say(""))
	w := newWorld(t, empty, done)
	equal(t, "answer", w.run("-p", "Hi").stdout, "done\n")

	w.script(empty, empty)
	contains(t, w.exits(1, "-c", "-p", "Hi").stderr, "two empty replies")

	w.script(with(bash("true")), empty, empty)
	contains(t, w.run("-c", "-p", "Work").stderr, "without an answer")
}

func TestAGuessedOutputLimitGrowsAfterACut(t *testing.T) {
	w := newWorld(t)
	var limits []int
	w.model.SetScript(func(r *request) reply {
		if limits = append(limits, r.MaxTokens); r.MaxTokens < 100_000 {
			return reply{Parts: []llmtest.Part{think("long and deep")}, Stop: "max_tokens"}
		}
		return done
	})
	equal(t, "answer", w.run("-p", "Think", "--model", "mystery", "--context-window", "1000000").stdout, "done\n")
	for i := 1; i < len(limits); i++ {
		equal(t, "limit", limits[i], 2*limits[i-1])
	}
	contains(t, w.model.Last().LastText(), "while you were thinking")

	limits = nil
	w.userSettings(`{"models": {"mystery": {"maxOutput": 3000}}}`)
	w.exits(1, "-p", "Think", "--model", "mystery")
	equal(t, "the user's limit", fmt.Sprint(limits), "[3000 3000 3000 3000]")
}

func TestARefusedPromptIsLeftOut(t *testing.T) {
	refusal := reply{Parts: []llmtest.Part{think("no"), say("I can't")}, Stop: "refusal"}
	w := newWorld(t, with(think("yes"), say("first answer")), with(think("well"), write("begun.txt", "x")), refusal, done, done)
	w.run("-p", "first question")
	w.exits(1, "-c", "-p", "forbidden question", "--permission-mode", "bypass")
	for range 2 {
		w.run("-c", "-p", "next question")
		contains(t, w.model.Last().Text(), "first question", "first answer", "next question", "was not undone:\n  begun.txt")
		lacks(t, w.model.Last().Text(), "forbidden", "I can't")
	}

	w.script(refusal, done)
	w.stdin = "forbidden question\nnext question\n"
	w.run()
	contains(t, w.model.Last().Text(), "next question", "Workspace: ")
	lacks(t, w.model.Last().Text(), "forbidden")
}

func TestEveryRefusedTurnAtTheEndOfAnOlderSessionIsLeftOut(t *testing.T) {
	refusal := reply{Parts: []llmtest.Part{say("I can't")}, Stop: "refusal"}
	w := newWorld(t, done, refusal, refusal, done)
	w.run("-p", "first question")
	w.exits(1, "-c", "-p", "forbidden question")
	w.exits(1, "-c", "-p", "forbidden again")
	log := w.sessionFiles("log.jsonl")[0]
	lines := slices.DeleteFunc(strings.SplitAfter(w.read(log), "\n"), func(line string) bool { return strings.Contains(line, `"type":"rewound"`) })
	w.write(log, strings.Join(lines, ""))

	w.run("-c", "-p", "next question")
	contains(t, w.model.Last().Text(), "first question", "next question")
	lacks(t, w.model.Last().Text(), "forbidden")
}

// The server answers two reads and ends, and counts each request in its own way.
func TestACutPromptIsWarnedOf(t *testing.T) {
	for name, c := range map[string]struct {
		count    func(tokens, before int) int
		warnings int
	}{
		"a true count":      {func(tokens, _ int) int { return tokens }, 0},
		"only the uncached": {func(tokens, before int) int { return tokens - before }, 0},
		"no count":          {func(int, int) int { return 0 }, 0},
		"cut at 4096":       {func(tokens, _ int) int { return min(tokens, 4096) }, 1},
		"cut to a half":     {func(int, int) int { return 2050 }, 1},
		"old messages drop": {func(tokens, before int) int { return min(tokens, tokens-before+1500) }, 1},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.write("a.txt", strings.Repeat("some words\n", 700))
			before := 0
			w.model.SetScript(func(r *request) reply {
				block, stop := fmt.Sprintf(`{"type":"tool_use","id":"c%d","name":"read","input":{"path":"a.txt","offset":%[1]d}}`, r.Number+1), "tool_use"
				if r.Number == 3 {
					block, stop = `{"type":"text","text":"done"}`, "end_turn"
				}
				counted := c.count(r.Tokens(), before)
				before = r.Tokens()
				return reply{Status: http.StatusOK, Header: http.Header{"Content-Type": {"text/event-stream"}}, Body: fmt.Sprintf(
					"data: {\"type\":\"content_block_start\",\"content_block\":%s}\n\n"+
						"data: {\"type\":\"message_delta\",\"delta\":{\"stop_reason\":%q},\"usage\":{\"input_tokens\":%d}}\n\n"+
						"data: {\"type\":\"message_stop\"}\n\n", block, stop, counted)}
			})
			warnings := events(t, w.run("-p", "Read", "--output-format", "stream-json").stdout, agent.Warned)
			equal(t, "warnings", len(warnings), c.warnings)
			for _, warning := range warnings {
				contains(t, warning.Text, "cut the prompt", "OLLAMA_CONTEXT_LENGTH")
			}
		})
	}
}

func TestPaddingIsNotTakenForACutPrompt(t *testing.T) {
	counted := func(tokens int, delta, finish string) reply {
		return chatStream(fmt.Sprintf(`{"choices":[{"delta":%s,"finish_reason":%q}],"usage":{"prompt_tokens":%d}}`, delta, finish, tokens))
	}
	w := gatewayWorld(t, llm.Chat,
		counted(3000, `{"tool_calls":[{"id":"c","function":{"name":"read","arguments":{"path":"table.txt"}}}]}`, "tool_calls"),
		counted(3900, `{"content":"done"}`, "stop"))
	w.write("table.txt", strings.Repeat("a"+strings.Repeat(" ", 200)+"b\n", 100))
	lacks(t, w.run("-p", "Read").stderr, "cut the prompt")
}
