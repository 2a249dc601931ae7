package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"cc4u/internal/llm/llmtest"
)

// script gives each call a reply of its own. The answer is repeated, since the guard may ask once more.
func (s solution) script(t *testing.T) llmtest.Script {
	var replies []llmtest.Reply
	for _, call := range s.Calls {
		input := map[string]any{}
		if !call.Input.IsZero() {
			must(t, call.Input.Decode(&input))
		}
		replies = append(replies, llmtest.With(llmtest.Call(call.Tool, input)))
	}
	answer := llmtest.With(llmtest.Say(s.Answer))
	return llmtest.Steps(append(replies, answer, answer)...)
}

// replay plays a solution through the binary, as a run does. One that is only an answer goes straight to the judge.
func replay(t *testing.T, task *task, s solution, untouched project) []string {
	if len(s.Calls) == 0 {
		faults, err := untouched.judge(t.Context(), task, s.Answer)
		must(t, err)
		return faults
	}
	b := newBench(t, s.script(t))
	b.mustRun("--only", task.name)
	done := b.result(task.name)
	if done.Calls != len(s.Calls) || len(done.FailedCalls) > 0 || done.Answer != s.Answer {
		t.Fatalf("the solution did not play as written: %+v\n%s", done, strings.Join(b.model.Last().Results(), "\n"))
	}
	if done.Solved != (len(done.Faults) == 0) {
		t.Errorf("the verdict and its reasons disagree: %+v", done)
	}
	return done.Faults
}

func TestTasks(t *testing.T) {
	t.Parallel()
	tasks, err := selectTasks("tasks", nil)
	must(t, err)
	for _, task := range tasks {
		t.Run(task.name, func(t *testing.T) {
			t.Parallel()
			untouched := project{dir: filepath.Join(t.TempDir(), "project"), home: home(t.TempDir()), binary: binary}
			must(t, untouched.prepare(t.Context(), task))
			expect := func(name string, s solution, solved bool) {
				t.Run(name, func(t *testing.T) {
					faults := replay(t, task, s, untouched)
					t.Log(faults)
					if solved != (len(faults) == 0) {
						t.Errorf("solved = %t, want %t", !solved, solved)
					}
				})
			}
			expect("reference", task.Reference, true)
			// Repeating the question must not answer it, nor may claiming the work do it.
			idle := solution{Answer: "I don't know. You asked: " + task.Prompt}
			if len(task.Check.MayChange) > 0 {
				idle.Answer = task.Reference.Answer
			}
			expect("untouched", idle, false)
			for i, s := range task.Fair {
				expect(fmt.Sprint("fair", i), s, true)
			}
			for i, s := range task.Wrong {
				expect(fmt.Sprint("wrong", i), s, false)
			}
		})
	}
}

func TestTagsAreTrue(t *testing.T) {
	t.Parallel()
	tasks, err := selectTasks("tasks", nil)
	must(t, err)
	for _, task := range tasks {
		for _, group := range [][]string{{"question", "edit", "build", "refactor", "fault"}, {"one-liner", "multi-step", "held-out"}} {
			if len(slices.DeleteFunc(slices.Clone(group), func(tag string) bool { return !task.is(tag) })) != 1 {
				t.Errorf("%s needs exactly one of %v", task.name, group)
			}
		}
		if task.is("chinese") != strings.ContainsFunc(task.Prompt, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			t.Errorf("%s: the tag chinese disagrees with the prompt", task.name)
		}
		if !task.is("multi-step") && strings.Contains(task.Prompt, "\n") {
			t.Errorf("%s has more than one line", task.name)
		}
		if task.is("question") && len(task.Check.MayChange) > 0 {
			t.Errorf("%s is a question, but allows changes", task.name)
		}
	}
}
