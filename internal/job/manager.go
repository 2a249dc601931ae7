package job

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"cc4u/internal/output"
	"cc4u/internal/proc"
)

// MaxRunning is how many jobs may run at once.
const MaxRunning = 16

// maxListedEnded keeps the list short in a long session. Older jobs can still be found by id.
const maxListedEnded = 20

// Manager holds the jobs of one launch. It is safe for concurrent use.
type Manager struct {
	outputs   *output.Store
	onFinish  func(*Job)
	followers sync.WaitGroup

	mu     sync.Mutex
	jobs   []*Job // oldest first
	closed bool
}

// NewManager returns a manager that calls onFinish, from the job's own goroutine, when a job ends.
// That must not block. Whether the model still needs telling is for Job.Announce to say.
func NewManager(outputs *output.Store, onFinish func(*Job)) *Manager {
	return &Manager{outputs: outputs, onFinish: onFinish}
}

// Start makes a job of the process tree that launch starts. A timeout of 0 means none.
func (m *Manager) Start(command string, timeout time.Duration, launch func(out io.Writer) (Process, error)) (*Job, error) {
	return m.start(command, timeout, launch, nil)
}

// StartJudged is Start for a job whose end is reported in judge's words.
func (m *Manager) StartJudged(command string, timeout time.Duration, launch func(out io.Writer) (*proc.Tree, error), judge Judge) (*Job, error) {
	return m.start(command, timeout, func(out io.Writer) (Process, error) { return launch(out) }, judge)
}

func (m *Manager) start(command string, timeout time.Duration, launch func(out io.Writer) (Process, error), judge Judge) (*Job, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed {
		return nil, errors.New("cc4u is exiting, so no job can start")
	}
	if len(m.running()) >= MaxRunning {
		return nil, fmt.Errorf("%d jobs are running, which is the limit; wait for one or kill one", MaxRunning)
	}
	log, err := m.outputs.Log()
	if err != nil {
		return nil, fmt.Errorf("can't make the job's log: %w; run the command without background", err)
	}
	tree, err := launch(log)
	if err != nil {
		log.Close()
		return nil, err
	}

	ctx, stop := context.WithCancelCause(context.Background()) // a job outlives the turn that started it
	j := &Job{ID: log.Number(), Command: command, log: log, started: time.Now(), stop: stop, done: make(chan struct{})}
	m.jobs = append(m.jobs, j)
	m.followers.Go(func() {
		j.follow(ctx, tree, timeout, judge)
		if !m.isClosed() {
			m.onFinish(j)
		}
	})
	return j, nil
}

func (m *Manager) isClosed() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.closed
}

// running needs the lock.
func (m *Manager) running() []*Job { return slices.DeleteFunc(slices.Clone(m.jobs), (*Job).ended) }

// Count is how many jobs are running.
func (m *Manager) Count() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.running())
}

// Find returns a job, running or not.
func (m *Manager) Find(id int) (*Job, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if i := slices.IndexFunc(m.jobs, func(j *Job) bool { return j.ID == id }); i >= 0 {
		return m.jobs[i], nil
	}
	const most = 5
	var latest []string
	for _, j := range m.jobs[max(len(m.jobs)-most, 0):] {
		latest = append(latest, j.String())
	}
	others := ""
	if len(latest) > 0 {
		others = ". The latest are " + strings.Join(latest, ", ")
	}
	return nil, fmt.Errorf("there is no job %d; jobs end when cc4u does, so start it again if it is from an earlier run%s", id, others)
}

// List tells the model the status of the running jobs, and of the latest that have ended.
func (m *Manager) List() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	var lines []string
	ended := 0
	for _, j := range slices.Backward(m.jobs) {
		if j.ended() {
			if ended++; ended > maxListedEnded {
				continue
			}
		}
		lines = append(lines, j.status())
	}
	if len(lines) == 0 {
		return "There are no jobs."
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}

// Running reminds the model of the jobs that are running. It is "" if there are none.
func (m *Manager) Running() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	lines := []string{"Still running in the background:"}
	for _, j := range m.running() {
		lines = append(lines, "- "+j.String())
	}
	if len(lines) == 1 {
		return ""
	}
	return strings.Join(lines, "\n")
}

// Close ends every job, waits for them, and names those that were still running.
// It starts no further call of onFinish.
func (m *Manager) Close() (killed []string) {
	m.mu.Lock()
	m.closed = true
	for _, j := range m.running() {
		j.stop(errKilled)
		killed = append(killed, j.String())
	}
	m.mu.Unlock()
	m.followers.Wait()
	return killed
}
