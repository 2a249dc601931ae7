package register

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"cc4u/internal/config"
	"cc4u/internal/hook"
)

// addTOMLServer appends a table, which leaves every byte before it alone.
func addTOMLServer(path string) (added bool, err error) {
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if has, err := hasServer(text); err != nil {
		return false, fmt.Errorf("%s is no valid TOML in UTF-8: %w", path, err)
	} else if has {
		return false, nil
	}
	server := config.OwnMCPServer()
	table := fmt.Sprintf("[mcp_servers.%s]\ncommand = %q\nargs = [\"%s\"]\n", hook.OwnServer, server.Command, strings.Join(server.Args, `", "`))
	addition := table
	if len(text) > 0 {
		addition = "\n" + table
		if !bytes.HasSuffix(text, []byte("\n")) {
			addition = "\n" + addition
		}
	}
	if bytes.Contains(text, []byte("\r\n")) {
		addition = strings.ReplaceAll(addition, "\n", "\r\n")
	}
	text = append(text, addition...)
	if has, _ := hasServer(text); !has {
		return false, fmt.Errorf("%s has mcp_servers as an inline table, which can't be extended; add this to it by hand:\n%s", path, table)
	}
	return true, config.WriteShared(path, text)
}

func hasServer(text []byte) (bool, error) {
	var file struct {
		Servers map[string]struct{} `toml:"mcp_servers"`
	}
	err := toml.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &file)
	_, has := file.Servers[hook.OwnServer]
	return has && err == nil, err
}
