package upm

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"cc4u/internal/unity/project"
)

const (
	format      = 1
	receiptPath = Folder + "/.installed.json"
)

// receipt says what was installed, so that an upgrade can tell an old file from one that the user has changed.
type receipt struct {
	Format int               `json:"format"`
	Files  map[string]string `json:"files"` // fingerprints, by path in the package
}

// readReceipt takes a damaged receipt for none: every file that differs then counts as the user's.
func (p *plan) readReceipt() (receipt, error) {
	data, err := p.read(receiptPath)
	var r receipt
	if err != nil || json.Unmarshal(normalized(data), &r) != nil {
		return receipt{}, err
	}
	if r.Format > format {
		return receipt{}, fmt.Errorf("%s was installed by a newer cc4u; upgrade this one, or delete that folder", Folder)
	}
	maps.DeleteFunc(r.Files, func(name, _ string) bool { return !fs.ValidPath(name) || !filepath.IsLocal(name) })
	return r, nil
}

// without returns the names that other lacks, in order.
func (r receipt) without(other receipt) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.Files)), func(name string) bool { return other.Files[name] != "" })
}

var guidLine = regexp.MustCompile(`(?m)^guid: \S+`)

// fingerprint ignores what version control and Unity change by themselves: line ends, and all of a .meta file but its GUID.
func fingerprint(name string, data []byte) string {
	data = normalized(data)
	if project.IsMeta(name) {
		data = guidLine.Find(data)
	}
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

func normalized(data []byte) []byte {
	return bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
}
