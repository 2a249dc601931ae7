package app

import (
	"sync"

	"cc4u/internal/permission"
)

// rulebook is the session's permissions, which the user can change while agents work.
type rulebook struct {
	mu     sync.Mutex
	config permission.Config
	policy *permission.Policy
}

func (r *rulebook) current() *permission.Policy {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.policy
}

func (r *rulebook) mode() permission.Mode {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.config.Mode
}

// change keeps the old rules if the new ones are malformed.
func (r *rulebook) change(modify func(*permission.Config)) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	config := r.config
	modify(&config)
	policy, err := permission.New(config)
	if err == nil {
		r.config, r.policy = config, policy
	}
	return err
}
