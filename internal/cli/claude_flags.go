package cli

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"cc4u/internal/app"
	"cc4u/internal/config"
	"cc4u/internal/permission"
	"cc4u/internal/textfile"
)

var (
	allowedToolsFlags    = []string{"allowedTools", "allowed-tools"}
	disallowedToolsFlags = []string{"disallowedTools", "disallowed-tools"}
)

// addClaudeFlags adds the flags that scripts for Claude Code pass. Those that are other names for ours stay out of the help.
func addClaudeFlags(flags *pflag.FlagSet, o *app.Options) {
	s := &o.Flags
	appendPrompt := func(text string) { o.AppendedPrompt = strings.TrimSpace(o.AppendedPrompt + "\n\n" + text) }
	flags.Func("append-system-prompt", "add `TEXT` to the system prompt", func(text string) error {
		appendPrompt(text)
		return nil
	})
	flags.Func("append-system-prompt-file", "add the text of `FILE` to the system prompt", func(path string) error {
		data, err := os.ReadFile(path)
		appendPrompt(textfile.String(data))
		return err
	})
	flags.Func("mcp-config", "also use the MCP servers in `FILE`, or in JSON text; may be repeated", s.AddMCPConfig)
	flags.BoolVar(&s.OnlyMCPConfigs, "strict-mcp-config", false, "use no MCP servers but those of --mcp-config")
	flags.StringVar(&o.ClaudeSettings, "settings", "", "take rules and hooks from `FILE`, or JSON text, in Claude Code's format")

	aliases := pflag.NewFlagSet("", pflag.ContinueOnError)
	for _, name := range slices.Concat(allowedToolsFlags, disallowedToolsFlags) {
		aliases.Func(name, "", func(list string) error {
			rules := permission.ClaudeRules{Source: "--" + name, Deny: permission.SplitRules(list)}
			if slices.Contains(allowedToolsFlags, name) {
				rules.Allow, rules.Deny = rules.Deny, nil
			}
			s.Claude = append(s.Claude, config.ClaudeFile{Name: rules.Source, Trusted: true, Rules: rules})
			return nil
		})
	}
	aliases.BoolFunc("dangerously-skip-permissions", "", func(value string) error {
		skips, err := strconv.ParseBool(value)
		if skips {
			s.PermissionMode = string(permission.Bypass)
		}
		return err
	})
	aliases.Float64Var(&s.MaxCost, "max-budget-usd", 0, "")
	for _, alwaysOn := range []string{"verbose", "include-partial-messages", "allow-dangerously-skip-permissions"} {
		aliases.Bool(alwaysOn, false, "")
	}
	aliases.VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
	flags.AddFlagSet(aliases)
}

// repeatListFlags gives its flag to each further value of "--allowedTools Read Edit", which would else join the prompt.
func repeatListFlags(args []string) []string {
	var repeated []string
	for i := 0; i < len(args); i++ {
		flag := args[i]
		if flag == "--" {
			return append(repeated, args[i:]...)
		}
		repeated = append(repeated, flag)
		isValue := listValueTest(flag)
		if isValue == nil || i+1 == len(args) {
			continue
		}
		i++
		for repeated = append(repeated, args[i]); i+1 < len(args) && isValue(args[i+1]); i++ {
			repeated = append(repeated, flag, args[i+1])
		}
	}
	return repeated
}

// listValueTest returns what tells a flag's further values from a prompt, or nil if it takes one value.
func listValueTest(flag string) func(arg string) bool {
	switch name, isLong := strings.CutPrefix(flag, "--"); {
	case !isLong:
	case slices.Contains(allowedToolsFlags, name), slices.Contains(disallowedToolsFlags, name):
		return permission.IsClaudeRuleList
	case name == "mcp-config":
		return func(arg string) bool {
			return strings.HasPrefix(arg, "{") || strings.HasSuffix(arg, ".json") && !strings.ContainsAny(arg, " \n") && arg[0] != '-'
		}
	}
	return nil
}
