package config

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const secretName = `(?:key|token|secret|password|authorization|cookie)`

// secretValue finds a value after NAME=, NAME: or --NAME, or a URL's password.
var secretValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:` + secretName + `(?:=|: ?)|-[\w-]*` + secretName + ` )(?:bearer |basic )?([^\s&]{8,})|://[^/:@\s]*:([^/@\s]{4,})@`)
})

// Conceal hides the secrets that the server is given or inherits, as far as their names betray them.
func (s MCPServer) Conceal(text string) string {
	given := append(os.Environ(), s.Target())
	for _, pairs := range []map[string]string{s.Env, s.Headers} {
		for name, value := range pairs {
			given = append(given, name+"="+value)
		}
	}
	var secrets []string
	for _, match := range secretValue().FindAllStringSubmatch(strings.Join(given, "\n"), -1) {
		secrets = append(secrets, match[1]+match[2])
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) }) // one may contain another
	for _, secret := range secrets {
		text = strings.ReplaceAll(text, secret, "***")
	}
	return text
}
