package config

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"cc4u/internal/atomicfile"
	"cc4u/internal/textfile"
)

// ofFolder names a file of the user's own about one workspace. It is not in the project, so no clone can bring one.
func (d Dirs) ofFolder(kind, folder, ext string) string {
	sum := sha256.Sum256([]byte(folder))
	return filepath.Join(d.State, kind, hex.EncodeToString(sum[:16])+ext)
}

// HistoryPath is the file for what the user has typed in a workspace.
func (d Dirs) HistoryPath(folder string) string { return d.ofFolder("history", folder, ".jsonl") }

// ListenerPath is the file that tells the Editor's window how to reach the server for a workspace.
func (d Dirs) ListenerPath(folder string) string { return d.ofFolder("listeners", folder, ".json") }

// savedRules are what the user has answered "always" to.
type savedRules struct {
	Format int      `json:"format"`
	Folder string   `json:"folder"`
	Allow  []string `json:"allow"`
}

// SavedRules returns the allow rules saved for a workspace.
func (d Dirs) SavedRules(folder string) ([]string, error) {
	path := d.ofFolder("rules", folder, ".json")
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var saved savedRules
	if err == nil {
		err = json.Unmarshal([]byte(textfile.String(data)), &saved)
	}
	if err == nil && saved.Format > 1 {
		err = errors.New("it is from a newer cc4u")
	}
	if err != nil {
		return nil, fmt.Errorf("the saved rules in %s can't be read: %w", path, err)
	}
	return saved.Allow, nil
}

// SaveRules adds to them.
func (d Dirs) SaveRules(folder string, rules []string) error {
	return d.changeRules(folder, func(all []string) []string { return append(all, rules...) })
}

// ForgetRule removes one of them.
func (d Dirs) ForgetRule(folder, rule string) error {
	return d.changeRules(folder, func(all []string) []string {
		return slices.DeleteFunc(all, func(other string) bool { return other == rule })
	})
}

func (d Dirs) changeRules(folder string, change func([]string) []string) error {
	all, err := d.SavedRules(folder)
	if err != nil {
		return err
	}
	all = slices.Compact(slices.Sorted(slices.Values(change(all))))
	path := d.ofFolder("rules", folder, ".json")
	data, err := json.MarshalIndent(savedRules{1, folder, all}, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err == nil {
		err = atomicfile.Write(path, data, 0o600)
	}
	if err != nil {
		return fmt.Errorf("saving the rule: %w", err)
	}
	return nil
}
