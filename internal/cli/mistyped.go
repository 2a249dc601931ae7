package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cc4u/internal/nearest"
)

// refuseMistypedCommand keeps "cc4u chek" from reaching a model as a prompt. It runs before cobra, which would stumble over the command's flags.
func refuseMistypedCommand(root *cobra.Command, args []string) error {
	args = afterDirectory(args)
	if len(args) == 0 || strings.ContainsFunc(args[0], func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil
	}
	root.InitDefaultHelpCmd()
	if slices.ContainsFunc(root.Commands(), func(c *cobra.Command) bool { return c.Name() == args[0] || c.HasAlias(args[0]) }) {
		return nil
	}
	var meant []string
	for _, command := range root.Commands() {
		if nearest.IsSlip(args[0], command.Name()) && couldFollow(command, args[1:]) {
			meant = append(meant, command.Name())
		}
	}
	if meant == nil {
		return nil
	}
	return fmt.Errorf("there is no command %q; did you mean %s?\nTo send it to the model, put -- before it", args[0], strings.Join(meant, " or "))
}

func afterDirectory(args []string) []string {
	switch {
	case len(args) > 1 && (args[0] == "-C" || args[0] == "--directory"):
		return args[2:]
	case len(args) > 0 && (strings.HasPrefix(args[0], "-C") || strings.HasPrefix(args[0], "--directory=")):
		return args[1:]
	}
	return args
}

// couldFollow tells a command's arguments from the rest of a sentence, as in "cc4u text overflows the button".
func couldFollow(command *cobra.Command, args []string) bool {
	if len(args) > 0 && slices.ContainsFunc(command.Commands(), func(verb *cobra.Command) bool { return verb.Name() == args[0] }) {
		return true
	}
	command.InitDefaultHelpFlag()
	if command.ParseFlags(args) != nil { // such as -p, which only a prompt has
		return false
	}
	words := command.Flags().Args()
	if len(words) == 0 {
		return true
	}
	const mostNames = 1 // such as the OBJECT of show, or the NAME of rename
	names := slices.DeleteFunc(slices.Clone(words), looksLikeTarget)
	return looksLikeTarget(words[0]) && len(names) <= mostNames && command.ValidateArgs(words) == nil
}

// looksLikeTarget finds a path, a member such as Tank.speed, or a term such as t:Light.
func looksLikeTarget(word string) bool {
	return word == "Assets" || strings.ContainsAny(strings.TrimRight(word, ".:"), `/\.:`)
}
