package config

import (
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

var errNotUTF8 = errors.New("the file is in a legacy encoding such as GBK; save it as UTF-8")

// mcpFile is a file that lists servers: .mcp.json, or settings.
type mcpFile struct {
	path     string
	document *textfile.Document
	text     string
	top      object
	lists    []object // under "mcpServers", or under "servers" as VS Code has it
}

// openMCPFile takes a missing or blank file for one with no servers.
func openMCPFile(path string) (*mcpFile, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxSettingsBytes) {
		return nil, fmt.Errorf("%s must be a regular file of at most %d MB", path, maxSettingsBytes>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	f := &mcpFile{path: path}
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
		return fmt.Errorf(`%s: it must be a JSON object, with "mcpServers"`, f.place(0))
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

// save keeps the file's encoding, line endings and permissions. A new file gets perm.
func (f *mcpFile) save(text string, perm fs.FileMode) error {
	change, err := f.document.Rewrite(text)
	if err != nil {
		if strings.ContainsRune(f.text, utf8.RuneError) { // its own advice is for the edit tool
			err = errNotUTF8
		}
		return fmt.Errorf("%s: %w", f.path, err)
	}
	path := f.path
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil {
		perm = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, change.Data, perm)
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
		return fmt.Errorf("%s already has a server %q; remove it first, or choose another name", path, name)
	}
	unit, perm := "", fs.FileMode(0o600)
	if len(f.top.members) > 0 {
		unit = indentAt(f.text, f.top.members[0].start)
	}
	if filepath.Base(path) == MCPFile {
		perm = 0o644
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
