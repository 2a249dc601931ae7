package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"cc4u/internal/config"
	"cc4u/internal/textfile"
)

// login is one run of cc4u login. The questions fill in what the flags left open.
type login struct {
	dirs            config.Dirs
	root            string
	provider, model string
	forgets         bool
}

func newLoginCommand(dir *string) *cobra.Command {
	var l login
	command := &cobra.Command{
		Use:   "login",
		Short: "Choose a provider and store its key",
		Example: `  cc4u login
  cc4u login --provider deepseek < key.txt
  cc4u login --forget --provider deepseek`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 { // cobra's own message would repeat what may be a key
				return errors.New("login takes no arguments; type the key when asked, or pipe it in")
			}
			return nil
		},
	}
	command.Flags().StringVar(&l.provider, "provider", "", "log in to `NAME` without the menu")
	command.Flags().StringVar(&l.model, "model", "", "use the model `ID` with this provider from now on")
	command.Flags().BoolVar(&l.forgets, "forget", false, "remove the provider's stored key, or with no --provider all of them")
	command.MarkFlagsMutuallyExclusive("forget", "model")
	command.RunE = action(func(ctx context.Context, _ []string) error {
		l.provider = strings.ToLower(l.provider)
		return l.runIn(ctx, *dir)
	})
	return command
}

func (l *login) runIn(ctx context.Context, dir string) (err error) {
	if l.dirs, l.root, err = locate(dir); err != nil {
		return err
	}
	if l.forgets {
		return l.forget()
	}
	if err := l.run(ctx); err != nil {
		return err
	}
	return l.explainEffect()
}

func (l *login) run(ctx context.Context) (err error) {
	if _, err := l.dirs.Logins(); err != nil { // before anything is typed in vain
		return err
	}
	if l.provider == "" {
		if err := l.chooseProvider(ctx); err != nil {
			return err
		}
	}
	if l.provider == config.Local && strings.EqualFold(filepath.Ext(l.model), ".gguf") {
		if l.model, err = filepath.Abs(l.model); err != nil { // later runs start in other folders
			return err
		}
	}
	settings, err := loadSettings(l.dirs, l.root, config.Settings{Provider: l.provider, Model: l.model})
	if err != nil {
		return err
	}
	endpoint, model, err := settings.Resolve()
	switch {
	case err != nil && (endpoint.Name == "" || settings.StartsServer()): // any other is about what is asked next
		return usageError{err}
	case model.ID == "":
		if l.model, err = askModel(ctx, l.provider); err != nil {
			return err
		}
	}
	stored := config.Login{Provider: l.provider, BaseURL: endpoint.BaseURL, Model: l.model}
	if !needsKey(settings) {
		return l.save(stored, l.provider+" needs no key.")
	}
	if stored.Key, err = readKey(ctx, endpoint.BaseURL); err != nil {
		return err
	}
	return l.save(stored, "The key is stored in "+l.dirs.KeysPath())
}

func (l *login) save(stored config.Login, confirmation string) error {
	if err := l.dirs.SaveLogin(stored); err != nil {
		return err
	}
	return printLine("%s", confirmation)
}

// providerChoices are the presets, and then the endpoints that the settings add.
func providerChoices(settings config.Settings) []config.ProviderInfo {
	choices := slices.DeleteFunc(config.Providers(), func(p config.ProviderInfo) bool { return settings.Replaces(p.Name) })
	for _, name := range slices.Sorted(maps.Keys(settings.Providers)) {
		if !slices.ContainsFunc(choices, func(p config.ProviderInfo) bool { return p.Name == name }) {
			choices = append(choices, config.ProviderInfo{Name: name, Title: "From your settings", NeedsKey: settings.Providers[name].KeyEnv != ""})
		}
	}
	return choices
}

func needsKey(settings config.Settings) bool {
	return slices.ContainsFunc(providerChoices(settings), func(p config.ProviderInfo) bool {
		return p.Name == settings.Provider && p.NeedsKey
	})
}

func (l *login) chooseProvider(ctx context.Context) error {
	if !isTerminal(os.Stdin) { // a guess could send one provider's key to another
		return usageError{errors.New("say whose key is piped in, with --provider")}
	}
	settings, err := loadSettings(l.dirs, l.root, config.Settings{})
	if err != nil {
		return err
	}
	choices := providerChoices(settings)
	var menu [][]string
	for i, p := range choices {
		menu = append(menu, []string{"", strconv.Itoa(i + 1), p.Name, p.Title})
	}
	if err := printTable(os.Stderr, menu); err != nil {
		return err
	}
	for {
		answer, err := askLine(ctx, fmt.Sprintf("Provider, by number or name [%s]:", settings.Provider))
		if err != nil {
			return err
		}
		answer = cmp.Or(foldAnswer(answer), settings.Provider)
		for i, p := range choices {
			if answer == p.Name || answer == strconv.Itoa(i+1) {
				l.provider = p.Name
				return nil
			}
		}
		tell("That is not in the list.")
	}
}

func askModel(ctx context.Context, provider string) (model string, err error) {
	if !isTerminal(os.Stdin) {
		return "", usageError{fmt.Errorf("%s has no default model; name one with --model", provider)}
	}
	for model == "" && err == nil {
		model, err = askLine(ctx, "Which of "+provider+"'s models?")
	}
	return model, err
}

func readKey(ctx context.Context, baseURL string) (string, error) {
	if !isTerminal(os.Stdin) {
		const limit = 1 << 20
		data, err := readStdin(ctx, limit)
		if err != nil {
			return "", err
		}
		return cleanKey(textfile.String(data))
	}
	for {
		typed, err := askHidden(ctx, "Key for "+baseURL+" (stays hidden):")
		if err != nil {
			return "", err
		}
		key, err := cleanKey(typed)
		if err == nil {
			return key, nil
		}
		tell("Try again: %v.", err)
	}
}

// cleanKey drops what copying adds around a key: spaces, a BOM, zero-width characters, and the quotes that cmd.exe's echo keeps.
func cleanKey(text string) (string, error) {
	key := strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == '"' })
	switch {
	case key == "":
		return "", errors.New("the key is empty")
	case strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }):
		return "", errors.New("the key has a space or another character that no key has")
	}
	return key, nil
}

// explainEffect says what a plain cc4u uses now, which the settings or the environment may decide instead.
func (l *login) explainEffect() error {
	settings, err := loadSettings(l.dirs, l.root, config.Settings{})
	if err != nil {
		return err
	}
	if settings.Provider != l.provider {
		return printLine("Your settings or environment choose %s, so pass --provider %s to use this login.", settings.Provider, l.provider)
	}
	endpoint, model, err := settings.Resolve()
	if err != nil {
		return err
	}
	if needsKey(settings) && !endpoint.Stored {
		return printLine("While %s is set, its key is used instead.", endpoint.KeyFrom)
	}
	return printLine("cc4u now uses %s with %s. To try it, run cc4u doctor.", l.provider, model.ID)
}

func (l *login) forget() error {
	logins, err := l.dirs.Logins()
	if err != nil {
		return err
	}
	var providers []string
	for _, stored := range logins {
		if (l.provider == "" || l.provider == stored.Provider) && !slices.Contains(providers, stored.Provider) {
			providers = append(providers, stored.Provider)
		}
	}
	names := strings.Join(providers, ", ")
	switch {
	case len(providers) == 0 && l.provider != "":
		return fmt.Errorf("no login to %s is stored", l.provider)
	case len(providers) == 0:
		return printLine("No login is stored.")
	case len(providers) > 1 && isTerminal(os.Stdin) && !askYesNo("Forget all of "+names+"?"):
		return errors.New("nothing was forgotten")
	}
	if err := l.dirs.ForgetLogins(providers...); err != nil {
		return err
	}
	return printLine("Forgot %s.", names)
}
