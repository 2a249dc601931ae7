package app

import (
	"context"
	"fmt"

	"cc4u/internal/agent"
	"cc4u/internal/permission"
	"cc4u/internal/unity/guard"
)

// remindOfBreakage gives a model that wants to stop one more chance in each turn.
func (g *guardian) remindOfBreakage(context.Context, string) string {
	g.writing.Lock()
	defer g.writing.Unlock()
	remaining := g.remaining(g.repairs())
	if len(remaining) == 0 || g.reminded {
		return ""
	}
	g.reminded = true
	return "Your changes have left the Unity project broken:\n" + remaining.String() + "\nMend this or, if it is intended, tell the user what is lost."
}

// warningsBefore follows the main agent's events, and returns what the user must be told before one.
func (g *guardian) warningsBefore(e agent.Event, mode permission.Mode) []string {
	switch e.Type {
	case agent.TextDelta, agent.ThinkingDelta, agent.Replied:
		if g.project != nil && mode != permission.Plan { // so that it is done by the time of the first change
			g.begin()
		}
	case agent.TurnEnded:
		g.writing.Lock()
		defer g.writing.Unlock()
		return g.endTurn()
	}
	return nil
}

// endTurn warns of each thing once. It writes no file, since it runs while an event is being recorded.
func (g *guardian) endTurn() (warnings []string) {
	if !g.isReady() {
		return nil
	}
	if remaining := g.remaining(guard.Step{}); len(remaining) > 0 {
		warnings = append(warnings, "this turn left the Unity project broken:\n"+remaining.String())
		g.unity.Forgive()
	}
	if g.failure != nil {
		warnings = append(warnings, fmt.Sprintf("changes are no longer reviewed for what they break; run cc4u check. The guard failed: %v", g.failure))
	}
	g.reminded, g.failure = false, nil
	return warnings
}

// remaining looks at the disk only if a job may have broken something, or the user mended it.
func (g *guardian) remaining(ofJobs guard.Step) (remaining guard.Breakages) {
	if !g.isReady() || g.unity == nil || len(g.jobs) == 0 && !g.unity.HasRemaining() {
		return nil
	}
	if g.catchUp(ofJobs); g.unity != nil {
		g.attempt(func() error {
			remaining = g.unity.Remaining()
			return nil
		})
	}
	return remaining
}
