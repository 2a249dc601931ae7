package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// MCPFile is the file in a workspace that lists its MCP servers, for cc4u and other agents.
const MCPFile = ".mcp.json"

// MCPServer says how to reach an MCP server: by a command, or at a URL.
type MCPServer struct {
	Type    string            `json:"type,omitempty"` // "stdio" or "http"; the other fields imply it
	Command string            `json:"command,omitempty"`
	Args    []string          `json:"args,omitempty"`
	Env     map[string]string `json:"env,omitempty"`
	Dir     string            `json:"cwd,omitempty"`
	URL     string            `json:"url,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
}

// Target is the URL or the command line, for people.
func (s MCPServer) Target() string {
	return cmp.Or(s.URL, strings.Join(append([]string{s.Command}, s.Args...), " "))
}

// WorkDir is where its command starts.
func (s MCPServer) WorkDir(root string) string {
	if filepath.IsAbs(s.Dir) {
		return s.Dir
	}
	return filepath.Join(root, s.Dir)
}

// OwnMCPServer is how another agent starts cc4u's. It names no folder, since a team shares the file that holds it.
func OwnMCPServer() MCPServer { return MCPServer{Command: "cc4u", Args: []string{"mcp", "serve"}} }

var directoryFlag = regexp.MustCompile(`\n(?:-C|--directory)[=\n]?(.+)`)

// isOwnServer reports whether it is "cc4u mcp serve" for the workspace, listed for the sake of another agent.
func (s MCPServer) isOwnServer(root string) bool {
	words := append([]string{s.Command}, s.Args...)
	program := slices.IndexFunc(words, func(word string) bool { // perhaps after cmd /c
		return strings.TrimSuffix(strings.ToLower(word[strings.LastIndexAny(word, `/\`)+1:]), ".exe") == "cc4u"
	})
	if program < 0 || !slices.Contains(words[program:], "mcp") || !slices.Contains(words[program:], "serve") {
		return false
	}
	dir := s.WorkDir(root)
	if flag := directoryFlag.FindStringSubmatch(strings.Join(words[program:], "\n")); flag != nil {
		dir = MCPServer{Dir: flag[1]}.WorkDir(dir)
	}
	for ; !sameFolder(dir, root); root = filepath.Dir(root) { // the workspace may be a subfolder of the project
		if root == filepath.Dir(root) {
			return false
		}
	}
	return true
}

func (s MCPServer) validate() error {
	kind := strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(s.Type))
	isHTTP := kind == "http" || kind == "streamablehttp"
	switch {
	case kind != "" && kind != "stdio" && !isHTTP:
		return fmt.Errorf("its type is %q, and cc4u speaks only stdio and http (streamable HTTP)", s.Type)
	case (s.Command == "") == (s.URL == ""):
		return errors.New(`it needs either a "command" or a "url"`)
	case kind != "" && isHTTP != (s.URL != ""):
		return errors.New(`the type stdio goes with a "command", and http with a "url"`)
	}
	if u, err := url.Parse(s.URL); s.URL != "" && (err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https")) {
		return errors.New("its URL must start with http:// or https:// and name a host")
	}
	return nil
}

// MCPEntry is a server that is ready to be connected.
type MCPEntry struct {
	MCPServer
	Name    string
	Source  string // where it was configured
	Written string // its target before variables, which may hold secrets, were expanded
}

// LoadMCP gathers the servers, in the order of their names. Of two with one name, a front end's
// outranks a flag's, that the workspace's file, and that the settings. A faulty one costs only a warning.
func LoadMCP(dirs Dirs, root string, settings Settings, handed map[string]MCPServer) (servers []MCPEntry, warnings []string) {
	l := mcpLoader{variables: mcpVariables{root: root, home: dirs.Home}, entries: map[string]MCPEntry{}}
	if settings.OnlyMCPConfigs {
		settings.MCPServers = nil
	}
	for _, name := range slices.Sorted(maps.Keys(settings.MCPServers)) {
		l.decode(name, "settings", "the settings", settings.MCPServers[name])
	}
	switch path := filepath.Join(root, MCPFile); {
	case !exists(path), settings.OnlyMCPConfigs:
	case dirs.Trusts(root):
		l.readFile(path, settings.disabledServers())
	default:
		l.warnings = append(l.warnings, fmt.Sprintf("ignoring the servers in %s, because this folder is not trusted; read the file, then pass --trust once", MCPFile))
	}
	for _, file := range settings.mcpConfigs {
		l.addFile(file, mcpConfigFlag, nil)
	}
	for name, server := range handed {
		l.add(MCPEntry{server, name, "IDE", server.Target()}, "the IDE's settings", nil)
	}
	maps.DeleteFunc(l.entries, func(_ string, e MCPEntry) bool { return e.isOwnServer(root) })
	return slices.SortedFunc(maps.Values(l.entries), func(a, b MCPEntry) int { return cmp.Compare(a.Name, b.Name) }), l.warnings
}

const mcpConfigFlag = "--mcp-config"

// AddMCPConfig takes a value of --mcp-config: the path of a file like .mcp.json, or its text. Its servers need no trust.
func (s *Settings) AddMCPConfig(value string) error {
	name, text, err := fileOrJSON(mcpConfigFlag, value)
	if err != nil {
		return err
	}
	file := &mcpFile{path: name, text: text}
	s.mcpConfigs = append(s.mcpConfigs, file)
	return file.parse()
}

type mcpLoader struct {
	variables mcpVariables
	entries   map[string]MCPEntry // by name in lower case, as rules compare them
	warnings  []string
}

func (l *mcpLoader) readFile(path string, disabled []string) {
	file, err := openMCPFile(path)
	if err != nil {
		l.warnings = append(l.warnings, fmt.Sprintf("%v; its servers are left out", err))
		return
	}
	l.addFile(file, MCPFile, disabled)
}

func (l *mcpLoader) addFile(file *mcpFile, source string, disabled []string) {
	if len(file.lists) == 0 && len(file.top.members) > 0 {
		l.warnings = append(l.warnings, fmt.Sprintf(`%s: there is no "mcpServers" here; docs/mcp.md shows the form`, file.place(file.top.members[0].start)))
	}
	for _, list := range file.lists {
		for _, m := range list.members {
			if !slices.Contains(disabled, m.key) {
				l.decode(m.key, source, file.place(m.start), m.value)
			}
		}
	}
}

// decode passes over the keys that only other agents know.
func (l *mcpLoader) decode(name, source, place string, value json.RawMessage) {
	var written struct {
		MCPServer
		Args      []scalar          `json:"args"`
		Env       map[string]scalar `json:"env"`
		ServerURL string            `json:"serverUrl"`
		Disabled  bool              `json:"disabled"`
		Enabled   *bool             `json:"enabled"`
	}
	err := json.Unmarshal(value, &written)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := cmp.Or(strings.TrimPrefix(mismatch.Field, "MCPServer."), name)
		err = fmt.Errorf("%q cannot be this %s; docs/mcp.md shows the form", field, mismatch.Value)
	}
	if written.Disabled || written.Enabled != nil && !*written.Enabled {
		delete(l.entries, strings.ToLower(name))
		return
	}
	server := written.MCPServer
	server.URL, server.Env = cmp.Or(server.URL, written.ServerURL), map[string]string{}
	for _, arg := range written.Args {
		server.Args = append(server.Args, string(arg))
	}
	for key, value := range written.Env {
		server.Env[key] = string(value)
	}
	if strings.ContainsRune(fmt.Sprint(name, server), utf8.RuneError) {
		err = errNotUTF8
	}
	expanded, unset := l.variables.expand(server)
	l.add(MCPEntry{expanded, name, source, server.Target()}, place, cmp.Or(err, unset))
}

func (l *mcpLoader) add(entry MCPEntry, place string, err error) {
	key := strings.ToLower(entry.Name)
	if err = cmp.Or(err, entry.validate()); err != nil {
		delete(l.entries, key) // the one that it outranks is not what the user meant
		l.warnings = append(l.warnings, fmt.Sprintf("%s: the MCP server %q is left out: %v", place, entry.Name, err))
		return
	}
	l.entries[key] = entry
}

// scalar is text that may be written as a number or a truth value, as ports and switches are.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if strings.ContainsRune(`"{[n`, rune(data[0])) {
		return json.Unmarshal(data, (*string)(s))
	}
	*s = scalar(data)
	return nil
}

// MCPListingPath is the file that remembers what a server offered. Any change to its entry gives another file.
func (d Dirs) MCPListingPath(root string, entry MCPEntry) string {
	identity, _ := json.Marshal(entry.MCPServer) // it holds only text
	return d.ofFolder("mcp", root+"\x00"+entry.Name+"\x00"+string(identity), ".json")
}
