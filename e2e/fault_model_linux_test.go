package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cc4u/internal/llm/llmtest"
)

// faultScript is the work of one agent, done as a careful model would: it believes what it is told,
// and looks at the files only where it is told that the outcome is unknown. The test compares the two.
type faultScript struct {
	steps    []*faultStep
	finished int

	// Of the step in progress:
	callID    string // of its latest try, until that is judged
	job       string // that it has started, and has yet to wait for
	launch    int    // of cc4u, at that try
	forgotten bool   // the sub-agent that made the try is gone
}

func (s *faultScript) isDone() bool { return s.finished == len(s.steps) }

// current is the innermost step in progress, or nil.
func (s *faultScript) current() *faultStep {
	if s.isDone() {
		return nil
	}
	if step := s.steps[s.finished]; step.delegated == nil {
		return step
	}
	return s.steps[s.finished].delegated.current()
}

// What a fault may make of a call. Any other error fails the test.
var (
	faultUnknown = regexp.MustCompile(`may or may not have taken effect|the outcome is unknown`)
	faultRefused = regexp.MustCompile(`no space left on device|the tool crashed \(.*` + faultPanic + `|the call was not sent|is busy or failing|broke off|sent nothing for`)

	faultStepName = regexp.MustCompile(`\[step-\d+\]`)
	faultJobID    = regexp.MustCompile(`Started job (\d+)`)
)

func faultResult(r *request, callID string) (text string, told, failed bool) {
	for i, result := range r.Blocks("tool_result") {
		if result.ToolUseID == callID {
			text = r.Results()[i]
			return text, true, strings.HasPrefix(text, "Error: ") // the chat format has no is_error
		}
	}
	return "", false, false
}

// answer is the round's llmtest.Script.
func (f *faultRound) answer(r *request) reply {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.t.Failed() || !strings.Contains(r.Header.Get("X-Api-Key")+r.Header.Get("Authorization"), f.key()) {
		return llmtest.Fail(400, "invalid_request_error", "the round has failed, or this cc4u was killed")
	}
	f.asked = true
	if isSummary(r) { // keeps the name of each step that it was shown, and no other
		names := faultStepName.FindAllString(r.Text(), -1)
		slices.Sort(names)
		return f.disturb(with(say("Tried: "+strings.Join(slices.Compact(names), " "))), false)
	}
	// A retry gets the same reply: on a busy machine, the try that timed out may be the later to get here.
	content := fmt.Sprint(f.launches, r.Tokens(), r.Text())
	if _, retried := f.replies[content]; !retried {
		f.replies[content] = f.consider(r)
	}
	return f.disturb(f.replies[content], true)
}

// consider checks what a request says against the files, and returns the honest reply.
func (f *faultRound) consider(r *request) reply {
	if text, told, failed := faultResult(r, faultBadCall(f.badCalls)); told && !failed {
		f.t.Errorf("a bad call was answered with %q", text)
	}
	script := f.work
	if isSubAgent(r) {
		script = script.steps[script.finished].delegated
	}
	f.judge(script, r)
	if text := r.Text(); script == f.work {
		for _, step := range script.steps[:script.finished] {
			if !strings.Contains(text, "["+step.name+"]") {
				f.t.Errorf("lost: %s was finished, and is no longer in the conversation", step.name)
			}
		}
	}
	return f.next(script)
}

func (f *faultRound) next(s *faultScript) reply {
	if s.isDone() {
		return with(think("That was all."), say("done"))
	}
	step := s.steps[s.finished]
	calls := slices.Clone(step.calls)
	if s.job != "" {
		calls = []llmtest.Part{onJob("wait", s.job)}
	}
	if step.delegated != nil {
		step.delegated.forgotten = true
		calls = []llmtest.Part{delegate("code", fmt.Sprint("Do part ", f.requests))}
	}
	s.callID, s.launch, s.forgotten = fmt.Sprintf("%s_%d", step.name, f.requests), f.launches, false
	calls[len(calls)-1] = calls[len(calls)-1].WithID(s.callID)
	return with(append([]llmtest.Part{think(strings.Repeat("Hm. ", 200)), say("[" + step.name + "]")}, calls...)...)
}

// judge settles the latest try.
func (f *faultRound) judge(s *faultScript, r *request) {
	if s.callID == "" {
		return
	}
	step := s.steps[s.finished]
	text, told, failed := faultResult(r, s.callID)
	s.callID = ""
	awaited := s.job != ""
	if started := faultJobID.FindStringSubmatch(text); step.awaitsJob && started != nil {
		s.job, told = started[1], false
	}
	if s.job != "" && !told && s.launch == f.launches {
		s.callID = "none yet"
		return // the job may be at work
	}
	unknown := s.forgotten || faultUnknown.MatchString(text) || s.job != "" && (!awaited || !told || failed)
	s.job = ""

	applied := f.isApplied(step, told && !failed)
	switch {
	case unknown:
		f.count("calls of unknown outcome")
	case failed && !faultRefused.MatchString(text):
		f.t.Errorf("no fault explains the result of %s: %s", step.name, text)
	case step.delegated != nil && told: // a sub-agent may fail at any point of its work
	case applied && (!told || failed):
		f.t.Errorf("lost: %s took effect, and would be done twice, since the model was told %q", step.name, text)
	case !applied && told && !failed:
		f.t.Errorf("lost: %s has no effect, though the model was told %q", step.name, text)
	}
	if strings.Contains(text, faultPanic) {
		f.count("panicking tool")
	}
	if strings.Contains(text, "no space left") {
		f.count("calls refused for lack of space")
	}
	if applied {
		s.finished++
		f.count("steps")
	}
}

// isApplied requires all of a step's changes, or none.
func (f *faultRound) isApplied(step *faultStep, succeeded bool) bool {
	switch {
	case step.delegated != nil:
		return step.delegated.isDone()
	case len(step.after) == 0:
		return succeeded
	}
	var changed, unchanged []string
	for path := range step.after {
		if f.isChanged(step, path) {
			changed = append(changed, path)
		} else {
			unchanged = append(unchanged, path)
		}
	}
	if len(changed) > 0 && len(unchanged) > 0 {
		f.t.Errorf("half done: %s changed %q, but not %q", step.name, changed, unchanged)
	}
	return len(changed) > 0
}

// isChanged requires a file to be as it was before the step, or as it should be after.
func (f *faultRound) isChanged(step *faultStep, path string) bool {
	now := f.disk.faultRead(path, f.original)
	if now != step.before[path] && now != step.after[path] {
		f.t.Errorf("half written, or done twice: in %s, %s has %d bytes, not %d or %d: %.200q",
			step.name, path, len(now), len(step.before[path]), len(step.after[path]), now)
	}
	return now == step.after[path]
}
