package app

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"cc4u/internal/agent"
	"cc4u/internal/checkpoint"
	"cc4u/internal/config"
	"cc4u/internal/session"
	"cc4u/internal/workspace"
)

// LastTurn names the latest turn that can be rewound.
const LastTurn = "last"

// Turn is a point that a rewind can go back to. Its paths are for display.
type Turn struct {
	Number    int       `json:"turn"`
	Time      time.Time `json:"time"`
	Prompt    string    `json:"prompt"`
	Files     []string  `json:"files"`
	Untracked []string  `json:"untracked"`
	Forgotten bool      `json:"forgotten"` // only its changes to files are left
	Text      string    `json:"-"`         // the whole prompt
}

// Rewind says how far to go back, and with what.
type Rewind struct {
	Turn  string // a number, or LastTurn
	Scope agent.Scope
	Force bool
	// Confirm asks whether files that were changed since may be overwritten. Without it, they may not.
	Confirm func(question string) (bool, error)
}

// Rewound is what a rewind did.
type Rewound struct {
	Turn       int         `json:"turn"`
	Scope      agent.Scope `json:"scope"`
	Restored   []string    `json:"restored"`
	Unrestored []string    `json:"unrestored"`
}

func (r Rewound) String() string {
	what := "the files and the conversation"
	if r.Scope != agent.Both {
		what = "the " + string(r.Scope)
	}
	return fmt.Sprintf("Rewound %s to before turn %d.", what, r.Turn) +
		listed("Restored:", r.Restored) + listed("Not restored, because a shell command or another program changed them:", r.Unrestored)
}

func listed(heading string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "\n" + heading + "\n  " + strings.Join(items, "\n  ")
}

// Rewinder takes one session back. It needs no model.
type Rewinder struct {
	session   session.Ref
	workspace *workspace.Workspace
	notify    func(text string)
}

// NewRewinder finds the session whose ID starts with id, or else the latest of the workspace at dir.
func NewRewinder(dir, id string, notify func(text string)) (*Rewinder, error) {
	dirs, err := config.UserDirs()
	if err != nil {
		return nil, err
	}
	w, err := OpenWorkspace(dir, nil, notify)
	if err != nil {
		return nil, err
	}
	ref, _, err := findSession(session.NewStore(dirs.Sessions()), id, w.Root())
	if errors.Is(err, session.ErrNone) {
		return nil, errors.New("there is no session in this folder to rewind")
	}
	return &Rewinder{ref, w, notify}, err
}

// SessionID says which session that is.
func (r *Rewinder) SessionID() string { return r.session.ID }

func (r *Rewinder) checkpoints() checkpoint.Store {
	return checkpoint.NewStore(r.session.CheckpointDir())
}

// Turns lists the turns of which something is left to rewind, oldest first.
func (r *Rewinder) Turns() ([]Turn, error) {
	timeline, err := r.session.Timeline()
	if err != nil {
		return nil, err
	}
	return r.turnsOf(timeline)
}

func (r *Rewinder) turnsOf(timeline *session.Timeline) ([]Turn, error) {
	turns := []Turn{}
	for _, t := range timeline.Turns {
		files, err := r.checkpoints().Files(t.Number)
		if err != nil {
			return nil, err
		}
		if !t.Forgotten || len(files) > 0 {
			turns = append(turns, Turn{t.Number, t.Time, t.Title, files, r.untracked(t), t.Forgotten, t.Prompt})
		}
	}
	return turns, nil
}

func (r *Rewinder) untracked(turns ...session.Turn) []string {
	files := []string{}
	for _, turn := range turns {
		for _, path := range turn.Untracked {
			files = append(files, r.workspace.Rel(path))
		}
	}
	return sortedSet(files)
}

func sortedSet(items []string) []string {
	slices.Sort(items)
	return slices.Compact(items)
}

// Rewind takes back a session that no process has open.
func (r *Rewinder) Rewind(request Rewind) (Rewound, error) {
	open, err := r.session.Open(func(agent.Event) {})
	if err != nil {
		return Rewound{}, err
	}
	done, err := r.rewind(request, func(e agent.Event) error {
		e.Time = time.Now()
		return open.Append(e)
	})
	return done, errors.Join(err, open.Close())
}

// rewind restores the files first: that may be refused, and does no harm if a crash has it repeated.
func (r *Rewinder) rewind(request Rewind, record func(agent.Event) error) (done Rewound, err error) {
	timeline, err := r.session.Timeline()
	if err != nil {
		return done, err
	}
	first, err := r.choose(timeline, request)
	if err != nil {
		return done, err
	}
	done = Rewound{Turn: first, Scope: request.Scope, Restored: []string{}, Unrestored: []string{}}
	turns := timeline.From(first)
	last := turns[len(turns)-1].Number
	if request.Scope.HasFiles() {
		plan, err := r.checkpoints().Plan(r.workspace.Root(), first, last)
		if err == nil {
			err = r.restore(plan, request)
		}
		if err != nil {
			return done, fmt.Errorf("nothing was rewound: %w", err)
		}
		done.Restored, done.Unrestored = plan.Files, sortedSet(append(r.untracked(turns...), plan.Lost...))
	}
	err = record(agent.Event{Type: agent.Rewound, Turn: first, Scope: request.Scope, Restored: done.Restored})
	if err == nil && request.Scope.HasFiles() {
		err = r.checkpoints().Discard(first, last)
	}
	return done, err
}

func (r *Rewinder) choose(timeline *session.Timeline, request Rewind) (int, error) {
	turns, err := r.turnsOf(timeline)
	if err != nil {
		return 0, err
	}
	for _, turn := range slices.Backward(turns) {
		moot := turn.Forgotten && !request.Scope.HasFiles()
		if !moot && (request.Turn == LastTurn || request.Turn == strconv.Itoa(turn.Number)) {
			return turn.Number, nil
		}
	}
	if request.Turn == LastTurn {
		return 0, errors.New("there is no turn to rewind")
	}
	return 0, fmt.Errorf("there is no turn %s to go back to; rewind with no turn lists them", request.Turn)
}

func (r *Rewinder) restore(plan *checkpoint.Plan, request Rewind) error {
	if err := request.confirm(plan.Conflicts); err != nil {
		return err
	}
	added := slices.DeleteFunc(plan.Dirs, func(dir string) bool {
		_, err := os.Stat(dir)
		return err != nil // it matters only if a file is to go there, which is then refused
	})
	w, err := OpenWorkspace(r.workspace.Root(), added, r.notify)
	if err != nil {
		return err
	}
	return plan.Restore(w)
}

func (r Rewind) confirm(conflicts []string) error {
	if len(conflicts) == 0 || r.Force {
		return nil
	}
	changed := listed("These were changed since, and a rewind would overwrite that:", conflicts)
	if r.Confirm == nil {
		return errors.New("add --force to go on anyway" + changed)
	}
	if yes, err := r.Confirm(strings.TrimSpace(changed)); yes || err != nil {
		return err
	}
	return errors.New("you chose to keep the later changes")
}
