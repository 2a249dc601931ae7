package app

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/agent"
	"cc4u/internal/config"
	"cc4u/internal/llm"
	"cc4u/internal/llm/local"
)

// Models knows the model that answers, and which others could.
type Models struct {
	*place
	endpoint     llm.Endpoint
	model        llm.Model
	outputLimits sync.Map // see llm.OutputLimiter
	main         *agent.Agent
}

// choose settles where requests go, and which model answers them.
func (m *Models) choose() error {
	if err := m.resolve(); err != nil {
		return err
	}
	if !m.settings.CanLimitCost(m.model) {
		return fmt.Errorf("the cost cannot be limited, because the price of %s is unknown; give it under \"models\" in the settings", m.model.ID)
	}
	if m.settings.StartsServer() && m.needsDownload() {
		return errNotDownloaded()
	}
	return nil
}

func (m *Models) resolve() (err error) {
	if m.endpoint, m.model, err = m.settings.Resolve(); err != nil || !m.settings.StartsServer() {
		return err
	}
	if _, err = local.FindProgram(m.settings.Providers[config.Local].Program); err != nil || m.model.ID == config.DefaultLocalModel {
		return err
	}
	// The session stores the model's name, and may be resumed from another folder.
	if m.model.ID, err = filepath.Abs(m.model.ID); err != nil {
		return err
	}
	return local.CheckFile(m.model.ID)
}

func (m *Models) newProvider() llm.Provider {
	limiter := llm.OutputLimiter{Learned: &m.outputLimits}
	if m.settings.StartsServer() {
		limiter.Provider = &local.Provider{Keeper: &localServer, Spec: m.localSpec(), Endpoint: m.endpoint, Notify: m.warn}
	} else {
		limiter.Provider = NewClient(m.endpoint)
	}
	return llm.Retrier{Provider: limiter, MaxRetries: *m.settings.MaxRetries, FirstDelay: config.Seconds(m.settings.RetryDelay)}
}

// Check says why a provider and its model could not be used, such as for want of a key.
func (m *Models) Check(provider, id string) error {
	settings, err := m.settings.With(config.Settings{}, config.Settings{Provider: provider, Model: id})
	if err == nil {
		_, _, err = settings.Resolve()
	}
	return err
}

// IsProvider reports whether a name is a provider's.
func (m *Models) IsProvider(name string) bool {
	return slices.Contains(m.settings.ProviderNames(), strings.ToLower(name))
}

// Choices lists this provider's models that cc4u knows of, and the other providers that have a key.
func (m *Models) Choices() (models []llm.Model, providers []string) {
	for _, name := range m.settings.ProviderNames() {
		if name == m.endpoint.Name {
			continue
		}
		other, err := m.settings.With(config.Settings{}, config.Settings{Provider: name})
		if err != nil {
			continue
		}
		if endpoint, _, err := other.Resolve(); err == nil && endpoint.Key != "" {
			providers = append(providers, name)
		}
	}
	return m.settings.ModelsBeside(m.model), providers
}

// Effort is how hard the model thinks, or "" for its default.
func (m *Models) Effort() string { return m.settings.Effort }

// SetEffort may be called only between turns.
func (m *Models) SetEffort(level string) error {
	if err := (config.Settings{Effort: level}).Validate(); err != nil {
		return err
	}
	m.settings.Effort, m.main.Effort = level, level
	return nil
}

// CheckKey says why a session with these options would have no model to ask. It sends nothing.
func CheckKey(options Options) error {
	a, err := locate(options)
	if err != nil {
		return err
	}
	if a.settings, _, err = a.loadSettings(); err != nil {
		return err
	}
	if a.settings, err = a.settings.With(config.Settings{}, options.Flags); err != nil {
		return err
	}
	return a.Models.resolve()
}
