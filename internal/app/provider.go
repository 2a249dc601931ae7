package app

import (
	"fmt"
	"path/filepath"

	"cc4u/internal/config"
	"cc4u/internal/llm"
	"cc4u/internal/llm/local"
)

// chooseModel settles where requests go, and which model answers them.
func (a *App) chooseModel() error {
	if err := a.resolve(); err != nil {
		return err
	}
	if !a.settings.CanLimitCost(a.model) {
		return fmt.Errorf("the cost cannot be limited, because the price of %s is unknown; give it under \"models\" in the settings", a.model.ID)
	}
	if a.settings.StartsServer() && a.needsDownload() {
		return errNotDownloaded()
	}
	return nil
}

func (a *App) resolve() (err error) {
	if a.endpoint, a.model, err = a.settings.Resolve(); err != nil || !a.settings.StartsServer() {
		return err
	}
	if _, err = local.FindProgram(a.settings.Providers[config.Local].Program); err != nil || a.model.ID == config.DefaultLocalModel {
		return err
	}
	// The session stores the model's name, and may be resumed from another folder.
	if a.model.ID, err = filepath.Abs(a.model.ID); err != nil {
		return err
	}
	return local.CheckFile(a.model.ID)
}

func (a *App) newProvider() llm.Provider {
	limiter := llm.OutputLimiter{Learned: &a.outputLimits}
	if a.settings.StartsServer() {
		limiter.Provider = &local.Provider{Keeper: &localServer, Spec: a.localSpec(), Endpoint: a.endpoint, Notify: a.warn}
	} else {
		limiter.Provider = NewClient(a.endpoint)
	}
	return llm.Retrier{Provider: limiter, MaxRetries: *a.settings.MaxRetries, FirstDelay: config.Seconds(a.settings.RetryDelay)}
}
