package upm

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"cc4u/internal/workspace"
)

// plan is the changes that an installation needs.
type plan struct {
	w       *workspace.Workspace
	changes []workspace.Change
	edited  []string
	report  Report
}

func (p *plan) addPackage(shipped fs.FS) error {
	before, err := p.readReceipt()
	if err != nil {
		return err
	}
	after := receipt{Format: format, Files: map[string]string{}}
	err = fs.WalkDir(shipped, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(shipped, name)
		if err != nil {
			return err
		}
		after.Files[name] = fingerprint(name, data)
		return p.replace(name, data, before.Files[name])
	})
	if err != nil {
		return err
	}
	for _, name := range before.without(after) {
		// A folder stays, since the user may have files in it, and so it needs its .meta file.
		if info, err := os.Stat(p.abs(path.Join(Folder, strings.TrimSuffix(name, ".meta")))); err == nil && info.IsDir() {
			continue
		}
		if err := p.replace(name, nil, before.Files[name]); err != nil {
			return err
		}
	}
	return p.ensureJSON(receiptPath, after)
}

// replace plans to give a file of the package that content or, for nil, to remove it. It was installed with that fingerprint.
func (p *plan) replace(name string, data []byte, installed string) error {
	rel := path.Join(Folder, name)
	current, err := p.read(rel)
	if err != nil || current == nil && data == nil {
		return err
	}
	if current != nil {
		found := fingerprint(name, current)
		if data != nil && found == fingerprint(name, data) {
			return nil
		}
		if found != installed {
			p.keepCopy(rel, current)
		}
	}
	p.changes = append(p.changes, workspace.Change{Path: p.abs(rel), Data: data, Remove: data == nil})
	if data == nil {
		p.report.Removed = append(p.report.Removed, rel)
	} else {
		p.report.Written = append(p.report.Written, rel)
	}
	return nil
}

// keepCopy uses a name that Unity ignores, and that no earlier copy has.
func (p *plan) keepCopy(rel string, data []byte) {
	kept := rel + "~"
	for {
		if _, err := os.Lstat(p.abs(kept)); err != nil {
			break
		}
		kept += "~"
	}
	p.edited = append(p.edited, rel)
	p.report.Kept = append(p.report.Kept, kept)
	p.changes = append(p.changes, workspace.Change{Path: p.abs(kept), Data: data})
}

// addProgram records the binary's path, since an Editor that the Hub started may lack the user's PATH.
func (p *plan) addProgram(program string) error {
	const folder = "UserSettings/cc4u/" // UserFiles.cs reads it
	return errors.Join(
		p.ensure(folder+".gitignore", []byte("*\n")),
		p.ensureJSON(folder+"program.json", struct {
			Format int    `json:"format"`
			Path   string `json:"path"`
		}{format, program}))
}

func (p *plan) ensureJSON(rel string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return p.ensure(rel, append(data, '\n'))
}

// ensure plans to write a file that is cc4u's alone, unless it has that content.
func (p *plan) ensure(rel string, data []byte) error {
	current, err := p.read(rel)
	if err == nil && !bytes.Equal(normalized(current), data) {
		p.changes = append(p.changes, workspace.Change{Path: p.abs(rel), Data: data})
	}
	return err
}

// read returns nil only for a file that isn't there.
func (p *plan) read(rel string) ([]byte, error) {
	data, err := os.ReadFile(p.abs(rel))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return append([]byte{}, data...), err
}

func (p *plan) abs(rel string) string { return filepath.Join(p.w.Root(), filepath.FromSlash(rel)) }
