package cli

import (
	"context"
	"errors"

	"cc4u/internal/app"
	"cc4u/internal/config"
)

// firstRun asks what must be settled before a session opens. Trust comes first, since it can change the provider.
func firstRun(ctx context.Context, options *app.Options) error {
	dirs, root, err := locate(options.Dir)
	if err != nil {
		return err
	}
	if options.Trust {
		err = dirs.Trust(root)
	} else {
		err = askForTrust(ctx, dirs, root)
	}
	if err != nil || options.Continue || options.Resume != "" { // an earlier session has a provider of its own
		return err
	}
	settings, err := loadSettings(dirs, root, options.Flags)
	if err != nil {
		return err
	}
	if _, _, err := settings.Resolve(); !errors.Is(err, config.ErrNoKey) {
		return nil // opening the session reports any other error
	}
	l := login{dirs: dirs, root: root, provider: settings.Provider}
	if options.Flags.Provider == "" {
		l.provider = ""
		tell("cc4u needs a model. Choose a provider that you have a key for,\nor local to run a small model on this computer with no account.\n")
	}
	if err := l.run(ctx); err != nil {
		return err
	}
	options.Flags.Provider = l.provider // even if the settings name another, which has no key
	if l.model != "" && options.Flags.Model == "" {
		options.Flags.Model = l.model
	}
	return nil
}

func askForTrust(ctx context.Context, dirs config.Dirs, root string) error {
	carried := dirs.AwaitingTrust(root)
	if len(carried) == 0 {
		return nil
	}
	tell("%s comes with its own:", root)
	for _, c := range carried {
		tell("  %s, in %s", c.What, c.Path)
	}
	tell(`If you trust it, its files can let commands run without asking, start programs,
and choose where your code and key are sent. If not, cc4u still works here.
Its denials, instructions, skills, commands and sub-agent types load either way.
Without trust they allow nothing and link to nothing outside, and no hook or MCP server starts.`)
	yes, err := confirm(ctx, "Trust this folder?")
	switch {
	case err != nil:
		return err
	case yes:
		return dirs.Trust(root)
	}
	tell("cc4u won't ask again. To change your mind, pass --trust.")
	return dirs.Distrust(root)
}
