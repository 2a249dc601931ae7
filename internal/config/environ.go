package config

import (
	"os"
	"slices"
	"strings"
)

// ChildEnv is the user's environment without the model keys, for a program that runs the project's code.
func (s Settings) ChildEnv() []string {
	keys := s.KeyVariables()
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.ContainsFunc(keys, func(key string) bool { return strings.EqualFold(key, name) }) // as Windows compares them
	})
}
