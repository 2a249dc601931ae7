package agent

import (
	"fmt"
	"hash/fnv"
	"io"

	"cc4u/internal/llm"
	"cc4u/internal/tool"
)

const (
	warnAtRepeats = 3
	stopAtRepeats = 5
	longestCycle  = 4 // steps
)

// checkRepeats warns a model that goes round in a circle, and then stops it.
// The same call with another result, such as a test run after an edit, is progress.
func (t *turn) checkRepeats(calls []llm.Block, results []tool.Result) error {
	before := t.repeats.rounds
	switch rounds := t.repeats.add(fingerprint(calls, results)); {
	case rounds >= stopAtRepeats:
		return &stop{Repeating, fmt.Sprintf(
			"stopped because the model repeated the same calls %d times with the same results; give it more to go on, or try another model", rounds)}
	case rounds == warnAtRepeats && before < rounds:
		t.Record(Event{Type: Noted, Text: "You keep repeating the same calls and getting the same results. Try something else, or say what blocks you."})
	}
	return nil
}

func fingerprint(calls []llm.Block, results []tool.Result) uint64 {
	hash := fnv.New64a()
	for i, call := range calls {
		for _, part := range []string{call.Name, string(call.Input), results[i].Text, results[i].Diff} {
			_, _ = io.WriteString(hash, part+"\x00") // a hash never fails
		}
	}
	return hash.Sum64()
}

// repeatDetector finds cycles at the end of a series of steps.
type repeatDetector struct {
	steps  []uint64
	rounds int // how often the latest cycle has run in full
}

func (d *repeatDetector) add(step uint64) int {
	d.steps = append(d.steps, step)
	d.rounds = 1
	for length := 1; length <= longestCycle; length++ {
		matching := 0
		for i := len(d.steps) - 1; i >= length && d.steps[i] == d.steps[i-length]; i-- {
			matching++
		}
		d.rounds = max(d.rounds, 1+matching/length)
	}
	return d.rounds
}
