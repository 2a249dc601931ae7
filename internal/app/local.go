package app

import (
	"context"
	"errors"
	"fmt"
	"os"

	"cc4u/internal/config"
	"cc4u/internal/llm/local"
	"cc4u/internal/session"
)

// consentVariable agrees to the download of the local model where nobody can be asked.
const consentVariable = "CC4U_DOWNLOAD_MODEL"

// localServer belongs to the process, so that a switch of sessions doesn't load the model again.
var localServer local.Keeper

func (m *Models) localSpec() local.Spec {
	own := m.settings.Providers[config.Local]
	spec := local.Spec{Program: own.Program, Model: m.model.ID, Window: m.model.Window, Args: own.Args, Env: m.settings.ChildEnv()}
	if m.model.ID == config.DefaultLocalModel {
		spec.Model = local.Default.Path(m.dirs.Models())
	}
	return spec
}

// PrepareLocal downloads the local model, after asking, and starts its server. For any other provider it does nothing.
// Where nobody can be asked, ask is nil or says no. Each text for progress may replace the one before.
func PrepareLocal(ctx context.Context, options Options, ask func(question string) bool, progress func(text string)) error {
	a, err := locate(options)
	if err != nil {
		return err
	}
	if err := a.previewSettings(); err != nil || !a.settings.StartsServer() {
		return err
	}
	if err := a.Models.resolve(); err != nil {
		return err
	}
	if a.Models.needsDownload() {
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
	return localServer.Start(ctx, a.Models.localSpec(), progress)
}

// previewSettings finds the settings that Open will, but reads a long log twice only if they point to the local model.
// Where the log alone does, the server starts with the first request.
func (a *App) previewSettings() error {
	files, _, err := a.loadSettings() // Open gives the warning
	if err != nil {
		return err
	}
	if a.settings, err = files.With(config.Settings{}, a.options.Flags); err != nil || !a.settings.StartsServer() {
		return err
	}
	err = a.Sessions.resume(session.NewStore(a.dirs.Sessions()))
	if a.Sessions.session != nil {
		err = errors.Join(err, a.Sessions.session.Close())
	}
	if err == nil {
		a.settings, err = files.With(a.Sessions.past.model, a.options.Flags)
	}
	return err
}

func (m *Models) needsDownload() bool {
	return m.model.ID == config.DefaultLocalModel && !local.Default.IsIn(m.dirs.Models())
}

func errNotDownloaded() error {
	return fmt.Errorf("%v is not downloaded; run `cc4u --provider local` in a terminal and agree, set %s=1, or give --model a .gguf file", local.Default, consentVariable)
}
