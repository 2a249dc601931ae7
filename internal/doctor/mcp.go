package doctor

import (
	"errors"
	"fmt"
	"strings"

	"cc4u/internal/config"
	"cc4u/internal/proc"
)

// checkMCP starts no server, and says nothing where none is configured.
func checkMCP(o Options, settings config.Settings) (checks []Check) {
	servers, warnings := config.LoadMCP(o.Dirs, o.Root, settings, nil)
	for _, warning := range warnings {
		checks = append(checks, failed("mcp", Warn, errors.New(warning), "correct the entry"))
	}
	var sound []string
	for _, s := range servers {
		if s.Command != "" {
			if _, err := proc.Program(s.Command, s.Args, s.WorkDir(o.Root)); err != nil {
				checks = append(checks, failed("mcp", Warn, fmt.Errorf("%s: %w", s.Name, err), "correct the entry"))
				continue
			}
		}
		sound = append(sound, s.Name)
	}
	if len(sound) > 0 {
		checks = append(checks, Check{"mcp", OK, strings.Join(sound, ", ") + "; cc4u mcp list connects to them", ""})
	}
	return checks
}
