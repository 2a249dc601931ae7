package app

import (
	"errors"
	"fmt"
	"strings"

	"cc4u/internal/agent"
	"cc4u/internal/agenttype"
	"cc4u/internal/compact"
	"cc4u/internal/job"
	"cc4u/internal/llm"
)

// worker is an agent and what is its alone. The main agent is one, and so is each sub-agent.
type worker struct {
	*agent.Agent
	role
	jobs       *job.Manager
	compactor  *compact.Compactor
	onClose    func()               // may be nil
	touch      func(paths []string) // is told of the files of each call that may run
	stopBlocks int                  // how often a hook has sent it back to work in this turn
	reindexed  int                  // how often its index of MCP tools has changed
}

// role is what workers differ in.
type role struct {
	model      llm.Model
	readOnly   bool           // whatever the session's mode
	kind       agenttype.Type // the zero type, which has every tool, for the main agent
	past       *past
	transcript string
	publish    func(agent.Event) error
}

// newWorker leaves the tools to its caller.
func (a *App) newWorker(r role) *worker {
	w := &worker{role: r, Agent: &agent.Agent{
		Provider: a.Models.newProvider(),
		Model:    r.model,
		Limits:   agent.Limits{Steps: a.settings.MaxTurns, Cost: a.settings.MaxCost},
		Inbox:    agent.NewInbox(),
		History:  r.past.history,
		OnEvent: func(e agent.Event) error {
			r.past.memory.Apply(e)
			return r.publish(e)
		},
	}}
	if r.model.ID == a.Models.model.ID { // another model may not take this effort
		w.Effort = a.settings.Effort
	}
	w.jobs = job.NewManager(a.outputs, func(j *job.Job) { w.Inbox.Note(j.Announce) })
	w.compactor = compact.New(compact.Config{
		Agent: w.Agent, Memory: &r.past.memory, Summarizer: a.Models.newProvider(),
		Thresholds: compact.Thresholds{ClearAt: a.settings.ClearAt, ClearAtLeast: a.settings.ClearAtLeast, SummarizeAt: a.settings.SummarizeAt},
		Outputs:    a.outputs, Transcript: r.transcript, Root: a.workspace.Root(), KeepsThinking: a.Models.endpoint.NeedsThinking,
		State: func() []string { return []string{a.openTasks(), w.jobs.Running()} },
	})
	w.Window, w.Authorize = w.compactor, a.gate.authorizer(w)
	if !r.readOnly { // the user can change the mode at any moment
		w.BeforeStep = func() {
			a.gate.tellMode(w)
			a.mcp.brief(w)
		}
	}
	a.teachAsItGoes(w, a.warn)
	return w
}

func (a *App) newMainWorker() *worker {
	publish := func(e agent.Event) error {
		err := a.Sessions.session.Append(e) // first, so that nothing a front end has shown can be lost
		a.options.OnEvent(e)
		return err
	}
	w := a.newWorker(role{
		model: a.Models.model, past: a.Sessions.past, transcript: a.Sessions.session.LogPath(),
		publish: func(e agent.Event) error {
			if e.Type == agent.TurnEnded {
				a.gate.rules.revoke()
			}
			a.hooks.follow(a.main, e)
			var err error
			for _, warning := range append(a.guard.warningsBefore(e, a.gate.rules.mode()), a.mcp.warningsBefore(e)...) {
				err = errors.Join(err, publish(agent.Event{Type: agent.Warned, Time: e.Time, Text: warning}))
			}
			return errors.Join(err, publish(e))
		},
	})
	w.Attach = attacher{a.place, w, a.skills, &a.gate.rules, a.Sessions.session.ID}.attach
	w.BeforeStop, w.onClose = a.guard.remindOfBreakage, a.guard.stop
	w.Tools, w.Images = a.mainTools(w), a.options.Images
	a.hooks.attach(w)
	return w
}

func (a *App) openTasks() string {
	text, err := a.board.Unfinished(a.Sessions.session.ID)
	switch {
	case err != nil:
		return fmt.Sprintf("The task board could not be read: %v", err)
	case text != "":
		return "Open tasks:\n" + text
	}
	return ""
}

// close ends the worker's jobs, and returns the warning that it gave about them, if any.
func (w *worker) close() string {
	if w.onClose != nil {
		w.onClose()
	}
	killed := w.jobs.Close()
	if len(killed) == 0 {
		return ""
	}
	warning := "background jobs were still running, and were killed: " + strings.Join(killed, "; ")
	w.Record(agent.Event{Type: agent.Warned, Text: warning})
	return warning
}
