package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
)

const keysFormat = 1

// Login is what the user gave to cc4u login for one endpoint.
type Login struct {
	Provider string `json:"provider"`
	BaseURL  string `json:"baseURL"`
	Key      string `json:"key,omitempty"`
	Model    string `json:"model,omitempty"`
}

func (l Login) isFor(provider, baseURL string) bool {
	return l.Provider == provider && l.BaseURL == baseURL
}

type keysFile struct {
	Format int     `json:"format"`
	Logins []Login `json:"logins"`
}

// KeysPath is the file that holds the logins.
func (d Dirs) KeysPath() string { return filepath.Join(d.State, "keys.json") }

// Logins returns the stored logins, the latest first.
func (d Dirs) Logins() ([]Login, error) {
	data, err := os.ReadFile(d.KeysPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("reading the stored keys: %w", err)
	}
	var file keysFile
	err = json.Unmarshal(data, &file)
	switch {
	case file.Format > keysFormat:
		return nil, fmt.Errorf("%s is from a newer cc4u; upgrade to read it", d.KeysPath())
	case err != nil: // whose text may quote a part of a key
		return nil, fmt.Errorf("%s is damaged; delete it, and run cc4u login", d.KeysPath())
	}
	return file.Logins, nil
}

// StoredKey returns the key that was stored for exactly that base URL, so that a changed URL can't collect it.
func (d Dirs) StoredKey(provider, baseURL string) string {
	logins, _ := d.Logins() // as in withLogin
	for _, login := range logins {
		if login.isFor(provider, baseURL) {
			return login.Key
		}
	}
	return ""
}

// withLogin lays the user's own settings over what the logins imply: the keys, the models and a default provider.
// A file that can't be read implies nothing, since much works without it; login and doctor report it.
func (d Dirs) withLogin(user Settings) Settings {
	logins, _ := d.Logins()
	implied := Settings{StoredKey: d.StoredKey, Providers: map[string]ProviderSettings{}}
	own := user.over(Settings{}).Providers // with their names in lower case
	for _, login := range slices.Backward(logins) {
		_, isPreset := findPreset(login.Provider)
		if _, isOwn := own[login.Provider]; !isPreset && !isOwn {
			continue // it is one project's, or gone from the settings
		}
		implied.Provider = login.Provider
		if login.Model != "" {
			implied.Providers[login.Provider] = ProviderSettings{Model: login.Model}
		}
	}
	if cmp.Or(variable("ANTHROPIC_API_KEY"), variable(tokenVariable)) != "" {
		implied.Provider = ""
	}
	return user.over(implied)
}

// SaveLogin replaces any earlier login to the same endpoint, and makes this one the latest.
func (d Dirs) SaveLogin(login Login) error {
	replaced := func(l Login) bool { return l.isFor(login.Provider, login.BaseURL) }
	return d.changeLogins(func(logins []Login) []Login {
		if i := slices.IndexFunc(logins, replaced); i >= 0 { // a new key is no reason to change the model
			login.Model = cmp.Or(login.Model, logins[i].Model)
		}
		return slices.Insert(slices.DeleteFunc(logins, replaced), 0, login)
	})
}

// ForgetLogins removes these providers' logins, whatever their base URLs.
func (d Dirs) ForgetLogins(providers ...string) error {
	return d.changeLogins(func(logins []Login) []Login {
		return slices.DeleteFunc(logins, func(l Login) bool { return slices.Contains(providers, l.Provider) })
	})
}

// changeLogins holds a lock, so that two logins at once lose neither.
func (d Dirs) changeLogins(change func([]Login) []Login) error {
	lock := flock.New(d.KeysPath() + ".lock")
	err := os.MkdirAll(d.State, 0o700)
	if err == nil {
		err = lock.Lock()
	}
	if err != nil {
		return fmt.Errorf("storing the keys: %w", err)
	}
	defer lock.Close()
	logins, err := d.Logins()
	if err != nil {
		return err
	}
	return writePrivate(d.KeysPath(), keysFile{Format: keysFormat, Logins: change(logins)})
}
