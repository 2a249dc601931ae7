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
	"strings"
	"unicode/utf8"

	"cc4u/internal/atomicfile"
	"cc4u/internal/textfile"
)

// ErrNoMCPServer is wrapped by RemoveMCPServer's error when the file doesn't have the server.
var ErrNoMCPServer = errors.New("there is no MCP server")

// ErrHasMCPServer is wrapped by AddMCPServer's error when the name is taken.
var ErrHasMCPServer = errors.New("already has a server")

// sharedPerm is for a new file that belongs to the project and not to the user.
const sharedPerm = 0o644

var errNotUTF8 = errors.New("the file is in a legacy encoding such as GBK; save it as UTF-8")

// mcpFile is a file that lists servers: .mcp.json, or settings.
type mcpFile struct {
	path     string
	key      string // what the file is opened for
	document *textfile.Document
	text     string
	top      object
	lists    []object // under "mcpServers", or under "servers" as VS Code has it
}

// openMCPFile takes a missing or blank file for one with no servers.
func openMCPFile(path string) (*mcpFile, error) { return openJSONFile(path, "mcpServers") }

func openJSONFile(path, key string) (*mcpFile, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxSettingsBytes) {
		return nil, fmt.Errorf("%s must be a regular file of at most %d MB", path, maxSettingsBytes>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	f := &mcpFile{path: path, key: key}
	if f.document, err = textfile.Parse(data, textfile.Hints{}); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if f.text = f.document.Text(); strings.TrimSpace(plainJSON(f.text)) == "" {
		f.text = strings.TrimLeft(f.text+"\n{}\n", " \t\n")
	}
	return f, f.parse()
}

func (f *mcpFile) parse() error {
	plain := plainJSON(f.text)
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(plain), new(json.RawMessage))); ok {
		return fmt.Errorf("%s: %w (look for a missing comma, quote or brace; a backslash is written twice)", f.place(max(0, int(syntax.Offset)-1)), syntax)
	}
	if !strings.HasPrefix(strings.TrimSpace(plain), "{") {
		return fmt.Errorf(`%s: it must be a JSON object, with %q`, f.place(0), f.key)
	}
	f.top = objectAt(plain, strings.IndexByte(plain, '{'))
	for _, m := range f.top.members {
		if !strings.EqualFold(m.key, "mcpServers") && !strings.EqualFold(m.key, "servers") {
			continue
		}
		if m.value[0] != '{' {
			return fmt.Errorf("%s: %q must be an object, with a key for each server", f.place(m.start), m.key)
		}
		f.lists = append(f.lists, objectAt(plain, m.end-len(m.value)))
	}
	return nil
}

func (f *mcpFile) place(offset int) string {
	return fmt.Sprintf("%s:%d", f.path, lineAt(f.text, offset))
}

func (f *mcpFile) find(name string) (list object, index int) {
	for _, list := range f.lists {
		if i := slices.IndexFunc(list.members, func(m member) bool { return strings.EqualFold(m.key, name) }); i >= 0 {
			return list, i
		}
	}
	return object{}, -1
}

func (f *mcpFile) indentUnit() (unit string) {
	if len(f.top.members) > 0 {
		unit = indentAt(f.text, f.top.members[0].start)
	}
	return cmp.Or(unit, "  ")
}

// save keeps the file's encoding, line endings and permissions. A new file gets perm.
func (f *mcpFile) save(text string, perm fs.FileMode) error {
	change, err := f.document.Rewrite(text)
	if err != nil {
		if strings.ContainsRune(f.text, utf8.RuneError) { // its own advice is for the edit tool
			err = errNotUTF8
		}
		return fmt.Errorf("%s: %w", f.path, err)
	}
	return replaceFile(f.path, change.Data, perm)
}

// WriteShared writes a file of a project's set-up. One that exists keeps its permissions, and a link stays a link.
func WriteShared(path string, data []byte) error { return replaceFile(path, data, sharedPerm) }

func replaceFile(path string, data []byte, perm fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil {
		perm = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(path), perm|perm>>2&0o111|0o700); err != nil { // whoever may read the file may enter
		return err
	}
	return atomicfile.Write(path, data, perm)
}

// AddMCPServer writes a server into .mcp.json or a settings file, and leaves the rest of it as it is.
func AddMCPServer(path, name string, server MCPServer) error {
	if !variablePattern.MatchString(server.URL) { // which is judged once it is expanded
		if err := server.validate(); err != nil {
			return fmt.Errorf("the MCP server %q can't be added: %w", name, err)
		}
	}
	f, err := openMCPFile(path)
	if err != nil {
		return err
	}
	if _, i := f.find(name); i >= 0 {
		return fmt.Errorf("%s %w %q; remove it first, or choose another name", path, ErrHasMCPServer, name)
	}
	unit, perm := f.indentUnit(), fs.FileMode(0o600)
	if filepath.Base(path) == MCPFile {
		perm = sharedPerm
	}
	if len(f.lists) == 0 {
		return f.save(f.top.with(f.text, "mcpServers", map[string]MCPServer{name: server}, unit), perm)
	}
	return f.save(f.lists[0].with(f.text, name, server, unit), perm)
}

// RemoveMCPServer is the reverse of AddMCPServer.
func RemoveMCPServer(path, name string) error {
	f, err := openMCPFile(path)
	if err != nil {
		return err
	}
	list, i := f.find(name)
	if i < 0 {
		return fmt.Errorf("%w %q in %s", ErrNoMCPServer, name, path)
	}
	return f.save(list.without(f.text, i), 0o600)
}
