package config

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var variablePattern = regexp.MustCompile(`\$\{[^{}]+\}`)

// mcpVariables expands ${NAME} and ${NAME:-default}, and the forms of Cursor and VS Code.
type mcpVariables struct{ root, home string }

// expand reports the first variable that has no value.
func (v mcpVariables) expand(s MCPServer) (_ MCPServer, err error) {
	one := func(text string) string {
		return variablePattern.ReplaceAllStringFunc(text, func(written string) string {
			value, unset := v.lookup(written[len("${") : len(written)-len("}")])
			err = cmp.Or(err, unset)
			return value
		})
	}
	each := func(written map[string]string) map[string]string {
		values := map[string]string{}
		for _, key := range slices.Sorted(maps.Keys(written)) {
			values[key] = one(written[key])
		}
		return values
	}
	s.Command, s.Dir, s.URL = strings.TrimSpace(one(s.Command)), one(s.Dir), strings.TrimSpace(one(s.URL))
	s.Env, s.Headers, s.Args = each(s.Env), each(s.Headers), slices.Clone(s.Args)
	for i, arg := range s.Args {
		s.Args[i] = one(arg)
	}
	return s, err
}

func (v mcpVariables) lookup(expression string) (string, error) {
	name, fallback, hasFallback := strings.Cut(strings.TrimPrefix(expression, "env:"), ":-")
	switch name {
	case "workspaceFolder", "workspaceRoot", "CLAUDE_PROJECT_DIR":
		return v.root, nil
	case "workspaceFolderBasename":
		return filepath.Base(v.root), nil
	case "userHome":
		return v.home, nil
	case "pathSeparator", "/":
		return string(filepath.Separator), nil
	}
	value, isSet := os.LookupEnv(name)
	switch {
	case strings.Contains(name, ":"):
		return "", fmt.Errorf("only VS Code can fill in ${%s}; name an environment variable instead, as ${NAME}", name)
	case !isSet && !hasFallback:
		return "", fmt.Errorf("the variable %s is not set; set it, or write ${%[1]s:-default}", name)
	}
	return cmp.Or(value, fallback), nil
}
