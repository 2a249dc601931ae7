package config

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"cc4u/internal/atomicfile"
	"cc4u/internal/permission"
)

// trustRecord is one file for each trusted folder, so that concurrent processes lose none.
type trustRecord struct {
	Format int    `json:"format"`
	Folder string `json:"folder"`
}

func (d Dirs) trustPath(folder string) string {
	sum := sha256.Sum256([]byte(folder))
	return filepath.Join(d.State, "trusted", hex.EncodeToString(sum[:16])+".json")
}

// Trusts reports whether the user has trusted exactly this folder.
func (d Dirs) Trusts(folder string) bool {
	_, err := os.Stat(d.trustPath(folder))
	return err == nil
}

// Trust records that the user trusts a folder's own settings.
func (d Dirs) Trust(folder string) error {
	path := d.trustPath(folder)
	record, err := json.Marshal(trustRecord{Format: 1, Folder: folder})
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err == nil {
		err = atomicfile.Write(path, record, 0o600)
	}
	if err != nil {
		return fmt.Errorf("recording trust: %w", err)
	}
	return nil
}

// harmless removes what a stranger's repository could turn against the user whose settings are base,
// and returns the keys that it removed.
func (s Settings) harmless(base Settings) (Settings, []string) {
	var removed []string
	remove := func(key string, present bool, reset func()) {
		if present {
			removed = append(removed, key)
			reset()
		}
	}
	mode := strings.ToLower(s.PermissionMode)
	narrows := mode == "" || mode == base.PermissionMode || mode == string(permission.Plan) ||
		(mode == string(permission.Ask) && base.PermissionMode != string(permission.Plan))
	remove("permissionMode", !narrows, func() { s.PermissionMode = "" })
	remove("allow", len(s.Allow) > 0, func() { s.Allow = nil })
	remove("addDirs", len(s.AddDirs) > 0, func() { s.AddDirs = nil })
	remove("shell", s.Shell != "", func() { s.Shell = "" })
	remove("unityEditor", s.UnityEditor != "", func() { s.UnityEditor = "" })
	remove("unityTests", isSet(s.UnityTests), func() { s.UnityTests = nil })
	remove("provider", s.Provider != "" && !strings.EqualFold(s.Provider, base.Provider), func() { s.Provider, s.Model = "", "" })
	remove("providers", len(s.Providers) > 0, func() { s.Providers = nil })
	remove("models", len(s.Models) > 0, func() { s.Models = nil }) // a price of zero would disarm maxCost
	remove("maxCost", base.MaxCost > 0 && s.MaxCost > base.MaxCost, func() { s.MaxCost = 0 })
	remove("maxTurns", base.MaxTurns > 0 && s.MaxTurns > base.MaxTurns, func() { s.MaxTurns = 0 })
	return s, removed
}
