package proc

import "time"

// finish reads to the end of the pipe, which comes as soon as the job's processes are gone,
// unless one of them handed the pipe to a service.
func (r *relay) finish() {
	select {
	case <-r.stopped:
	case <-time.After(killGrace):
	}
	r.pipe.Close() // cancels a pending read
	<-r.stopped
}
