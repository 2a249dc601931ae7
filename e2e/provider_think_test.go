package e2e

import (
	"testing"

	"cc4u/internal/agent"
	"cc4u/internal/llm"
	"cc4u/internal/llm/llmtest"
)

// The server cuts each text in the middle, and fails the test on unsigned thinking in the Messages format.
func TestReasoningInTheTextIsNotTheAnswer(t *testing.T) {
	inEveryFormat(t, func(t *testing.T, format llm.Format) {
		w := gatewayWorld(t, format,
			with(say("<think>unclosed"), bash("true")),
			with(say("\n<think>secret</think>\n\nIt is 4, friend.")),
			with(say("Qwen ends its reasoning with </think> and `<think>` starts it.")))
		out := w.run("-p", "Hi", "--output-format", "stream-json").stdout
		equal(t, "thinking shown", streamed(t, out, agent.ThinkingDelta), "unclosedsecret")
		equal(t, "text shown", streamed(t, out, agent.TextDelta), "It is 4, friend.")
		equal(t, "answer", events(t, out, agent.TurnEnded)[0].Outcome.Answer, "It is 4, friend.")

		equal(t, "a mention", w.run("-c", "-p", "How?").stdout, "Qwen ends its reasoning with </think> and `<think>` starts it.\n")
		equal(t, "thinking sent back", thoughtsOf(w.model.Last()), "")
		lacks(t, w.model.Last().Text(), "unclosed", "secret", "think>")
	})
}

func TestTemplateThatOpensTheThinkTag(t *testing.T) {
	inEveryFormat(t, func(t *testing.T, format llm.Format) {
		w := gatewayWorld(t, format,
			with(say("The user wants a sum, so I add.\n</think>\n\n4")),
			with(say("Now the user wants the sum 2+3</think>5")),
			reply{Parts: []llmtest.Part{say("A thought that is cut")}, Stop: "max_tokens"},
			with(say("No reasoning.")))
		equal(t, "answer", w.run("-p", "Hi").stdout, "4\n")
		out := w.run("-c", "-p", "Hi", "--output-format", "stream-json").stdout
		equal(t, "thinking shown", streamed(t, out, agent.ThinkingDelta), "Now the user wants the sum 2+3")
		equal(t, "text shown", streamed(t, out, agent.TextDelta), "5")
		out = w.run("-c", "-p", "Hi", "--output-format", "stream-json").stdout
		equal(t, "text shown", streamed(t, out, agent.TextDelta), "No reasoning.")
		equal(t, "answer", events(t, out, agent.TurnEnded)[0].Outcome.Answer, "No reasoning.")
	})
}

func TestReasoningInTheTextGoesBackWhereThinkingIsNeeded(t *testing.T) {
	inBothFormats(t, func(t *testing.T, format llm.Format) {
		w := gatewayWorld(t, format, with(say("<think>plan</think>"), bash("true")), done)
		w.model.UnbindThinking()
		w.work("--provider", "strict")
		equal(t, "thinking", thoughtsOf(w.model.Last()), "plan")
	})
}

func TestReasoningThatIsCutIsNoPartOfTheAnswer(t *testing.T) {
	inEveryFormat(t, func(t *testing.T, format llm.Format) {
		w := gatewayWorld(t, format, reply{Parts: []llmtest.Part{say("<think>a long, long thought</think>4")}, Stop: "max_tokens"}, done)
		equal(t, "answer", w.run("-p", "Hi").stdout, "done\n")
	})
}
