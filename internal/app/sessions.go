package app

import "cc4u/internal/session"

// ID is the open session's.
func (a *App) ID() string { return a.session.ID }

// HasPrompt reports whether the session holds anything to come back to. It may be called only between turns.
func (a *App) HasPrompt() bool { return a.main.History.Turn > 0 }

// Sessions lists the workspace's other sessions, latest first.
func (a *App) Sessions() ([]session.Summary, error) {
	refs, err := session.NewStore(a.dirs.Sessions()).List(a.workspace.Root())
	var summaries []session.Summary
	for _, ref := range refs {
		if summary, err := ref.Summary(); err == nil && ref.ID != a.session.ID { // cc4u sessions names the damaged ones
			summaries = append(summaries, summary)
		}
	}
	return summaries, err
}

// CheckSession says why an ID names no session that could be resumed here.
func (a *App) CheckSession(id string) error {
	_, _, err := findSession(session.NewStore(a.dirs.Sessions()), id, a.workspace.Root())
	return err
}

// Title is the open session's name, or else the start of its first prompt.
func (a *App) Title() string {
	summary, _ := a.session.Summary() // it has all that could be read
	return summary.Name
}

// Rename names the open session.
func (a *App) Rename(name string) error { return a.session.Rename(name) }

// Fork copies the open session, and returns the copy's ID.
func (a *App) Fork() (string, error) {
	fork, err := a.session.Fork()
	return fork.ID, err
}

// DeleteSession removes a session that is not open.
func (a *App) DeleteSession(id string) error {
	ref, err := session.NewStore(a.dirs.Sessions()).Find(id)
	if err != nil {
		return err
	}
	return ref.Delete()
}

// Turns lists what the open session can be rewound to.
func (a *App) Turns() ([]Turn, error) { return a.rewinder().Turns() }
