package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"cc4u/internal/config"
	"cc4u/internal/llm"
	"cc4u/internal/llm/anthropic"
	"cc4u/internal/llm/local"
	"cc4u/internal/llm/openai"
	"cc4u/internal/session"
	"cc4u/internal/workspace"
)

// consentVariable agrees to the download of the local model where nobody can be asked.
const consentVariable = "CC4U_DOWNLOAD_MODEL"

// localServer belongs to the process, so that a switch of sessions doesn't load the model again.
var localServer local.Keeper

// connect settles where requests go, and which model answers them.
func (a *App) connect() error {
	if err := a.resolve(); err != nil {
		return err
	}
	if a.settings.MaxCost > 0 && a.model.Price == nil {
		return fmt.Errorf("the cost cannot be limited, because the price of %s is unknown; give it under \"models\" in the settings", a.model.ID)
	}
	if a.settings.StartsServer() {
		if a.needsDownload() {
			return errNotDownloaded()
		}
		localServer.Hold()
	}
	return nil
}

// disconnect is called when the session closes.
func (a *App) disconnect() {
	if a.settings.StartsServer() {
		localServer.Release()
	}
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

func (a *App) localSpec() local.Spec {
	own := a.settings.Providers[config.Local]
	spec := local.Spec{Program: own.Program, Model: a.model.ID, Window: a.model.Window, Args: own.Args, Env: a.settings.ChildEnv()}
	if a.model.ID == config.DefaultLocalModel {
		spec.Model = local.Default.Path(a.dirs.Models())
	}
	return spec
}

func (a *App) newProvider() llm.Provider {
	retrier := llm.Retrier{MaxRetries: *a.settings.MaxRetries, FirstDelay: config.Seconds(a.settings.RetryDelay)}
	switch {
	case a.settings.StartsServer():
		retrier.Provider = &local.Provider{Keeper: &localServer, Spec: a.localSpec(), Endpoint: a.endpoint, Notify: a.warn}
	case a.endpoint.Format == llm.Chat:
		retrier.Provider = openai.New(a.endpoint)
	default:
		retrier.Provider = anthropic.New(a.endpoint)
	}
	return retrier
}

// PrepareLocal downloads the local model, after asking, and starts its server. For any other provider it does nothing.
// Where nobody can be asked, ask is nil or says no. Each text for progress may replace the one before.
func PrepareLocal(ctx context.Context, options Options, ask func(question string) bool, progress func(text string)) error {
	a := &App{options: options, past: newPast()}
	if err := a.previewSettings(); err != nil || !a.settings.StartsServer() {
		return err
	}
	if err := a.resolve(); err != nil {
		return err
	}
	if a.needsDownload() {
		hub, err := local.Hub()
		if err != nil {
			return err
		}
		question := fmt.Sprintf("Download %v from %s into %s?", local.Default, hub.Host, a.dirs.Models())
		if os.Getenv(consentVariable) != "1" && (ask == nil || !ask(question)) {
			return errNotDownloaded()
		}
		if err := local.Default.Download(ctx, hub, a.dirs.Models(), progress); err != nil {
			return err
		}
	}
	return localServer.Start(ctx, a.localSpec(), progress)
}

// previewSettings finds the settings that Open will, but reads a long log twice only if they point to the local model.
// Where the log alone does, the server starts with the first request.
func (a *App) previewSettings() (err error) {
	if a.dirs, err = config.UserDirs(); err != nil {
		return err
	}
	if a.workspace, err = workspace.Open(a.options.Dir); err != nil {
		return err
	}
	files, _, err := a.loadSettings(a.workspace.Root()) // Open gives the warning
	if err != nil {
		return err
	}
	if a.settings, err = files.With(config.Settings{}, a.options.Flags); err != nil || !a.settings.StartsServer() {
		return err
	}
	err = a.resume(session.NewStore(a.dirs.Sessions()))
	if a.session != nil {
		err = errors.Join(err, a.session.Close())
	}
	if err == nil {
		a.settings, err = files.With(a.past.model, a.options.Flags)
	}
	return err
}

func (a *App) needsDownload() bool {
	return a.model.ID == config.DefaultLocalModel && !local.Default.IsIn(a.dirs.Models())
}

func errNotDownloaded() error {
	return fmt.Errorf("%v is not downloaded; run `cc4u --provider local` in a terminal and agree, set %s=1, or give --model a .gguf file", local.Default, consentVariable)
}
