package cli

import (
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"cc4u/internal/config"
	"cc4u/internal/permission"
	"cc4u/internal/ui/termtext"
)

// addCompletions tells the shell what may follow each flag. A flag's name means the same in every command.
func addCompletions(command *cobra.Command) {
	folders := cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	for name, complete := range map[string]cobra.CompletionFunc{
		"directory":       folders,
		"add-dir":         folders,
		"output-format":   oneOf("text", "json", "stream-json"),
		"format":          oneOf("text", "json", "sarif"),
		"mode":            oneOf("edit", "play"),
		"scope":           oneOf("project", "user"),
		"effort":          oneOf(config.Efforts()...),
		"permission-mode": completeMode,
		"provider":        fromSettings(config.Settings.ProviderNames),
		"model":           fromSettings(config.Settings.ModelIDs),
		"resume":          completeSession,
		"session":         completeSession,
	} {
		if command.Flags().Lookup(name) != nil || command.PersistentFlags().Lookup(name) != nil {
			_ = command.RegisterFlagCompletionFunc(name, complete) // fails only for an inherited flag, which has one
		}
	}
	if command.HasParent() && command.Parent().Name() == "sessions" {
		command.ValidArgsFunction = completeSessionArgument
	}
	for _, child := range command.Commands() {
		addCompletions(child)
	}
}

const inOrder = cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder

func oneOf(values ...string) cobra.CompletionFunc { return cobra.FixedCompletions(values, inOrder) }

func completeMode(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var modes []cobra.Completion
	for _, mode := range permission.Modes() {
		modes = append(modes, cobra.CompletionWithDesc(string(mode), mode.About()))
	}
	return modes, inOrder
}

// fromSettings offers what is built in even if the settings can't be read: Tab is no place for an error.
func fromSettings(list func(config.Settings) []string) cobra.CompletionFunc {
	return func(command *cobra.Command, _ []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		var settings config.Settings
		if dirs, err := config.UserDirs(); err == nil {
			settings, _, _ = config.Load(dirs, command.Flag("directory").Value.String())
		}
		return slices.DeleteFunc(list(settings), needsQuoting), inOrder
	}
}

// needsQuoting finds names, perhaps from a stranger's project, that are not safe to put on a command line.
func needsQuoting(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:@", r)
	})
}

// completeSession offers the folder's latest sessions.
func completeSession(command *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	const most = 50
	refs, _ := (&sessionsCommand{dir: new(command.Flag("directory").Value.String())}).refs()
	var ids []cobra.Completion
	for _, ref := range refs {
		if strings.HasPrefix(ref.ID, typed) && len(ids) < most {
			summary, _ := ref.Summary()
			ids = append(ids, cobra.CompletionWithDesc(ref.ID, termtext.Escape(summary.Name)))
		}
	}
	return ids, inOrder
}

// completeSessionArgument follows the verb's usage line, such as "rename ID NAME" or "delete ID...".
func completeSessionArgument(command *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if strings.HasSuffix(command.Use, " ID...") || len(args) == 0 && strings.Contains(command.Use, " ID") {
		return completeSession(command, args, typed)
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}
