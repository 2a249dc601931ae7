package local

import (
	"context"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"
)

// linger is how long an unused server waits for the next session before it gives its memory back.
const linger = 30 * time.Second

// Keeper holds at most one server, for the sessions of a process to share. Its zero value is ready.
// Package proc ends that server with the process, however the process ends.
type Keeper struct {
	users atomic.Int32

	mu     sync.Mutex
	server *server
}

// Start has the server ready, and gives notice if that means loading the model.
func (k *Keeper) Start(ctx context.Context, spec Spec, notify func(string)) error {
	_, err := k.ready(ctx, spec, notify)
	return err
}

func (k *Keeper) ready(ctx context.Context, spec Spec, notify func(string)) (_ *server, err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.server != nil {
		if k.server.spec.sameAs(spec) && !k.server.hasEnded() {
			return k.server, nil
		}
		k.server.stop()
	}
	notify("starting " + programName + " and loading " + filepath.Base(spec.Model))
	k.server, err = start(ctx, spec)
	return k.server, err
}

// Hold keeps the server running until Release.
func (k *Keeper) Hold() { k.users.Add(1) }

// Release stops the server, unless it is soon held again.
func (k *Keeper) Release() {
	k.users.Add(-1)
	time.AfterFunc(linger, func() {
		k.mu.Lock()
		defer k.mu.Unlock()
		if k.users.Load() == 0 && k.server != nil {
			k.server.stop()
		}
	})
}
