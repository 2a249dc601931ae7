package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"cc4u/internal/textfile"
)

const maxSettingsBytes = 1 << 20

// readSettings returns no settings for a file that is missing or blank.
func readSettings(path string) (Settings, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return Settings{}, nil
	case err == nil && (!info.Mode().IsRegular() || info.Size() > maxSettingsBytes):
		return Settings{}, fmt.Errorf("%s: settings must be a regular file of at most %d MB", path, maxSettingsBytes>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return Settings{}, fmt.Errorf("reading the settings: %w", err)
	}
	text := textfile.String(data)
	if strings.TrimSpace(text) == "" {
		return Settings{}, nil
	}
	settings, err := parseSettings(text)
	if err != nil {
		offset, cause := locate(text, err)
		return Settings{}, fmt.Errorf("%s:%d: %s", path, 1+strings.Count(text[:offset], "\n"), cause)
	}
	return settings, nil
}

func parseSettings(text string) (Settings, error) {
	// The version comes first: a newer file's keys would look like typos.
	var stamp struct {
		Version int `json:"version"`
	}
	if err := json.Unmarshal([]byte(text), &stamp); err != nil {
		return Settings{}, err
	}
	if stamp.Version > settingsVersion {
		return Settings{}, &valueError{"version", fmt.Errorf("version %d is from a newer cc4u; upgrade to read it", stamp.Version)}
	}
	var settings Settings
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields() // a misspelt "deny" must not pass in silence
	if err := decoder.Decode(&settings); err != nil {
		return Settings{}, err
	}
	return settings, cmp.Or(checkRepeatedKeys(text), settings.Validate())
}

// repeatedKey is a key given twice. The decoder would drop the first value, which may be a deny list.
type repeatedKey struct {
	key    string
	offset int64
}

func (e *repeatedKey) Error() string { return fmt.Sprintf("%q is given twice; merge the two", e.key) }

// checkRepeatedKeys takes a valid JSON object.
func checkRepeatedKeys(text string) error {
	decoder := json.NewDecoder(strings.NewReader(text))
	_, err := decoder.Token()
	seen := map[string]bool{}
	for err == nil && decoder.More() {
		token, _ := decoder.Token()
		key := fmt.Sprint(token)
		if seen[strings.ToLower(key)] {
			return &repeatedKey{key, decoder.InputOffset()}
		}
		seen[strings.ToLower(key)] = true
		err = decoder.Decode(new(json.RawMessage))
	}
	return err
}

// locate finds where in text an error arose, and words it for someone who edits JSON by hand.
func locate(text string, err error) (offset int, cause string) {
	find := func(key string) int { return max(0, strings.Index(text, strconv.Quote(key))) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return max(0, int(syntax.Offset)-1), fmt.Sprintf("%v (JSON has no comments and no trailing commas, and a backslash is written twice)", err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return 0, "the settings must be a JSON object"
		}
		return int(mismatch.Offset), fmt.Sprintf("%q cannot be this %s; docs/settings.md gives each setting's type", mismatch.Field, mismatch.Value)
	}
	if repeated, ok := errors.AsType[*repeatedKey](err); ok {
		return int(repeated.offset), err.Error()
	}
	if bad, ok := errors.AsType[*valueError](err); ok {
		return find(bad.key), err.Error()
	}
	if quoted, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return max(0, strings.Index(text, quoted)), fmt.Sprintf("there is no setting %s; docs/settings.md lists them", quoted)
	}
	return 0, err.Error()
}
