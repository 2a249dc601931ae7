// Package job runs commands in the background, and sees that the model hears of each one's end once.
package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"cc4u/internal/output"
	"cc4u/internal/proc"
)

const (
	announcedTail = 2000 // bytes
	maxLabel      = 120  // characters
)

var errKilled = errors.New("killed")

// Job is one background command. It is safe for concurrent use.
type Job struct {
	ID      int // its log's number, so no later launch of the session uses it again
	Command string

	log     *output.Log
	started time.Time
	stop    context.CancelCauseFunc
	done    chan struct{}
	outcome string      // set before done is closed
	verdict string      // likewise; if there is one, the model gets it in place of the output
	told    atomic.Bool // the model knows that it has ended
}

// Judge says what came of a job whose output doesn't. The error is why it was killed, if it was.
type Judge func(exit proc.Exit, err error) string

// Process is a running command, such as a proc.Tree.
type Process interface {
	Wait(context.Context) (proc.Exit, error)
}

// follow returns once the command, and everything that it started, has ended.
func (j *Job) follow(ctx context.Context, tree Process, timeout time.Duration, judge Judge) {
	if timeout > 0 {
		timer := time.AfterFunc(timeout, func() { j.stop(fmt.Errorf("timed out after %g s and was killed", timeout.Seconds())) })
		defer timer.Stop()
	}
	exit, err := tree.Wait(ctx)
	j.log.Close()
	j.outcome = exit.String()
	if err != nil {
		j.outcome = err.Error()
	}
	if judge != nil {
		j.verdict = judge(exit, err)
	}
	close(j.done)
}

func (j *Job) ended() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

// String names the job on one short line.
func (j *Job) String() string {
	label := []rune(strings.Join(strings.Fields(j.Command), " "))
	if len(label) > maxLabel {
		label = append(label[:maxLabel-1], '…')
	}
	return fmt.Sprintf("job %d (%s)", j.ID, string(label))
}

// Announce tells the model that the job has ended, unless it is still running or the model knows already.
func (j *Job) Announce() (text string, ok bool) {
	if !j.ended() || j.told.Swap(true) {
		return "", false
	}
	return fmt.Sprintf("Background %s ended: %s\n%s", j, j.outcome, cmp.Or(j.verdict, j.log.Tail(announcedTail), "(no output)")), true
}

// status is for the model, and so takes the place of Announce once the job has ended.
func (j *Job) status() string {
	if !j.ended() {
		return j.String() + " is running"
	}
	j.told.Store(true)
	return fmt.Sprintf("%s ended: %s", j, j.outcome)
}

// report adds the output after the status was taken, so that a job said to have ended has none left.
func (j *Job) report(status string) string {
	if j.ended() && j.verdict != "" {
		return status + "\n" + j.verdict
	}
	return status + "\n" + cmp.Or(j.log.Unread(), "(no new output)")
}

// Output returns the job's status, and what it has printed since the last report.
func (j *Job) Output() string { return j.report(j.status()) }

// Wait is Output once the job has ended or the timeout has passed. Neither that nor ctx ends the job.
func (j *Job) Wait(ctx context.Context, timeout time.Duration) (string, error) {
	select {
	case <-j.done:
		return j.Output(), nil
	case <-time.After(timeout):
		// The time makes each result differ, so patience isn't taken for a model that repeats itself.
		return j.report(fmt.Sprintf("%s is still running after %s", j, time.Since(j.started).Round(time.Millisecond))), nil
	case <-ctx.Done():
		return "", fmt.Errorf("interrupted while waiting for %s, which was left running", j)
	}
}

// Finish is Output once the job has ended. If ctx ends first, it is Kill.
func (j *Job) Finish(ctx context.Context) string {
	select {
	case <-j.done:
		return j.Output()
	case <-ctx.Done():
		return j.Kill()
	}
}

// Kill is Output after ending the job with everything that it started.
func (j *Job) Kill() string {
	j.told.Store(true) // before it ends, so that nothing can announce it first
	j.stop(errKilled)
	<-j.done
	return j.Output()
}
